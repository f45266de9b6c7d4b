'use client';

import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Button } from './button';
import { ErrorNotice } from './error-notice';

/** What was entered, by each control's `name`. */
export interface FormValues {
  text: (name: string) => string;
  /** The values of every ticked checkbox with this name. */
  all: (name: string) => string[];
}

export interface FormProps {
  submitLabel: string;
  /** If it rejects, the form shows why and keeps what was typed. */
  onSubmit: (values: FormValues) => Promise<unknown>;
  danger?: boolean;
  disabledReason?: string | false | null | undefined;
  /** Another button, beside the submit. Without one, `wide` stretches the submit across the form. */
  secondary?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

export function Form({
  submitLabel,
  onSubmit,
  danger,
  disabledReason,
  secondary,
  wide,
  children,
}: FormProps): ReactNode {
  const submission = useMutation({ mutationFn: (form: FormData) => onSubmit(valuesOf(form)) });
  return (
    <form
      method="post"
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        // React passes a dialog's events up to any form that the dialog was opened from.
        event.stopPropagation();
        submission.mutate(new FormData(event.currentTarget));
      }}
    >
      {children}
      {submission.error && <ErrorNotice error={submission.error} />}
      <div className="flex justify-end gap-2">
        {secondary}
        <Button
          type="submit"
          variant={danger ? 'danger' : 'primary'}
          className={clsx(wide && 'flex-1')}
          pending={submission.isPending}
          disabledReason={disabledReason}
        >
          {submitLabel}
        </Button>
      </div>
    </form>
  );
}

function valuesOf(form: FormData): FormValues {
  const all = (name: string) => form.getAll(name).filter((value) => typeof value === 'string');
  return { all, text: (name) => all(name)[0] ?? '' };
}
