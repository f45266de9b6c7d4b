import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import { useId, type ComponentProps, type ReactNode } from 'react';

interface Labelled {
  label: string;
  hint?: ReactNode;
}

interface FieldProps extends Labelled {
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean | undefined;
  children: (control: { id: string; 'aria-describedby': string | undefined }) => ReactNode;
}

function Field({ label, hint, hideLabel, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="relative flex min-w-0 flex-col gap-1.5">
      <label htmlFor={id} className={hideLabel ? 'sr-only' : 'font-medium'}>
        {label}
      </label>
      {children({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hint, className, ...input }: Labelled & ComponentProps<'input'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <input {...control} {...input} className={clsx('w-full control', className)} />}
    </Field>
  );
}

export function TextArea({ label, hint, className, ...input }: Labelled & ComponentProps<'textarea'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <textarea rows={3} {...control} {...input} className={clsx('w-full control py-1.5', className)} />}
    </Field>
  );
}

interface SelectProps extends Labelled, ComponentProps<'select'> {
  options: readonly (string | { value: string | number; label: string })[];
  /** For a toolbar, where the chosen option speaks for itself. */
  hideLabel?: boolean;
}

export function Select({ label, hint, hideLabel, options, className, ...select }: SelectProps): ReactNode {
  return (
    <Field label={label} hint={hint} hideLabel={hideLabel}>
      {(control) => (
        <div className={clsx('relative', className)}>
          <select {...control} {...select} className="w-full control appearance-none truncate pr-8">
            {options
              .map((option) => (typeof option === 'string' ? { value: option, label: option } : option))
              .map((option) => (
                <option key={option.value} value={option.value}>
                  {option.label}
                </option>
              ))}
          </select>
          <ChevronDown className="pointer-events-none absolute top-2 right-2 text-muted" />
        </div>
      )}
    </Field>
  );
}

/** With `type="radio"`, one of a group. */
export function Checkbox({
  label,
  hint,
  ...input
}: { label: ReactNode; hint?: ReactNode } & ComponentProps<'input'>): ReactNode {
  return (
    <label className="flex cursor-pointer items-start gap-2 py-0.5">
      <input type="checkbox" {...input} className="mt-0.5 size-4 shrink-0 accent-accent-solid" />
      <span className="min-w-0">
        {label}
        {hint && <span className="block text-xs text-muted">{hint}</span>}
      </span>
    </label>
  );
}

export function FieldGroup({ label, children }: { label: ReactNode; children: ReactNode }): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{label}</legend>
      {children}
    </fieldset>
  );
}
