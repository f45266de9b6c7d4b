import type { Place } from '@/lib/domain/diff/alignment';
import type { Schema } from '@/lib/domain/formats/format';
import { formatPath, parsePath } from '@/lib/domain/schema/field-path';
import { fieldsAt } from '@/lib/domain/schema/find-fields';
import type { Field, SchemaModel } from '@/lib/domain/schema/model';
import type { History, Lens } from './history';
import type { Link } from './link-fields';

/** One field as each schema that has it knows it, newest first. It is followed back through aliases and numbers. */
export type Lineage = ReadonlyMap<Schema, ReadonlySet<Field>>;

/** `schemas` are oldest first. */
export function lineageOf(paths: readonly string[], history: History, schemas = history.schemas): Lineage {
  const lineage = new Map<Schema, Set<Field>>();
  let newer: [Schema, Set<Field>] | undefined;
  for (const schema of schemas.toReversed()) {
    const fields = new Set(paths.flatMap((path) => fieldsNamed(schema.model, path)));
    if (newer) {
      for (const { field, counterpart } of history.links(newer[0], schema)) {
        if (counterpart && newer[1].has(field)) fields.add(counterpart);
      }
    }
    if (fields.size === 0) continue;
    lineage.set(schema, fields);
    newer = [schema, fields];
  }
  return lineage;
}

/** The reader's own fields that are the lineage's field, as far as its `uses` reach them. */
export function linksTo(lineage: Lineage, { schema, uses }: Lens, history: History): Link[] {
  for (const [written, fields] of lineage) {
    const links = history
      .links(schema ?? written, written, { uses })
      .filter(({ counterpart }) => counterpart && fields.has(counterpart));
    if (links.length > 0) return links;
  }
  return [];
}

/** Tells which readers use what is at a place. One whose schema or `uses` we don't know may. */
export function usersOf(
  { paths, morePaths }: Place,
  history: History,
  schemas = history.schemas,
): (lens: Lens | undefined) => boolean {
  if (morePaths || paths.includes('')) return () => true;
  const lineage = lineageOf(paths, history, schemas);
  return (lens) => !lens || linksTo(lineage, lens, history).length > 0;
}

/** A path starts at the root, or with the name of a type that the root doesn't reach. */
export function fieldsNamed(model: SchemaModel, path: string): Field[] {
  const ends = (chains: Field[][]) => chains.flatMap((chain) => chain.slice(-1));
  const reached = ends(fieldsAt(model, path));
  if (reached.length > 0) return reached;
  const names = parsePath(path);
  return model.unreached.flatMap((root) => {
    const isNamedBy = (_: string, index: number) => `.${root.name}`.endsWith(`.${names.slice(0, index + 1).join('.')}`);
    const depth = names.findIndex(isNamedBy) + 1;
    if (depth === 0 || root.kind !== 'record') return [];
    return depth === names.length
      ? root.fields
      : ends(fieldsAt({ root, unreached: [] }, formatPath(names.slice(depth))));
  });
}
