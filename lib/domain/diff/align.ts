import { childPath } from '@/lib/domain/schema/field-path';
import type { SchemaModel, SchemaType } from '@/lib/domain/schema/model';
import type { AlignedField, AlignedType, Alignment, BeforeAndAfter } from './alignment';
import { matchFields } from './match-fields';
import { matchMembers } from './match-members';
import { matchNamedTypes } from './match-named-types';

const MAX_PATHS = 32;
/** Named types can chain to any depth, and each further path to a deep one would cost as much as the whole chain. */
const MAX_DEPTH_OF_FURTHER_PATHS = 32;
/** Containers this deep within one field, or this wide, are shared, so that the work for each field is bounded. */
const SHARED_NESTING = 3;
const SHARED_WIDTH = 8;

/** A field or a pair of types, in the graph that both schemas form together. */
interface Node {
  place: { path: string; paths: string[]; morePaths: boolean };
  /** A field's name, which adds a segment to the path. */
  name?: string;
  next: Node[];
}

/** Lays two schemas side by side, in time proportional to the number of pairs of types that correspond. */
export function align(models: BeforeAndAfter<SchemaModel>): Alignment {
  const fields: AlignedField[] = [];
  const types: AlignedType[] = [];
  const shared = new Map<SchemaType, Map<SchemaType, Node>>();
  const unexpanded: { node: Node; aligned: AlignedType }[] = [];

  function pairNodes({ before, after }: BeforeAndAfter<SchemaType>, field?: AlignedField, nesting = 0): Node[] {
    if (before === after) return [];
    const known = shared.get(before)?.get(after);
    if (known) return [known];

    const aligned = { before, after, field, path: '', paths: [], morePaths: false };
    const node: Node = { place: aligned, next: [] };
    types.push(aligned);
    const isShared = isDefinition(before, after) || nesting >= SHARED_NESTING;
    if (isShared) {
      shared.set(before, (shared.get(before) ?? new Map<SchemaType, Node>()).set(after, node));
      unexpanded.push({ node, aligned });
    } else node.next = matchMembers(aligned).flatMap((members) => pairNodes(members, field, nesting + 1));
    return [node];
  }

  function expand({ before, after, field }: AlignedType): Node[] {
    if (before.kind !== 'record' || after.kind !== 'record') {
      return matchMembers({ before, after }).flatMap((members) => pairNodes(members, field, 1));
    }
    const owner = { before, after };
    return matchFields(owner).flatMap((match) => {
      if (match.before === match.after) return [];
      const aligned = { ...match, owner, path: '', paths: [], morePaths: false };
      fields.push(aligned);
      const next =
        match.before && match.after ? pairNodes({ before: match.before.type, after: match.after.type }, aligned) : [];
      return { place: aligned, name: (match.after ?? match.before)?.name, next };
    });
  }

  function alignFrom(starts: (BeforeAndAfter<SchemaType> & { path: string })[]): void {
    const visits = starts
      .filter(({ before, after }) => !shared.get(before)?.has(after))
      .flatMap((start) => pairNodes(start).map((node) => ({ node, path: start.path, depth: 0 })));
    for (const { node, aligned } of unexpanded) node.next = expand(aligned);
    unexpanded.length = 0;
    spreadPaths(visits);
  }

  const { root, others } = matchNamedTypes(models);
  alignFrom([{ ...root, path: '' }]);
  alignFrom(others.flatMap(({ before, after, path }) => (before && after ? [{ before, after, path }] : [])));
  return { fields, types };
}

/**
 * Whether a pair is written once, wherever it is used. A format may give equal plain types one object, yet
 * `int` to `long` in two fields is two edits.
 */
function isDefinition(before: SchemaType, after: SchemaType): boolean {
  if (before.kind === after.kind && (after.kind === 'record' || after.kind === 'enum')) return true;
  const isWide = (type: SchemaType) => type.kind === 'union' && type.branches.length > SHARED_WIDTH;
  return isWide(before) || isWide(after) || (before.doc !== undefined && after.doc !== undefined);
}

interface Visit {
  node: Node;
  path: string;
  depth: number;
  from?: Visit;
}

/** Gives each node its paths, shortest first. */
function spreadPaths(starts: readonly Visit[]): void {
  const cut = new Set<Node>();
  const queue = [...starts];
  for (const first of queue) {
    // Pairs of types add no segment, so they go before any field that waits in the queue.
    const level = [first];
    for (const visit of level) {
      const { node, path, depth } = visit;
      const { paths } = node.place;
      const isDeep = depth > MAX_DEPTH_OF_FURTHER_PATHS;
      if (!isDeep && paths.includes(path)) continue;
      if (paths.length === MAX_PATHS || (paths.length > 0 && (isDeep || isRecursive(visit)))) {
        cut.add(node);
        continue;
      }
      if (paths.push(path) === 1) node.place.path = path;
      for (const next of node.next) {
        if (next.name === undefined) level.push({ node: next, path, depth, from: visit });
        else queue.push({ node: next, path: childPath(path, next.name), depth: depth + 1, from: visit });
      }
    }
  }
  for (const node of cut) {
    if (node.place.morePaths) continue;
    node.place.morePaths = true;
    for (const next of node.next) cut.add(next);
  }
}

function isRecursive({ node, from }: Visit): boolean {
  for (let visit = from; visit; visit = visit.from) if (visit.node === node) return true;
  return false;
}
