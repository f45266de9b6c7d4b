import type { Pair, RegistryAnswer } from '@/lib/domain/formats/format';
import type { AvroSchema } from './avro-schema';
import {
  describeType,
  isCollection,
  isNamed,
  listSome,
  type AvroField,
  type AvroNamed,
  type AvroRecord,
  type AvroType,
  type AvroUnion,
} from './avro-type';
import { candidateBranches, isPromotion, triedBranches, unreadableSymbols } from './matching';
import { allOf, inField, refusalsOf, refuse, type Mismatch } from './mismatch';
import { PairMap } from './pair-map';
import { aliasNeedsNamespace, ambiguousAliasAborts, anyDefaultWillDo, enumDefaultMisreported } from './registry-quirks';
import { ShapeMemo, shapeOf } from './shapes';

/** Null is a pass. */
type Outcome = Mismatch | null;

/** Trying each recursive record against every other is quadratic. After this many tries, only namesakes are tried. */
const MAX_RECURSIVE_TRIES = 20_000;

const remembered = new ShapeMemo<Outcome>();

export function registryAccepts(pair: Pair<AvroSchema>): boolean {
  return check(pair) === null;
}

export function registryAnswer(pair: Pair<AvroSchema>): RegistryAnswer {
  const outcome = check(pair);
  return { compatible: outcome === null, refusals: outcome ? refusalsOf(outcome) : [] };
}

function check(pair: Pair<AvroSchema>): Outcome {
  const { reader, writer } = pair;
  const canAbort = ambiguousAliasAborts.canHappen(pair);
  if (reader === writer && !canAbort) return null;
  // Shapes cost more than one check does, so a schema gets them only once it keeps coming back.
  if (++reader.checks > 2) shapeOf(reader.root);
  if (++writer.checks > 2) shapeOf(writer.root);
  return new RegistryCheck(canAbort, reader.isRecursive && writer.isRecursive).compare(reader.root, writer.root);
}

/**
 * Goes in the registry's order, on which the answer for recursive types can depend. The methods that recurse are few
 * and small, so that the longest chain of types fits on the stack.
 */
class RegistryCheck {
  /** For the pairs that have no shapes to be remembered by. */
  private readonly seen = new PairMap<Outcome>();
  private recursiveTries = 0;

  constructor(
    private readonly canAbort: boolean,
    private readonly bothRecursive: boolean,
  ) {}

  compare(reader: AvroType, writer: AvroType): Outcome {
    while (isCollection(reader) && isCollection(writer) && reader.kind === writer.kind) {
      reader = reader.element;
      writer = writer.element;
    }
    let outcome = this.recall(reader, writer);
    if (outcome !== undefined) return outcome;
    if (writer.kind === 'union') outcome = this.compareEveryBranch(reader, writer);
    else if (reader.kind === 'union') outcome = this.tryBranches(reader, writer);
    else if (reader.kind === 'record' && writer.kind === 'record') outcome = this.compareRecords(reader, writer);
    else outcome = compareLeaves(reader, writer);
    return this.remember(reader, writer, outcome);
  }

  private recall(reader: AvroType, writer: AvroType): Outcome | undefined {
    if (reader.shape && writer.shape) {
      return reader.shape === writer.shape && !this.canAbort ? null : remembered.get(reader.shape, writer.shape);
    }
    if (!isNamed(reader) || !isNamed(writer)) return undefined;
    const known = this.seen.get(reader, writer);
    // A pair that is already being compared passes.
    if (known === undefined) this.seen.set(reader, writer, null);
    return known;
  }

  private remember(reader: AvroType, writer: AvroType, outcome: Outcome): Outcome {
    if (reader.shape && writer.shape) remembered.set(reader.shape, writer.shape, outcome);
    else if (outcome && isNamed(reader) && isNamed(writer)) this.seen.set(reader, writer, outcome);
    return outcome;
  }

  private compareEveryBranch(reader: AvroType, { branches }: AvroUnion): Outcome {
    let causes: Mismatch[] | undefined;
    for (let index = 0, branch; (branch = branches[index]); index++) {
      const outcome = reader.kind === 'union' ? this.tryBranches(reader, branch) : this.compare(reader, branch);
      if (outcome) (causes ??= []).push(outcome);
    }
    return causes ? allOf(causes) : null;
  }

  private tryBranches(reader: AvroUnion, writer: AvroType): Outcome {
    let nearest: Outcome = null;
    const triesAll = writer.kind === 'record' && this.strangersMatter(reader, writer);
    const branches = triesAll
      ? triedBranches(reader, writer.name.shortName)
      : candidateBranches(reader, isNamed(writer) ? writer.name.shortName : undefined);
    for (let index = 0, branch; (branch = branches[index]); index++) {
      const isCandidate = mayTake(branch, writer);
      if (!isCandidate && !(triesAll && branch.kind === 'record')) continue;
      const outcome = this.compare(branch, writer);
      if (outcome === null || outcome.aborts) return outcome;
      if (isCandidate) nearest ??= outcome;
    }
    return missingBranch(writer, nearest);
  }

  /** Trying a record of another name must fail, but can abort the check, or settle a pair on a cycle along the way. */
  private strangersMatter(reader: AvroUnion, writer: AvroRecord): boolean {
    if (!this.canAbort && !this.bothRecursive) return false;
    if (shapeOf(writer) !== null) return this.canAbort;
    return (this.recursiveTries += reader.branches.length) <= MAX_RECURSIVE_TRIES;
  }

  private compareRecords(reader: AvroRecord, writer: AvroRecord): Outcome {
    let causes = namesMatch(reader, writer) ? undefined : [nameMismatch(reader, writer)];
    for (let index = 0, field; (field = reader.fields[index]); index++) {
      const found = lookUp(field, writer);
      const outcome = found && 'type' in found ? this.compare(field.type, found.type) : found;
      if (outcome) (causes ??= []).push(inField(field.name, outcome));
    }
    return causes ? allOf(causes) : null;
  }
}

/** The writer's field for one of the reader's, or else the outcome of there not being just one. */
function lookUp(field: AvroField, writer: AvroRecord): AvroField | Outcome {
  let name = field.name;
  if (field.aliases.length > 0) {
    const hits = ambiguousAliasAborts.hits(field, writer);
    if (hits.length > 1) {
      const message = `its name and aliases find more than one writer field: ${listSome(hits)}`;
      return { ...refuse('UNEXPECTED_EXCEPTION', message), aborts: true };
    }
    name = hits[0] ?? name;
  }
  const written = writer.fieldsByName.get(name);
  if (written || anyDefaultWillDo.fillsGap(field)) return written ?? null;
  return refuse(enumDefaultMisreported.codeFor(field), 'the writer lacks this field, and the reader has no default');
}

/** Two types of different kinds, or of one that holds no other types. */
function compareLeaves(reader: AvroType, writer: AvroType): Outcome {
  if (reader.kind !== writer.kind) {
    if (isPromotion(reader.kind, writer.kind)) return null;
    return refuse('TYPE_MISMATCH', `the reader expects ${describeType(reader)}, not ${describeType(writer)}`);
  }
  if (!isNamed(reader) || !isNamed(writer)) return null;
  const causes = namesMatch(reader, writer) ? [] : [nameMismatch(reader, writer)];
  if (reader.kind === 'enum' && writer.kind === 'enum') {
    const missing = unreadableSymbols(reader, writer);
    if (missing.length > 0) causes.push(refuse('MISSING_ENUM_SYMBOLS', `the reader's enum lacks ${listSome(missing)}`));
  } else if (reader.kind === 'fixed' && writer.kind === 'fixed' && reader.size !== writer.size) {
    causes.push(refuse('FIXED_SIZE_MISMATCH', `the reader expects ${reader.size} bytes, not ${writer.size}`));
  }
  return causes.length > 0 ? allOf(causes) : null;
}

function mayTake(branch: AvroType, writer: AvroType): boolean {
  if (branch.kind !== writer.kind) return isPromotion(branch.kind, writer.kind);
  return !isNamed(branch) || !isNamed(writer) || namesMatch(branch, writer);
}

function namesMatch(reader: AvroNamed, writer: AvroNamed): boolean {
  if (reader.name.shortName === writer.name.shortName) return true;
  if (reader.aliases.length === 0 || aliasNeedsNamespace.hidesAlias(reader, writer)) return false;
  return reader.aliases.some(({ fullName }) => fullName === writer.name.fullName);
}

function nameMismatch(reader: AvroNamed, writer: AvroNamed): Mismatch {
  const message = `the reader's ${describeType(reader)} has neither the name nor an alias of ${writer.name.fullName}`;
  return refuse('NAME_MISMATCH', message);
}

function missingBranch(writer: AvroType, nearest: Outcome): Mismatch {
  const message = `no branch of the reader's union takes ${describeType(writer)}`;
  return refuse('MISSING_UNION_BRANCH', message, nearest ? [nearest] : undefined);
}
