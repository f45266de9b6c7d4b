import { childPath, parsePath } from './field-path';
import type { Field, RecordType, SchemaModel, SchemaType } from './model';

export interface ListedField {
  path: string;
  /** 0 for a field of the root. */
  depth: number;
  field: Field;
  /** It holds a record that it lies within, whose fields are not listed again. */
  recursive: boolean;
}

/** The types that a type holds directly. */
export function memberTypes(type: SchemaType): readonly SchemaType[] {
  switch (type.kind) {
    case 'record':
      return type.fields.map((field) => field.type);
    case 'array':
      return [type.items];
    case 'map':
      return [type.values];
    case 'union':
      return type.branches;
    default:
      return [];
  }
}

/** The records that a value of this type may be or hold, through arrays, maps and unions. */
export function recordsWithin(type: SchemaType): RecordType[] {
  if (type.kind === 'scalar') return [];
  const reached = new Set<SchemaType>([type]);
  for (const each of reached) {
    if (each.kind !== 'record') for (const member of memberTypes(each)) reached.add(member);
  }
  return [...reached].filter((each) => each.kind === 'record');
}

/** The fields one path segment beneath a type. Branches of a union may each have a field of one name. */
export function childFields(type: SchemaType): Field[] {
  return recordsWithin(type).flatMap((record) => record.fields);
}

/**
 * The chains of fields, outermost first, that a path names. Unions can give several. Every step from one field to the
 * next that leads to the path's end is in some chain; where unions would multiply them, not every combination is.
 */
export function fieldsAt(model: SchemaModel, path: string): Field[][] {
  const names = parsePath(path);
  let chains: Field[][] = names.length === 0 ? [] : [[]];
  for (const name of names) {
    const longer = chains.flatMap((chain) =>
      childFields(chain.at(-1)?.type ?? model.root)
        .filter((field) => field.name === name)
        .map((field) => [...chain, field]),
    );
    chains = longer.length > MAX_CHAINS ? withNewSteps(longer) : longer;
  }
  return chains;
}

const MAX_CHAINS = 256;

function withNewSteps(chains: Field[][]): Field[][] {
  const seen: Map<Field | undefined, Set<Field>>[] = [];
  return chains.filter((chain) => {
    let isNew = false;
    chain.forEach((field, depth) => {
      const steps = (seen[depth] ??= new Map());
      const next = steps.get(chain[depth - 1]) ?? new Set<Field>();
      isNew ||= !next.has(field);
      steps.set(chain[depth - 1], next.add(field));
    });
    return isNew;
  });
}

/**
 * Up to `limit` fields in the schema's order, each before those beneath it, one for each path, and cut at recursion.
 * Where there are more, the deepest are left out.
 */
export function listFields(model: SchemaModel, limit: number): ListedField[] {
  interface Branch {
    listed?: ListedField;
    records: RecordType[];
    parent?: Branch;
    children: Branch[];
  }
  const liesWithin = (branch: Branch, record: RecordType): boolean => {
    for (let above: Branch | undefined = branch; above; above = above.parent) {
      if (above.records.includes(record)) return true;
    }
    return false;
  };

  const root: Branch = { records: recordsWithin(model.root), children: [] };
  const queue = [root];
  for (const parent of queue) {
    if (queue.length > limit) break;
    const byName = new Map<string, Branch>();
    for (const field of parent.records.flatMap((record) => record.fields)) {
      const within = recordsWithin(field.type);
      const records = within.filter((record) => !liesWithin(parent, record));
      const namesake = byName.get(field.name);
      if (namesake) namesake.records = [...new Set([...namesake.records, ...records])];
      else if (queue.length <= limit) {
        const path = childPath(parent.listed?.path ?? '', field.name);
        const depth = (parent.listed?.depth ?? -1) + 1;
        const listed = { path, depth, field, recursive: records.length < within.length };
        const child = { listed, records, parent, children: [] };
        byName.set(field.name, child);
        parent.children.push(child);
        queue.push(child);
      }
    }
  }

  const fields: ListedField[] = [];
  const stack = [root];
  for (let branch = stack.pop(); branch; branch = stack.pop()) {
    if (branch.listed) fields.push(branch.listed);
    for (const child of branch.children.reverse()) stack.push(child);
  }
  return fields;
}
