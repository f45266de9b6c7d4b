import { describeType } from '@/lib/domain/schema/describe-type';
import { childPath, parsePath } from '@/lib/domain/schema/field-path';
import { listFields } from '@/lib/domain/schema/find-fields';
import type { Field, RecordType, SchemaModel } from '@/lib/domain/schema/model';
import type { Alignment, BeforeAndAfter, Place } from './alignment';
import { matchNamedTypes } from './match-named-types';
import { formerPlace } from './places';

/** For each side. A field that changed has its row even past this. */
export const MAX_TREE_FIELDS = 5_000;

/** A field in a few words. It is plain data. */
export interface FieldOutline {
  name: string;
  type: string;
  required: boolean;
  number?: number | undefined;
  default?: string | undefined;
}

/** One path, with the field that each side has there. The root and unreached types have none. */
export interface TreeRow extends Partial<BeforeAndAfter<FieldOutline>> {
  path: string;
  name: string;
  depth: number;
  /** `holds` is a row with no change of its own, above one that has. */
  status: 'added' | 'removed' | 'changed' | 'holds' | 'unchanged';
  /** Its path in `before`, where that is another. */
  formerPath?: string | undefined;
  /** Set where its type is used in several places, and the changes are shown at another of them. */
  sameAs?: string | undefined;
  /** It is the root, or lies in a type that the root doesn't reach, so it is no field of the subject's records. */
  apart?: true;
}

interface Node {
  row: TreeRow;
  parent?: Node;
  children: Node[];
  /** Removed fields that stood right after it, or first among its children. */
  followers: Node[];
  leaders: Node[];
}

export function outlineOf(field: Field): FieldOutline {
  const { name, number, presence } = field;
  return { name, type: describeType(field.type), required: presence === 'required', number, default: field.default };
}

/** Both schemas' fields as one tree, each row before those beneath it. `marked` are the changes and findings. */
export function fieldTree(
  models: BeforeAndAfter<SchemaModel>,
  alignment: Alignment,
  marked: readonly Place[],
): TreeRow[] {
  const root = newNode({ path: '', name: '', depth: -1, status: 'unchanged' });
  const nodes = new Map([['', root]]);
  const roots = matchNamedTypes(models).root;
  const fieldsOf = (side: keyof typeof roots) => listFields({ root: roots[side], unreached: [] }, MAX_TREE_FIELDS);

  function nodeAt(path: string, attach = (parent: Node, node: Node): unknown => parent.children.push(node)): Node {
    const missing: ReturnType<typeof splitPath>[] = [];
    let node = nodes.get(path);
    while (!node) {
      const step = splitPath(missing.at(-1)?.parent ?? path);
      missing.push(step);
      node = nodes.get(step.parent);
    }
    return missing.reduceRight((parent, step, index) => {
      const child = newNode(
        { path: step.path, name: step.name, depth: parent.row.depth + 1, status: 'unchanged' },
        parent,
      );
      nodes.set(step.path, child);
      if (index === 0) attach(parent, child);
      else parent.children.push(child);
      return child;
    }, node);
  }

  for (const { path, field } of fieldsOf('after')) {
    const { row } = nodeAt(path);
    row.before = row.after = outlineOf(field);
  }

  const shownAt = new Set(marked.map(({ path }) => path));
  const placed = new Set<string>();
  for (const { path, before, after } of alignment.fields) if (before && after && shownAt.has(path)) nodeAt(path);
  for (const aligned of alignment.fields) {
    const { before, after, owner, matchedBy } = aligned;
    const isReplaced = matchedBy === 'likeness' && before?.name !== after?.name;
    const former = formerPlace(aligned).paths;
    aligned.paths.forEach((path, index) => {
      if (!nodes.has(after ? path : splitPath(path).parent) && !shownAt.has(path)) return;
      if (after && !placed.has(path)) {
        const { row } = nodeAt(path);
        row.after = outlineOf(after);
        row.before = before && !isReplaced ? outlineOf(before) : undefined;
        if (!row.before) row.status = 'added';
        else if (former[index] !== path) row.formerPath = former[index];
        if (row.status === 'added') placed.add(path);
      }
      if (before && (!after || isReplaced)) {
        const previous = previousField(owner.before, before);
        const { row } = nodeAt(former[index] ?? path, (parent, node) => {
          const neighbour = previous && nodes.get(childPath(parent.row.path, previous.name));
          return (neighbour?.followers ?? (previous ? parent.children : parent.leaders)).push(node);
        });
        row.before = outlineOf(before);
        row.status = row.after ? 'changed' : 'removed';
      }
    });
  }

  for (const { path, field } of fieldsOf('before')) {
    if (nodes.get(splitPath(path).parent)?.row.status !== 'removed') continue;
    Object.assign(nodeAt(path).row, { status: 'removed', before: outlineOf(field) });
  }

  for (const { path, paths } of marked) {
    for (const node of [nodeAt(path), ...paths.flatMap((each) => nodes.get(each) ?? [])]) {
      const { row } = node;
      if (row.status === 'unchanged' || row.status === 'holds') row.status = 'changed';
      if (!shownAt.has(row.path)) row.sameAs = path;
      for (let above = node.parent; above?.row.status === 'unchanged'; above = above.parent) above.row.status = 'holds';
    }
  }
  return inOrder(root);
}

const predecessors = new WeakMap<RecordType, Map<Field, Field | undefined>>();

function previousField(record: RecordType, field: Field): Field | undefined {
  const { fields } = record;
  const known = predecessors.get(record) ?? new Map(fields.map((each, index) => [each, fields[index - 1]]));
  predecessors.set(record, known);
  return known.get(field);
}

function newNode(row: TreeRow, parent?: Node): Node {
  return { row, parent, children: [], followers: [], leaders: [] };
}

function splitPath(path: string): { path: string; parent: string; name: string } {
  const name = path.endsWith('`') ? (parsePath(path).at(-1) ?? '') : path.slice(path.lastIndexOf('.') + 1);
  return { path, name, parent: path.slice(0, Math.max(0, path.length - childPath('', name).length - 1)) };
}

function inOrder(root: Node): TreeRow[] {
  const rows: TreeRow[] = [];
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    const { row, parent } = node;
    if (parent?.row.status === 'added' && row.status === 'unchanged') {
      Object.assign(row, { status: 'added', before: undefined });
    }
    if (!(row.before ?? row.after) || (parent?.parent && parent.row.apart)) row.apart = true;
    if (parent || row.status === 'changed') rows.push(parent ? row : { ...row, depth: 0 });
    for (const next of [...node.leaders, ...node.children, ...node.followers].reverse()) stack.push(next);
  }
  return rows;
}
