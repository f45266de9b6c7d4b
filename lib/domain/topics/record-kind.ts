import { groupBy } from '@/lib/domain/group-by';
import { countRecords, type SpanRef, type Tally } from './tally';

export interface KnownVersion {
  subject: string;
  version: number;
  schemaId: number | null;
  deleted: boolean;
}

/** One sort of record, as people tell them apart. */
export interface RecordKind extends Partial<KnownVersion> {
  key: string;
  type: 'version' | 'poison' | 'plain' | 'foreign' | 'tombstone';
  label: string;
}

const FOREIGN_FRAMINGS = { glue: 'AWS Glue framing', 'avro-single-object': 'Avro single-object encoding' };

/** How one side of a topic names its schemas. `none` never used a registry; `empty` has no record to tell by. */
export type TopicFraming = 'registry' | 'none' | 'empty' | keyof typeof FOREIGN_FRAMINGS;

export const FRAMING_WORDS: Record<TopicFraming, string> = {
  registry: 'Schema registry',
  none: 'No registry',
  empty: 'No records',
  ...FOREIGN_FRAMINGS,
};

export interface SideFacts {
  side: string;
  /** Of that side alone. */
  tallies: readonly Tally[];
  /** The subjects that are tied to it. */
  ties: readonly { seen: boolean }[];
  versionOf: (span: SpanRef) => KnownVersion | undefined;
  /** Until it has been, no id can be called unknown to it. */
  registryIsRead: boolean;
}

export interface SortedSide {
  framing: TopicFraming;
  kindOf: (span: SpanRef) => RecordKind;
}

const MOST_NAMED_IDS = 10;
/** Random bytes that begin with a zero give ids far above any registry's. */
const UNLIKELY_ID = 2 ** 24;

const PLAIN: RecordKind = { key: 'plain', type: 'plain', label: 'No schema id' };
const NOT_LOOKED_UP: RecordKind = { key: 'not-looked-up', type: 'plain', label: 'Ids not yet looked up' };
const TOMBSTONE: RecordKind = { key: 'tombstone', type: 'tombstone', label: 'Tombstone' };
const NO_PREFIX: RecordKind = { key: 'no-prefix', type: 'poison', label: 'No valid prefix' };
const EMPTY: RecordKind = { key: 'empty', type: 'poison', label: 'No bytes at all' };
const UNKNOWN_IDS: RecordKind = { key: 'unknown-ids', type: 'poison', label: 'Unknown schema ids' };

/** A record is poison only where its neighbours lead a consumer to expect a registry's id. */
export function sortRecords(facts: SideFacts): SortedSide {
  const { versionOf } = facts;
  const records = facts.tallies.filter(({ framing }) => framing !== 'tombstone');
  const unknown = new Set(records.filter((each) => looksLikeId(each) && !versionOf(each)).map(refOf));
  const hasRegistry = usesRegistry(facts, records, unknown.size);

  function kindOf(span: SpanRef): RecordKind {
    const { framing, schemaRef } = span;
    if (framing === 'tombstone') return TOMBSTONE;
    if (isForeign(framing)) return { key: framing, type: 'foreign', label: FOREIGN_FRAMINGS[framing] };
    if (!hasRegistry) return PLAIN;
    const known = versionOf(span);
    if (known) {
      const { subject, version, schemaId, deleted } = known;
      const label = `${subject} v${version}`;
      return { key: label, type: 'version', label, subject, version, schemaId, deleted };
    }
    if (framing === 'unframed') return NO_PREFIX;
    if (framing === 'empty') return EMPTY;
    if (!facts.registryIsRead) return NOT_LOOKED_UP;
    if (!looksLikeId(span) || unknown.size > MOST_NAMED_IDS) return UNKNOWN_IDS;
    return { key: `unknown-id ${schemaRef}`, type: 'poison', label: `Unknown schema id ${schemaRef}` };
  }

  const kinds = new Map([...groupBy(facts.tallies, refOf)].map(([ref, [tally]]) => [ref, kindOf(tally)]));
  const foreign = records.map(({ framing }) => framing).find(isForeign);
  return {
    framing: hasRegistry ? 'registry' : (foreign ?? (records.length > 0 ? 'none' : 'empty')),
    kindOf: (span) => kinds.get(refOf(span)) ?? kindOf(span),
  };
}

function usesRegistry({ side, ties, versionOf }: SideFacts, records: readonly Tally[], unknownIds: number): boolean {
  if (ties.some(({ seen }) => seen)) return true;
  if (records.some(versionOf)) return true;
  const withId = records.filter(looksLikeId);
  // Its ids are all unknown: another registry's, or the first bytes of raw numbers, as keys often are.
  if (ties.length > 0) return withId.length > 0;
  return side === 'value' && unknownIds <= MOST_NAMED_IDS && countRecords(withId) * 2n > countRecords(records);
}

function looksLikeId({ framing, schemaRef }: SpanRef): boolean {
  return framing === 'guid' ? schemaRef !== '' : Number(schemaRef) > 0 && Number(schemaRef) < UNLIKELY_ID;
}

function isForeign(framing: string): framing is keyof typeof FOREIGN_FRAMINGS {
  return Object.hasOwn(FOREIGN_FRAMINGS, framing);
}

function refOf({ framing, schemaRef }: SpanRef): string {
  return `${framing} ${schemaRef}`;
}

const TYPE_ORDER: RecordKind['type'][] = ['version', 'foreign', 'plain', 'poison', 'tombstone'];

export function compareKinds(a: RecordKind, b: RecordKind): number {
  return (
    TYPE_ORDER.indexOf(a.type) - TYPE_ORDER.indexOf(b.type) || a.label.localeCompare(b.label, 'en', { numeric: true })
  );
}

/** The distinct kinds among these, in the order in which they are shown. */
export function distinctKinds(items: readonly { kind: RecordKind }[]): RecordKind[] {
  return [...groupBy(items, ({ kind }) => kind.key).values()].map(([{ kind }]) => kind).sort(compareKinds);
}
