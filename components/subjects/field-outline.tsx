import type { ReactNode } from 'react';
import type { FieldOutline } from '@/lib/domain/diff/field-tree';

const MAX_DEFAULT_LENGTH = 60;

/** `long or null = null`, or `#3 int64`. */
export function outlineInWords({ number, type, default: value }: FieldOutline): string {
  const shown = value && value.length > MAX_DEFAULT_LENGTH ? `${value.slice(0, MAX_DEFAULT_LENGTH)}…` : value;
  return `${number === undefined ? '' : `#${number} `}${type}${shown === undefined ? '' : ` = ${shown}`}`;
}

/** Guide lines for a row of a tree. */
export function Indent({ depth }: { depth: number }): ReactNode {
  if (depth === 0) return null;
  return (
    <span
      style={{ width: `${Math.min(depth, 10)}rem` }}
      className="-my-2 shrink-0 self-stretch bg-[repeating-linear-gradient(90deg,transparent_0_3px,var(--color-line)_3px_4px,transparent_4px_1rem)]"
    />
  );
}
