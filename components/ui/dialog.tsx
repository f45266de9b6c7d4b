'use client';

import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button } from './button';
import { Form, type FormProps } from './form';

interface Props {
  title: string;
  description?: ReactNode;
  /** A Button that opens it. */
  trigger?: ReactElement;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  large?: boolean;
  children?: ReactNode;
}

export function Dialog({ title, description, trigger, open, onOpenChange, large, children }: Props): ReactNode {
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 overflow-y-auto bg-scrim p-4 sm:pt-[12dvh]">
          <Radix.Content
            {...(!description && { 'aria-describedby': undefined })}
            // A stray click must not throw away what was typed.
            onInteractOutside={(event) => event.preventDefault()}
            className={clsx(
              'relative mx-auto flex flex-col gap-4 overlay p-5 outline-none',
              large ? 'max-w-3xl' : 'max-w-md',
            )}
          >
            <div className="space-y-1 pr-6 wrap-anywhere">
              <Radix.Title className="text-lg font-semibold tracking-tight">{title}</Radix.Title>
              {description && <Radix.Description className="text-muted">{description}</Radix.Description>}
            </div>
            {children}
            <Radix.Close
              aria-label="Close"
              className="absolute top-4 right-4 rounded-md p-1.5 text-muted hover:bg-hover"
            >
              <X />
            </Radix.Close>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

type FormDialogProps = Pick<Props, 'title' | 'description' | 'trigger' | 'large'> &
  Omit<FormProps, 'secondary' | 'wide'>;

/** Closes once `onSubmit` has succeeded. With no fields, it is a confirmation. */
export function FormDialog({ title, description, trigger, large, onSubmit, ...form }: FormDialogProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Dialog {...{ title, description, trigger, large, open }} onOpenChange={setOpen}>
      <Form
        {...form}
        secondary={<Button onClick={() => setOpen(false)}>Cancel</Button>}
        onSubmit={(values) => onSubmit(values).then(() => setOpen(false))}
      />
    </Dialog>
  );
}
