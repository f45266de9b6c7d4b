import type { Breakage, Pair } from '@/lib/domain/formats/format';
import { childPath } from '@/lib/domain/schema/field-path';
import { aliasCollisions } from './alias-collisions';
import type { AvroSchema } from './avro-schema';
import { isNamed, isPrimitive, type AvroType, type Shape } from './avro-type';
import { inspectPair, type Inspection, type PlacedProblem, type Problem, type Step } from './inspect-pair';
import { PairMap } from './pair-map';
import { Resolver } from './resolver';
import { ShapeMemo, shapeOf } from './shapes';
import { triedDefaults } from './tried-defaults';

/** A lost value matters to whoever uses any path to it, and shared types can make those countless. */
const MAX_PATHS_TO_A_LOSS = 64;

/** A pair of types, and the way there from the roots. */
interface Visit extends Step {
  parent?: Visit;
  path: string;
}

export interface LocatedBreakage {
  breakage: Breakage;
  problem: Problem;
  visit: Visit;
}

/** One memo for each way of renaming a writer, since a reader's aliases reach far beyond the type that has them. */
const cleanPairs = new WeakMap<Shape, ShapeMemo<boolean>>();

/** A failure is given once, at its shortest path. */
export function findBreakages(pair: Pair<AvroSchema>): LocatedBreakage[] {
  const resolver = new Resolver(pair);
  const root = { reader: pair.reader.root, writer: pair.writer.root, path: '' };
  const found = walk(resolver, root, 1);
  const losesValues = found.some(({ problem }) => problem.garbles);
  return [
    ...setupProblems(pair, resolver).map(({ problem, path }) => locate(problem, { ...root, path })),
    ...(losesValues ? walk(resolver, root, MAX_PATHS_TO_A_LOSS) : found),
  ];
}

export function isReadable(pair: Pair<AvroSchema>): boolean {
  const resolver = new Resolver(pair);
  if (setupProblems(pair, resolver).length > 0) return false;
  const root = { reader: pair.reader.root, writer: pair.writer.root, path: '' };
  return isClean(resolver, root.reader, root.writer) ?? walk(resolver, root, 1).length === 0;
}

function setupProblems(pair: Pair<AvroSchema>, resolver: Resolver): PlacedProblem[] {
  return [...aliasCollisions(pair.writer, resolver.names), ...triedDefaults(pair, resolver)];
}

function walk(resolver: Resolver, root: Visit, maxVisits: number): LocatedBreakage[] {
  const found: LocatedBreakage[] = [];
  const inspected = new PairMap<Inspection & { visits: number }>();
  const queue = [root];
  for (const visit of queue) {
    const { reader, writer } = visit;
    const known = inspected.get(reader, writer);
    if (known && (known.visits >= maxVisits || isOwnAncestor(visit))) continue;
    const inspection = known ?? { ...inspectPair(resolver, reader, writer), visits: 0 };
    // A bare primitive is one object everywhere, yet each field that has it is a place of its own.
    if (isNamed(reader) && isNamed(writer)) inspected.set(reader, writer, inspection);
    inspection.visits++;
    for (const problem of inspection.problems) if (!known || problem.garbles) found.push(locate(problem, visit));
    for (const step of inspection.steps) {
      if (isClean(resolver, step.reader, step.writer)) continue;
      const path = step.field ? childPath(visit.path, step.field.readerName) : visit.path;
      queue.push({ ...step, parent: visit, path });
    }
  }
  return found;
}

/** Whether there is no problem at or beneath a pair of types. Undefined where one of them reaches a cycle. */
function isClean(resolver: Resolver, reader: AvroType, writer: AvroType): boolean | undefined {
  const readerShape = shapeOf(reader);
  const writerShape = shapeOf(writer);
  if (!readerShape || !writerShape) return undefined;
  if (readerShape === writerShape && (!resolver.names.changesAny || isPrimitive(reader))) return true;
  let memo = cleanPairs.get(resolver.names.shape);
  if (!memo) cleanPairs.set(resolver.names.shape, (memo = new ShapeMemo()));
  const known = memo.get(readerShape, writerShape);
  if (known !== undefined) return known;
  const { problems, steps } = inspectPair(resolver, reader, writer);
  let clean = problems.length === 0;
  for (const step of steps) clean &&= isClean(resolver, step.reader, step.writer) === true;
  return memo.set(readerShape, writerShape, clean);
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

function isOwnAncestor({ reader, writer, parent }: Visit): boolean {
  for (let at = parent; at; at = at.parent) if (at.reader === reader && at.writer === writer) return true;
  return false;
}
