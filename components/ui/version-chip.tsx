import clsx from 'clsx';
import type { ReactNode } from 'react';

const PALETTE_SIZE = 6;

/** A CSS colour that depends on the number alone, so that a version looks the same on every page. */
export function versionColor(version: number): string {
  return `var(--color-version-${(version + PALETTE_SIZE - 1) % PALETTE_SIZE})`;
}

export function VersionChip({ version, deleted }: { version: number; deleted?: boolean }): ReactNode {
  return (
    <span
      style={{ color: versionColor(version) }}
      className={clsx(
        'inline-flex h-5 shrink-0 items-center gap-1 rounded-sm border px-1.5 align-middle font-mono text-xs font-semibold',
        deleted ? 'border-dashed border-current' : 'border-current/25 bg-current/8',
      )}
    >
      v{version}
      {deleted && <span className="font-sans font-normal"> deleted</span>}
    </span>
  );
}
