import type { LogPosition } from '@/lib/domain/verdict/verdict';

export const CHECK_TITLES = {
  'new-reads-old': 'New reader, old payload',
  'old-reads-new': 'Old reader, new payload',
  'new-reads-new': 'New reader, new payload',
  replay: 'Replay of the oldest retained payload',
  'unknown-fields': 'Unknown fields survive or vanish as intended',
  defaults: 'Missing, default and null keep their meaning',
  identity: 'Key and identity fields stay stable',
} as const;

export type CheckOutcome = 'failed' | 'attention' | 'passed' | 'skipped';

export const STATE_WORDS = {
  same: '',
  changed: 'changed',
  default: 'default filled in',
  absent: 'absent',
  dropped: 'unknown to the reader',
} as const;

export const MASK = '••••';

/** One value, as it was written and as it was read. Each is JSON text, and left out where that side has none. */
export interface ValueRow {
  /** With indexes and keys: `lines[0].sku`. */
  place: string;
  /** The field's path in the reader's names, or in the writer's where the reader lacks it. */
  path: string;
  /** The path of the field that the writer put it in. */
  writtenPath: string;
  written?: string | undefined;
  read?: string | undefined;
  state: keyof typeof STATE_WORDS;
  /** The writer's schema has no such field. */
  isUnwritten?: boolean | undefined;
}

/** One payload through one reader. */
export interface Trial {
  writer: string;
  reader: string;
  /** Set for a real record. */
  position?: LogPosition | undefined;
  /** Why the reader failed. The rows then have only what was written. */
  error?: string | undefined;
  rows: ValueRow[];
  /** How many rows are left out. */
  moreRows: number;
}

export interface CheckResult {
  outcome: CheckOutcome;
  summary: string;
  notes: string[];
  /** How many payloads of each kind it tried. */
  payloads: { real: number; generated: number };
  /** The most telling of them. */
  trials: Trial[];
}

export interface PayloadCheck extends CheckResult {
  id: keyof typeof CHECK_TITLES;
  title: string;
}

/** "3 real payloads", "5 real and 12 generated payloads". */
export function payloadsInWords({ real, generated }: CheckResult['payloads']): string {
  const kinds = [real > 0 && `${real} real`, generated > 0 && `${generated} generated`].filter(Boolean);
  return kinds.length === 0 ? '' : `${kinds.join(' and ')} ${real + generated === 1 ? 'payload' : 'payloads'}`;
}
