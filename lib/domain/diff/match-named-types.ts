import { memberTypes } from '@/lib/domain/schema/find-fields';
import type { NamedType, SchemaModel, SchemaType } from '@/lib/domain/schema/model';
import type { BeforeAndAfter } from './alignment';
import { matchUp } from './match-up';

export interface NamedTypes {
  root: BeforeAndAfter<SchemaType>;
  /** Those that the root doesn't reach on one side or both, under their own names. At least one side is set. */
  others: (Partial<BeforeAndAfter<NamedType>> & { path: string })[];
}

/** Pairs the roots, and the types that they don't reach. */
export function matchNamedTypes({ before, after }: BeforeAndAfter<SchemaModel>): NamedTypes {
  const root = { before: before.root, after: after.root };
  if (!isOneOfSeveral(before) && !isOneOfSeveral(after)) return { root, others: [] };

  const names = { before: localNames(before), after: localNames(after) };
  const nameOf = (type: NamedType) => names.after.get(type) ?? names.before.get(type) ?? type.name;
  const { matched, removed, added } = matchUp({ before: [...names.before.keys()], after: [...names.after.keys()] }, [
    { by: 'name', keys: (type) => [type.name] },
    { by: 'name', keys: (type) => [nameOf(type)] },
  ]);
  const sameRoot =
    matched.find((pair) => pair.before === before.root) ?? matched.find((pair) => pair.after === after.root);
  if (sameRoot) Object.assign(root, { before: sameRoot.before, after: sameRoot.after });

  const apart = new Set<SchemaType | undefined>([...before.unreached, ...after.unreached, before.root, after.root]);
  const pairs: Partial<BeforeAndAfter<NamedType>>[] = [
    ...matched,
    ...added.map((type) => ({ after: type })),
    ...removed.map((type) => ({ before: type })),
  ];
  const others = pairs.flatMap(({ before: earlier, after: later }) => {
    const type = later ?? earlier;
    const isRoot = earlier === root.before || later === root.after;
    return type && !isRoot && (apart.has(earlier) || apart.has(later))
      ? [{ before: earlier, after: later, path: nameOf(type) }]
      : [];
  });
  return { root, others };
}

/**
 * In a file of numbered messages the root is only the first, and a record says which it holds. Putting another first
 * changes none of them, so there they pair by name. Elsewhere a new root is what records hold from then on.
 */
function isOneOfSeveral({ root, unreached }: SchemaModel): boolean {
  return unreached.length > 0 || (root.kind === 'record' && root.fields[0]?.number !== undefined);
}

/** Every named type of a model, with its name less the root's namespace. */
function localNames({ root, unreached }: SchemaModel): Map<NamedType, string> {
  const namespace = root.kind === 'record' ? root.name.slice(0, root.name.lastIndexOf('.') + 1) : '';
  const types = new Set<SchemaType>([root, ...unreached]);
  const names = new Map<NamedType, string>();
  for (const type of types) {
    for (const member of memberTypes(type)) types.add(member);
    if ((type.kind === 'record' || type.kind === 'enum') && type.name !== '') {
      names.set(type, type.name.startsWith(namespace) ? type.name.slice(namespace.length) : type.name);
    }
  }
  return names;
}
