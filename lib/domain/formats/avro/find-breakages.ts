import type { Breakage, Pair } from '@/lib/domain/formats/format';
import { childPath } from '@/lib/domain/schema/field-path';
import type { AvroSchema } from './avro-schema';
import { childrenOf, isNamed, type AvroType } from './avro-type';
import { inspectPair, type Inspection, type Problem, type Step } from './inspect-pair';
import { PairMap } from './pair-map';
import { Resolver } from './resolver';
import { shapeOf } from './shapes';

/** A lost value matters to whoever uses any path to it, and shared types can make those countless. */
const MAX_PATHS_TO_A_LOSS = 64;

/** A pair of types, and the way there from the roots. */
export interface Visit extends Step {
  parent?: Visit;
  path: string;
}

export interface LocatedBreakage {
  breakage: Breakage;
  problem: Problem;
  visit: Visit;
}

/** A failure is given once, at its shortest path. */
export function findBreakages(pair: Pair<AvroSchema>): LocatedBreakage[] {
  const resolver = new Resolver(pair);
  const root = { reader: pair.reader.root, writer: pair.writer.root, path: '' };
  const collisions = resolver.names.changesAny ? findCollisions(resolver, root) : [];
  const found = walk(resolver, root, 1);
  const losesValues = found.some(({ problem }) => problem.garbles);
  return [...collisions, ...(losesValues ? walk(resolver, root, MAX_PATHS_TO_A_LOSS) : found)];
}

function walk(resolver: Resolver, root: Visit, maxVisits: number): LocatedBreakage[] {
  const found: LocatedBreakage[] = [];
  const inspected = new PairMap<Inspection & { visits: number }>();
  const queue = [root];
  for (const visit of queue) {
    const { reader, writer } = visit;
    if (!resolver.names.changesAny && haveOneShape(reader, writer)) continue;
    const known = inspected.get(reader, writer);
    if (known && (known.visits >= maxVisits || isOwnAncestor(visit))) continue;
    const inspection = known ?? { ...inspectPair(resolver, reader, writer), visits: 0 };
    // A bare primitive is one object everywhere, yet each field that has it is a place of its own.
    if (isNamed(reader) && isNamed(writer)) inspected.set(reader, writer, inspection);
    inspection.visits++;
    for (const problem of inspection.problems) if (!known || problem.garbles) found.push(locate(problem, visit));
    for (const step of inspection.steps) {
      const path = step.field ? childPath(visit.path, step.field.readerName) : visit.path;
      queue.push({ ...step, parent: visit, path });
    }
  }
  return found;
}

/** Java renames the writer's whole schema before it reads a byte, so a clash anywhere in it fails every record. */
function findCollisions({ names }: Resolver, root: Visit): LocatedBreakage[] {
  const found: LocatedBreakage[] = [];
  const seen = new Set<AvroType>();
  const queue = [{ type: root.writer, path: '' }];
  for (const { type, path } of queue) {
    if (seen.has(type)) continue;
    seen.add(type);
    const renamings: [from: string, to: string][] = [];
    if (type.kind === 'record') {
      for (const field of type.fields) {
        renamings.push([field.name, names.ofField(type, field)]);
        queue.push({ type: field.type, path: childPath(path, names.ofField(type, field)) });
      }
    } else {
      for (const child of childrenOf(type)) {
        if (isNamed(child)) renamings.push([child.name.fullName, names.ofType(child).fullName]);
        queue.push({ type: child, path });
      }
    }
    const taken = new Map<string, string>();
    for (const [from, to] of renamings) {
      const rival = taken.get(to);
      taken.set(to, from);
      if (rival === undefined) continue;
      const problem: Problem = {
        rule: 'avro/alias-collision',
        failsEveryRecord: true,
        ...(type.kind === 'record' && { field: to }),
        message: (where) => `the writer has both ${rival} and ${from}, and the reader's aliases merge them in ${where}`,
        error:
          type.kind === 'record' ? `Duplicate field ${to} in record ${type.name.fullName}` : `Duplicate in union:${to}`,
      };
      found.push(locate(problem, { ...root, path }));
    }
  }
  return found;
}

function locate(problem: Problem, visit: Visit): LocatedBreakage {
  const path = problem.field === undefined ? visit.path : childPath(visit.path, problem.field);
  const breakage: Breakage = {
    rule: problem.rule,
    path,
    message: problem.message(path === '' ? 'the message' : path),
    effect: problem.garbles ? 'garbles' : 'fails',
    ...(problem.missingField && { missingField: true }),
  };
  return { breakage, problem, visit };
}

function haveOneShape(reader: AvroType, writer: AvroType): boolean {
  const shape = shapeOf(reader);
  return shape !== null && shape === shapeOf(writer);
}

function isOwnAncestor({ reader, writer, parent }: Visit): boolean {
  for (let at = parent; at; at = at.parent) if (at.reader === reader && at.writer === writer) return true;
  return false;
}
