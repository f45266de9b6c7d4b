import type { LogPosition } from '@/lib/domain/verdict/verdict';

const MAX_GROUPS = 100;
const LISTED_POSITIONS = 5;

export const OBSERVATION_WORDS = {
  undecodable: "The body doesn't decode or validate",
  'key-mismatch': "The key doesn't match the ordering key",
  'event-id-missing': 'The event id is missing',
  'event-id-reused': 'The event id repeats with other content',
  'dead-letter': 'A dead letter',
} as const;

/** What is wrong with one record. It holds nothing of the record's own. */
export interface Fault {
  kind: keyof typeof OBSERVATION_WORDS;
  subject?: string | undefined;
  version?: number | undefined;
  /** Of a dead letter: its exception's class, and the topic that it came from. */
  error?: string | undefined;
  from?: string | undefined;
}

/** The sampled records with one fault. */
export interface Observation extends Fault {
  count: number;
  /** The last of them. */
  positions: LogPosition[];
  lastTime: number;
}

export function faultKeyOf({ kind, subject, version, error, from }: Fault): string {
  return JSON.stringify([kind, subject, version, error, from]);
}

/** The most frequent first. */
export function addFaults(
  known: readonly Observation[],
  faults: readonly { fault: Fault; position: LogPosition; time: number }[],
): Observation[] {
  const groups = new Map(known.map((each) => [faultKeyOf(each), each]));
  for (const { fault, position, time } of faults) {
    const { count = 0, positions = [], lastTime = 0 } = groups.get(faultKeyOf(fault)) ?? {};
    const listed = [...positions, position].slice(-LISTED_POSITIONS);
    groups.set(faultKeyOf(fault), {
      ...fault,
      count: count + 1,
      positions: listed,
      lastTime: Math.max(time, lastTime),
    });
  }
  return [...groups.values()].sort((a, b) => b.count - a.count).slice(0, MAX_GROUPS);
}
