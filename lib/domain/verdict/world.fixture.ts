import type { Schema } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';
import type { DeclaredSchema, Reader, Readership, Writer } from '@/lib/domain/inventory/readership';
import type { Approvals, SignOff } from '@/lib/domain/review/approvals';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import { decide } from './decide';
import type { Evidence, SpanEvidence, TopicEvidence } from './evidence';
import { historyOf } from './history';
import type { Ruling } from './ruling';
import type { Outcome } from './verdict';

export const NOW = new Date('2030-06-01T12:00:00Z');
const DAY = 86_400_000;
export const daysFromNow = (days: number): Date => new Date(NOW.getTime() + days * DAY);

export const required = (name: string, type: unknown = 'long', more = {}): object => ({ name, type, ...more });
export const optional = (name: string, type: unknown = 'long', more = {}): object =>
  required(name, ['null', type], { default: null, ...more });
export const record = (name: string, ...fields: object[]): object => ({ type: 'record', name, fields });
export const avro = (...fields: object[]): Schema =>
  parseSchema('AVRO', { schema: JSON.stringify(record('Order', ...fields)) });
export const proto = (fields: string, more = '', root?: string): Schema =>
  parseSchema('PROTOBUF', { schema: `syntax = "proto3"; message Order { ${fields} } ${more}` }, { root });

const declared = (schema: Schema | DeclaredSchema | undefined): DeclaredSchema =>
  !schema ? { kind: 'none' } : 'kind' in schema ? schema : { kind: 'fixed', schema };
const PARTY = { serviceVersion: '1', topic: 'orders', knownBy: 'deployment', since: daysFromNow(-9) } as const;

export function reader(schema?: Schema | DeclaredSchema, more: Partial<Reader> = {}): Reader {
  const who = { service: 'billing', team: 'payments', group: 'billing' };
  return { ...PARTY, ...who, schema: declared(schema), replays: false, ...more };
}

export function writer(schema?: Schema | DeclaredSchema, more: Partial<Writer> = {}): Writer {
  return { ...PARTY, service: 'checkout', team: 'shop', schema: declared(schema), ...more };
}

/** A record's version (none for an id that resolves to nothing), or that and its age in days. */
export type Entry = number | undefined | readonly [version: number, age: number];

/** One record an offset, 20 days old unless told, and retained for 30. Groups have an offset for each partition. */
export function topic(
  partitions: readonly (readonly Entry[])[],
  groups: Record<string, readonly number[]> = {},
  more: Partial<TopicEvidence> = {},
): TopicEvidence {
  const spanOf = (entry: Entry, offset: number): SpanEvidence => {
    const [version, age] = typeof entry === 'object' ? entry : [entry, 20];
    const offsets = { firstOffset: BigInt(offset), lastOffset: BigInt(offset) };
    const times = { lastTime: daysFromNow(-age).getTime() + offset, goneAt: daysFromNow(30 - age) };
    return { version, schemaRef: String(version ?? 999), count: 1, ...offsets, ...times };
  };
  return {
    name: 'orders',
    source: 'log',
    side: 'value',
    idsInHeaders: false,
    partitions: partitions.map((entries, number) => ({
      number,
      startOffset: 0n,
      endOffset: BigInt(entries.length),
      unread: [],
      spans: entries.map(spanOf),
    })),
    groups: new Map(
      Object.entries(groups).map(([name, offsets]) => [name, new Map(offsets.map((at, index) => [index, BigInt(at)]))]),
    ),
    ...more,
  };
}

export const REGISTRY = { name: 'registry', kind: 'schemas', evidenceAt: NOW, listsAllGroups: false } as const;
export const LOG = { name: 'log', kind: 'log', evidenceAt: NOW, listsAllGroups: true } as const;

export type World = Partial<Omit<Evidence, 'versions' | 'readership' | 'approvals'> & Readership & Approvals> & {
  deleted?: readonly number[];
};

/** Fresh and complete evidence, in mode NONE, with one record of the last version. A missing schema doesn't parse. */
export function world(schemas: readonly (Schema | undefined)[], given: World = {}): Evidence {
  const { readers = [], writers = [], unclaimedGroups = [], confirmedUnread = false, deleted = [] } = given;
  const { signOffs = [], objections = [], waivers = [], authors = new Map(), minimumSigners = 1 } = given;
  const { approvers = ['shop', 'payments', 'data'].map((team) => ({ email: `${team}@example.com`, teams: [team] })) } =
    given;
  return {
    subject: 'orders-value',
    now: NOW,
    policy: { maxEvidenceAge: 15 * 60_000, writerWindow: 7 * DAY },
    mode: 'NONE',
    sources: [REGISTRY, LOG],
    topics: [topic([schemas.length > 0 ? [schemas.length] : []])],
    ...given,
    versions: schemas.map((schema, index) => ({
      version: index + 1,
      deleted: deleted.includes(index + 1),
      schema,
      fingerprint: schema && fingerprintOf(schema),
      approval: 'baseline',
    })),
    readership: { readers, writers, unclaimedGroups, confirmedUnread },
    approvals: { signOffs, objections, waivers, approvers, authors, minimumSigners },
  };
}

const AUTHORS = ['author@example.com'];

export function check(schema: Schema, evidence: Evidence, authors: readonly string[] = AUTHORS): Ruling {
  const history = historyOf(evidence);
  const findings = history.latest?.schema ? history.findings(history.latest.schema, schema) : [];
  return decide({ kind: 'proposal', schema, findings, authors }, evidence);
}

export const deployReader = (read: Reader, evidence: Evidence): Ruling =>
  decide({ kind: 'deployment', reads: [read], writes: [], authors: AUTHORS }, evidence);

export const deployWriter = (write: Writer, evidence: Evidence): Ruling =>
  decide({ kind: 'deployment', reads: [], writes: [{ writer: write, findings: [] }], authors: AUTHORS }, evidence);

export const removal = (field: string, evidence: Evidence): Ruling => decide({ kind: 'removal', field }, evidence);

/** The approver of a team signs all that a ruling asks. */
export function signOff(team: string, { asks }: Ruling, more: Partial<SignOff> = {}): SignOff {
  const findingIds = asks.map(({ finding }) => finding.id);
  return {
    signer: `${team}@example.com`,
    teams: [team],
    findingIds,
    answer: 'unaffected',
    fingerprint: '',
    awaitedVersions: [],
    ...more,
  };
}

/** The verdict and its distinct codes: "blocked: needs-field". */
export function gist({ verdict, reasons }: Outcome): string {
  return reasons.length === 0 ? verdict : `${verdict}: ${[...new Set(reasons.map(({ code }) => code))].join(', ')}`;
}
