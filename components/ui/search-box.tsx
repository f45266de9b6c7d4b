'use client';

import { Search } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useHydrated } from '@/lib/client/use-hydrated';
import { useShortcut } from '@/lib/client/use-shortcut';
import { useTyping } from '@/lib/client/use-typing';
import { Kbd } from './kbd';

interface Props {
  label: string;
  value: string | undefined;
  /** Called when typing pauses. */
  onChange: (value: string) => unknown;
}

export function SearchBox({ label, value = '', onChange }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const hydrated = useHydrated();
  const [text, type] = useTyping(value, onChange);
  useShortcut('/', () => input.current?.focus());
  return (
    <div className="relative w-full sm:w-72">
      <Search className="pointer-events-none absolute top-2 left-2.5 text-muted" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={label}
        autoComplete="off"
        spellCheck={false}
        maxLength={200}
        readOnly={!hydrated}
        value={text}
        onChange={(event) => type(event.target.value)}
        className="peer w-full control pl-8"
      />
      <span aria-hidden className="pointer-events-none absolute top-1.5 right-1.5 hidden peer-placeholder-shown:flex">
        <Kbd>/</Kbd>
      </span>
    </div>
  );
}
