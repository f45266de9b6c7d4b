import { matchBranches } from '@/lib/domain/diff/match-members';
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
      const find = finderIn(written, byName);
      for (const field of record.fields) {
        const rest = all ? EVERYTHING : wanted.filter(([name]) => name === field.name).map((names) => names.slice(1));
        if (rest.length === 0) continue;
        const link = { path: childPath(path, field.name), field, ...find(field) };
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

const merged = new WeakMap<SchemaType, RecordType>();

/** One record with the fields of every branch. It is the same object each time, so that a recursive walk ends. */
function anyBranchOf(type: SchemaType): RecordType {
  const record = merged.get(type) ?? {
    kind: 'record',
    name: '',
    aliases: [],
    fields: childFields(type),
    attributes: NO_ATTRIBUTES,
  };
  merged.set(type, record);
  return record;
}

function finderIn({ fields }: RecordType, byName: boolean): (field: Field) => Pick<Link, 'counterpart' | 'found'> {
  const named = new Map(fields.map((field) => [field.name, field]));
  const numbered = new Map(fields.flatMap((field) => (field.number === undefined ? [] : [[field.number, field]])));
  const formerly = new Map(fields.flatMap((field) => field.aliases.map((alias) => [alias, field])));

  return ({ name, aliases, number }) => {
    const lookUp = (among: Map<string, Field>) => [name, ...aliases].map((each) => among.get(each)).find(Boolean);
    const decoded = number === undefined ? lookUp(named) : numbered.get(number);
    const found = byName ? named.get(name) : decoded;
    return { counterpart: found ?? decoded ?? lookUp(formerly), found: found !== undefined };
  };
}
