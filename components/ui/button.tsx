'use client';

import clsx from 'clsx';
import { LoaderCircle } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useHydrated } from '@/lib/client/use-hydrated';
import { useToast } from '@/lib/client/use-toast';
import { Link } from './link';
import { Tooltip } from './tooltip';

const VARIANTS = {
  primary: 'border-transparent bg-accent-solid text-on-accent hover:brightness-95',
  secondary: 'border-line-strong bg-raised text-ink hover:bg-hover',
  danger: 'border-blocked-line bg-raised text-blocked hover:bg-blocked-soft',
  ghost: 'border-transparent text-muted hover:bg-hover hover:text-ink',
};
const SIZES = { md: 'h-8 px-3', sm: 'h-7 px-2 text-xs', icon: 'size-7' };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string | undefined;
}

function classesOf({ variant = 'secondary', size = 'md', className }: Look): string {
  return clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap transition-colors',
    'aria-disabled:cursor-not-allowed aria-disabled:opacity-55',
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

interface Props extends Look, Omit<ComponentProps<'button'>, 'disabled'> {
  /** Disables the button, and says why on hover, on focus and on a tap. */
  disabledReason?: string | false | null | undefined;
  pending?: boolean;
}

export function Button(props: Props): ReactNode {
  const { variant, size, className, disabledReason, pending, onClick, children, ...rest } = props;
  const hydrated = useHydrated();
  const toast = useToast();
  const inert = Boolean(disabledReason) || pending;
  return (
    <Tooltip text={disabledReason || rest['aria-label']}>
      <button
        type="button"
        {...rest}
        disabled={!hydrated}
        aria-disabled={inert || undefined}
        className={classesOf({ variant, size, className })}
        onClick={(event) => {
          if (!inert) return onClick?.(event);
          event.preventDefault();
          if (disabledReason) toast(disabledReason, 'failed');
        }}
      >
        {pending && <LoaderCircle className="animate-spin [&+.lucide]:hidden" />}
        {children}
      </button>
    </Tooltip>
  );
}

/** With `download`, the address is a file and not a page. */
export function ButtonLink(props: Look & ComponentProps<'a'> & { href: string }): ReactNode {
  const { variant, size, className, ...rest } = props;
  const Anchor = rest.download ? 'a' : Link;
  return <Anchor {...rest} className={classesOf({ variant, size, className })} />;
}
