import { matchBranches } from '@/lib/domain/diff/match-members';
import { remembered } from '@/lib/domain/remembered';
import { childPath, parsePath } from '@/lib/domain/schema/field-path';
import { childFields, recordsWithin } from '@/lib/domain/schema/find-fields';
import {
  type Field,
  NO_ATTRIBUTES,
  type RecordType,
  type SchemaModel,
  type SchemaType,
} from '@/lib/domain/schema/model';
import { recordsOf } from './records-of';

/** One of a reader's fields, and what stands for it in a writer's schema. */
export interface Link {
  /** The shortest used path to it, in the reader's names. */
  path: string;
  field: Field;
  /** The writer's field of the same identity, whatever its name. */
  counterpart: Field | undefined;
  /** The reader itself finds the counterpart. A writer's aliases tell us of a rename, and tell the reader nothing. */
  found: boolean;
}

export interface LinkOptions {
  /** Left out for every field. */
  uses?: readonly string[] | undefined;
  /** The reader looks fields up in the decoded record, so it knows neither numbers nor aliases. */
  byName?: boolean;
}

/** The names still to be followed, for each used path. None left means all beneath. */
type Wanted = readonly (readonly string[])[];
const EVERYTHING: Wanted = [[]];

/** Links the reader's fields that lie on, above or beneath a used path. Each pair of types is walked in full once. */
export function linkFields(reader: SchemaModel, writer: SchemaModel, { uses, byName = false }: LinkOptions): Link[] {
  const links: Link[] = [];
  const walked = new Map<RecordType, Set<RecordType>>();
  const root = { path: '', ours: reader.root, theirs: rootFor(reader, writer) };
  const queue = [{ ...root, wanted: uses?.map(parsePath) ?? EVERYTHING }];

  for (const { path, ours, theirs, wanted } of queue) {
    const all = wanted.some((names) => names.length === 0);
    for (const [record, written] of pairRecords(ours, theirs, byName)) {
      if (all) {
        const partners = walked.get(record) ?? new Set<RecordType>();
        if (partners.has(written)) continue;
        walked.set(record, partners.add(written));
      }

      for (const field of record.fields) {
        const rest = all ? EVERYTHING : wanted.filter(([name]) => name === field.name).map((names) => names.slice(1));
        if (rest.length === 0) continue;
        const link = linkOf(childPath(path, field.name), field, written, byName);
        links.push(link);
        if (link.counterpart && field.type.kind !== 'scalar') {
          queue.push({ path: link.path, ours: field.type, theirs: link.counterpart.type, wanted: rest });
        }
      }
    }
  }
  return links;
}

/** A file may define several records, and a reader of one of them meets that one. */
function rootFor({ root }: SchemaModel, writer: SchemaModel): SchemaType {
  if (root.kind !== 'record' || writer.root.kind !== 'record' || root.name === writer.root.name) return writer.root;
  return [...recordsOf(writer).keys()].find(({ name }) => name === root.name && name !== '') ?? writer.root;
}

function pairRecords(ours: SchemaType, theirs: SchemaType, byName: boolean): [RecordType, RecordType][] {
  if (ours.kind === 'record' && theirs.kind === 'record') return [[ours, theirs]];
  const unionOf = (type: SchemaType): SchemaType => ({
    kind: 'union',
    branches: recordsWithin(type),
    attributes: NO_ATTRIBUTES,
  });
  const { matched, removed } = matchBranches({ before: unionOf(ours), after: unionOf(theirs) });
  // A lookup by name doesn't care which branch holds the field.
  const pairs = [...matched, ...(byName ? removed.map((before) => ({ before, after: anyBranchOf(theirs) })) : [])];
  return pairs.flatMap(({ before, after }) =>
    before.kind === 'record' && after.kind === 'record' ? [[before, after]] : [],
  );
}

/** One record with the fields of every branch. It is the same object each time, so that a recursive walk ends. */
const anyBranchOf = remembered((type: SchemaType): RecordType => ({
  kind: 'record',
  name: '',
  aliases: [],
  fields: childFields(type),
  attributes: NO_ATTRIBUTES,
}));

const indexOf = remembered(({ fields }: RecordType) => ({
  named: new Map(fields.map((field) => [field.name, field])),
  numbered: new Map(fields.map((field) => [field.number, field])),
  formerly: new Map(fields.flatMap((field) => field.aliases.map((alias) => [alias, field]))),
}));

function linkOf(path: string, field: Field, written: RecordType, byName: boolean): Link {
  const { named, numbered, formerly } = indexOf(written);
  const decoded = field.number === undefined ? lookUp(field, named) : numbered.get(field.number);
  const found = byName ? named.get(field.name) : decoded;
  return { path, field, counterpart: found ?? decoded ?? lookUp(field, formerly), found: found !== undefined };
}

function lookUp({ name, aliases }: Field, among: ReadonlyMap<string, Field>): Field | undefined {
  return among.get(name) ?? aliases.map((alias) => among.get(alias)).find(Boolean);
}
