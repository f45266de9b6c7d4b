import type { Contract } from '@/lib/domain/contracts/contract';
import { messageOf } from '@/lib/domain/failure';
import type { Schema } from '@/lib/domain/formats/format';
import { rootedLike } from '../dialects';
import { counterexamplesFor } from '../generate-payloads';
import { type Payload, readPayload } from '../payload';
import { mayShow } from '../privacy';
import { compareValues } from './compare-values';
import type { CheckResult, Trial, ValueRow } from './payload-check';

const SHOWN_ROWS = 40;
const MAX_NOTES = 8;

/** A schema with its payloads, which are all real or all generated. */
export interface Version {
  /** "v2", or "the proposal". */
  name: string;
  schema: Schema;
  payloads: readonly Payload[];
  /** Why it has none. */
  problem?: string | undefined;
}

/** One writer's payloads through one reader. */
export interface Crossing {
  reader: Version;
  writer: Version;
  trials: Trial[];
}

export function tryPayloads(reader: Version, writer: Version, contract: Contract): Crossing {
  const isReal = writer.payloads.some(({ position }) => position);
  const tricky =
    isReal || reader.schema === writer.schema || writer.payloads.length === 0
      ? []
      : counterexamplesFor(reader.schema, writer.schema);
  const trials = [...writer.payloads, ...tricky].map((payload) => ({
    reader: reader.name,
    writer: writer.name,
    ...tryPayload(payload, reader.schema, contract),
  }));
  return { reader, writer, trials };
}

/** `body` is what the reader gets, where something has handled the payload on its way. */
export function tryPayload(
  payload: Payload,
  reader: Schema,
  contract: Contract,
  arriving: () => Pick<Payload, 'schema' | 'body'> = () => payload,
): Omit<Trial, 'reader' | 'writer'> {
  const { position, base } = payload;
  const isShown = (path: string) => !position || mayShow(contract, [base, path].filter(Boolean).join('.'));
  const schema = rootedLike(reader, payload.schema);
  try {
    const value = readPayload(arriving(), schema);
    return { position, rows: compareValues(payload, { schema, value }, isShown), moreRows: 0 };
  } catch (cause) {
    const written = compareValues(payload, payload, isShown).filter((row) => row.written !== undefined);
    // A decoder's message may quote the record.
    const error = position ? 'The reader fails on this record.' : messageOf(cause).slice(0, 500);
    return { position, error, rows: written.map((row) => ({ ...row, read: undefined })), moreRows: 0 };
  }
}

/** The trial with most rows that matter, cut down to those. Nothing where none has any. */
export function trialShowing(trials: readonly Trial[], matters: (row: ValueRow) => boolean): Trial[] {
  const narrowed = trials
    .filter(({ error }) => !error)
    .map((trial) => ({ ...trial, rows: trial.rows.filter(matters) }));
  const weightOf = ({ rows }: Trial) => new Set(rows.map(({ path, state }) => `${state} ${path}`)).size;
  return narrowed
    .filter(({ rows }) => rows.length > 0)
    .sort((a, b) => weightOf(b) - weightOf(a))
    .slice(0, 1);
}

export function resultOf(
  outcome: CheckResult['outcome'],
  summary: string,
  { tried = [], shown = [], notes = [] }: { tried?: readonly Trial[]; shown?: readonly Trial[]; notes?: string[] } = {},
): CheckResult {
  const real = tried.filter(({ position }) => position).length;
  const distinct = [...new Set(notes)];
  const more = distinct.length > MAX_NOTES ? [`And ${distinct.length - MAX_NOTES} more.`] : [];
  return {
    outcome,
    summary,
    notes: [...distinct.slice(0, MAX_NOTES), ...more],
    payloads: { real, generated: tried.length - real },
    trials: shown.map(shortened),
  };
}

/** The rows that differ are the last to be left out. */
function shortened(trial: Trial): Trial {
  const byInterest = trial.rows.toSorted((a, b) => Number(a.state === 'same') - Number(b.state === 'same'));
  const kept = new Set(byInterest.slice(0, SHOWN_ROWS));
  return { ...trial, rows: trial.rows.filter((row) => kept.has(row)), moreRows: trial.rows.length - kept.size };
}
