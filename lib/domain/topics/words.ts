import type { RecordKind } from './record-kind';

export const NEVER_WORDS = {
  compacted: 'the topic is compacted',
  unlimited: 'retention is unlimited',
  size: 'only newer records push it out',
};

export const RESET_WORDS = {
  uncommitted: 'no offset committed',
  expired: 'records expired before it read them',
  'past-end': 'its offset is past the end',
};

const STATE_WORDS: Record<string, string> = {
  active: 'Has members',
  empty: 'No members',
  undescribed: 'Members not known',
  expired: 'Offsets expired',
};

/** Rounded down, so that 100 means all. */
export function percentRead({ offsets, unread }: Record<'offsets' | 'unread', bigint | string>): number {
  const all = BigInt(offsets);
  return all === 0n ? 100 : Number(((all - BigInt(unread)) * 100n) / all);
}

/** What a bar or a cell calls each kind: "v2", with the event's name where a topic has several. */
export function shortLabels(kinds: readonly RecordKind[]): (kind: RecordKind) => string {
  const isMixed = new Set(kinds.flatMap(({ subject }) => subject ?? [])).size > 1;
  return ({ subject, version, label }) => {
    if (subject === undefined) return label;
    return isMixed ? `${/[.-]([A-Z]\w*)$/.exec(subject)?.[1] ?? subject} v${version}` : `v${version}`;
  };
}

/** The letter that marks a group on the retention map. */
export function letterOf(index: number): string {
  return String.fromCharCode(65 + index);
}

export const DEAD_LETTER_WORDS = {
  found: 'Found',
  undeclared: 'No dead-letter topic',
  missing: 'Not in the log',
  unreadable: 'Can’t be read',
};

export function describeMembers({ state, members }: { state: string; members: number | null }): string {
  if (state === 'active' && members) return `${members} ${members === 1 ? 'member' : 'members'}`;
  return STATE_WORDS[state] ?? state;
}
