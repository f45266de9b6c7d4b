import type { Schema } from '@/lib/domain/formats/format';
import { formatPath } from '@/lib/domain/schema/field-path';
import { fieldsAt, listFields } from '@/lib/domain/schema/find-fields';
import { align } from './align';
import type { Change } from './change';
import { type FieldOutline, MAX_TREE_FIELDS, outlineOf } from './field-tree';
import { findChanges } from './find-changes';

export interface FieldEvent extends Pick<Change, 'id' | 'kind' | 'summary'> {
  version: number;
  /** The version that it was measured from. */
  from: number;
}

/** It is plain data. */
export interface FieldHistory extends FieldOutline {
  path: string;
  depth: number;
  doc?: string | undefined;
  /** The first version of the unbroken run that has it. */
  since: number;
  /** Oldest first, under earlier names too. */
  events: FieldEvent[];
}

interface Step {
  changes: Map<string, Change[]>;
  /** From a renamed field's path to the name that it had. */
  formerNames: Map<string, string>;
  /** The paths that the later version has, and the earlier lacks. */
  added: Set<string>;
}

interface Version {
  version: number;
  schema: Schema;
}

/** The last version's fields, each with what happened to it, and the fields that are gone. `versions` are oldest first. */
export function fieldHistories(versions: readonly Version[]): {
  fields: FieldHistory[];
  gone: { path: string; type: string; version: number; from: number }[];
} {
  const last = versions.at(-1);
  if (!last) return { fields: [], gone: [] };
  const traced = listFields(last.schema.model, MAX_TREE_FIELDS).map(({ path, depth, field }) => {
    const history: FieldHistory = { ...outlineOf(field), path, depth, doc: field.doc, since: last.version, events: [] };
    return { history, name: field.name, path, present: true };
  });
  const gone = new Map<string, ReturnType<typeof fieldHistories>['gone'][number]>();

  for (let index = versions.length - 1; index > 0; index--) {
    const [before, after] = [versions[index - 1], versions[index]];
    if (!before || !after) break;
    const step = stepBetween(before.schema, after.schema);
    const at = { version: after.version, from: before.version };
    const lineage: typeof traced = [];
    for (const trace of traced) {
      const { history, path } = trace;
      lineage[history.depth] = trace;
      if (!trace.present) continue;
      const events = step.changes.get(path)?.map(({ id, kind, summary }) => ({ id, kind, summary, ...at }));
      if (events) history.events.unshift(...events);
      if (step.formerNames.size > 0) {
        trace.name = step.formerNames.get(path) ?? trace.name;
        trace.path = formatPath(lineage.slice(0, history.depth + 1).map(({ name }) => name));
      }
      trace.present =
        trace.path === path ? !step.added.has(path) : fieldsAt(before.schema.model, trace.path).length > 0;
      if (trace.present) history.since = before.version;
    }
    for (const [path, changes] of step.changes) {
      const removal = changes.find(({ rule }) => rule === 'field-removed');
      const isGone = removal && !gone.has(path) && fieldsAt(last.schema.model, path).length === 0;
      if (isGone) gone.set(path, { path, type: removal.before, ...at });
    }
  }
  return { fields: traced.map(({ history }) => history), gone: [...gone.values()] };
}

/** A version is nearly always compared with the same one before it. */
const steps = new WeakMap<Schema, { before: WeakRef<Schema>; step: Step }>();

function stepBetween(before: Schema, after: Schema): Step {
  const known = steps.get(after);
  if (known?.before.deref() === before) return known.step;

  const alignment = align({ before: before.model, after: after.model });
  const step: Step = { changes: new Map(), formerNames: new Map(), added: new Set() };
  for (const change of findChanges({ before, after }, alignment)) {
    for (const path of change.paths) if (!step.changes.get(path)?.push(change)) step.changes.set(path, [change]);
  }
  for (const field of alignment.fields) {
    const isRenamed = field.matchedBy === 'alias' || field.matchedBy === 'number';
    if (!isRenamed || !field.before || field.before.name === field.after?.name) continue;
    for (const path of field.paths) step.formerNames.set(path, field.before.name);
  }
  const earlier = new Set(listFields(before.model, MAX_TREE_FIELDS).map(({ path }) => path));
  for (const { path } of listFields(after.model, MAX_TREE_FIELDS)) {
    const mayBeCut = earlier.size === MAX_TREE_FIELDS;
    if (!earlier.has(path) && !(mayBeCut && fieldsAt(before.model, path).length > 0)) step.added.add(path);
  }
  steps.set(after, { before: new WeakRef(before), step });
  return step;
}
