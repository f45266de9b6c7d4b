import type { Pair, Refusal, RegistryAnswer } from '@/lib/domain/formats/format';
import { childPath } from '@/lib/domain/schema/field-path';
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
import { candidateBranches, isPromotion, unreadableSymbols } from './matching';
import { PairMap } from './pair-map';
import { aliasNeedsNamespace, ambiguousAliasAborts, anyDefaultWillDo, enumDefaultMisreported } from './registry-quirks';
import { ShapeMemo, shapeOf } from './shapes';

/** Why a pair of types fails, as a tree. It holds no type, so that remembering it keeps no schema alive. */
interface Mismatch {
  reason?: { code: string; message: string };
  /** The reader's field that it is in. */
  field?: string;
  causes: readonly Mismatch[];
  /** Set where the registry gives up on the whole check. */
  aborts: boolean;
}
/** Null is a pass. */
type Outcome = Mismatch | null;

const remembered = new ShapeMemo<Outcome>();

export function registryAccepts(pair: Pair<AvroSchema>): boolean {
  return check(pair) === null;
}

export function registryAnswer(pair: Pair<AvroSchema>): RegistryAnswer {
  const outcome = check(pair);
  const refusals: Refusal[] = [];
  const seen = new Set<Mismatch>();
  const queue = outcome ? [{ mismatch: outcome, parent: '' }] : [];
  for (const { mismatch, parent } of queue) {
    if (mismatch.aborts !== outcome?.aborts || seen.has(mismatch)) continue;
    seen.add(mismatch);
    const path = mismatch.field === undefined ? parent : childPath(parent, mismatch.field);
    const { reason } = mismatch;
    if (reason) refusals.push({ code: reason.code, path, message: `${path || 'the root'}: ${reason.message}` });
    for (const cause of mismatch.causes) queue.push({ mismatch: cause, parent: path });
  }
  return { compatible: outcome === null, refusals };
}

function check(pair: Pair<AvroSchema>): Outcome {
  const { reader, writer } = pair;
  if (reader === writer && !ambiguousAliasAborts.canHappen(pair)) return null;
  // Shapes cost more than one check does, so a schema gets them only once it keeps coming back.
  if (++reader.checks > 2) shapeOf(reader.root);
  if (++writer.checks > 2) shapeOf(writer.root);
  return new RegistryCheck(pair).compare(reader.root, writer.root);
}

/** Goes in the registry's order, on which the answer for recursive types can depend. */
class RegistryCheck {
  private namedPairs: PairMap<Outcome> | undefined;
  private canAbort: boolean | undefined;

  constructor(private readonly schemas: Pair<AvroSchema>) {}

  compare(reader: AvroType, writer: AvroType): Outcome {
    const readerShape = 'shape' in reader && reader.shape;
    const writerShape = 'shape' in writer && writer.shape;
    if (!readerShape || !writerShape) return this.compareAfresh(reader, writer);
    const known = remembered.get(readerShape, writerShape);
    return known === undefined ? remembered.set(readerShape, writerShape, this.compareAfresh(reader, writer)) : known;
  }

  private compareAfresh(reader: AvroType, writer: AvroType): Outcome {
    if (writer.kind === 'union') {
      let causes: Mismatch[] | undefined;
      for (const branch of writer.branches) {
        const outcome = reader.kind === 'union' ? this.tryBranches(reader, branch) : this.compare(reader, branch);
        if (outcome) (causes ??= []).push(outcome);
      }
      return causes ? allOf(causes) : null;
    }
    if (reader.kind === 'union') return this.tryBranches(reader, writer);
    if (reader.kind !== writer.kind) {
      if (isPromotion(reader.kind, writer.kind)) return null;
      return refuse('TYPE_MISMATCH', `the reader expects ${describeType(reader)}, not ${describeType(writer)}`);
    }
    if (isCollection(reader) && isCollection(writer)) return this.compare(reader.element, writer.element);
    if (!isNamed(reader) || !isNamed(writer)) return null;
    if (reader.shape && writer.shape) return this.compareNamed(reader, writer);

    this.namedPairs ??= new PairMap();
    const known = this.namedPairs.get(reader, writer);
    if (known !== undefined) return known;
    // A pair that is already being compared passes.
    this.namedPairs.set(reader, writer, null);
    return this.namedPairs.set(reader, writer, this.compareNamed(reader, writer));
  }

  private tryBranches(reader: AvroUnion, writer: AvroType): Outcome {
    let nearest: Outcome = null;
    for (const branch of candidateBranches(reader, isNamed(writer) ? writer.name.shortName : undefined)) {
      if (branch.kind !== writer.kind && !isPromotion(branch.kind, writer.kind)) continue;
      const isNamesake = !isNamed(branch) || !isNamed(writer) || namesMatch(branch, writer);
      if (!isNamesake && !this.hasSideEffects(branch, writer)) continue;
      const outcome = this.compare(branch, writer);
      if (outcome === null || outcome.aborts) return outcome;
      if (isNamesake) nearest ??= outcome;
    }
    const why = nearest ? ` (${firstReason(nearest)})` : '';
    return refuse('MISSING_UNION_BRANCH', `no branch of the reader's union takes ${describeType(writer)}${why}`);
  }

  /** Trying a record of another name must fail, but can abort the check, or settle a pair on a cycle along the way. */
  private hasSideEffects(branch: AvroType, writer: AvroType): boolean {
    if (branch.kind !== 'record') return false;
    if ((this.canAbort ??= ambiguousAliasAborts.canHappen(this.schemas))) return true;
    const { reader: readerSchema, writer: writerSchema } = this.schemas;
    return readerSchema.isRecursive && writerSchema.isRecursive && !shapeOf(branch) && !shapeOf(writer);
  }

  private compareNamed(reader: AvroNamed, writer: AvroNamed): Outcome {
    const causes: Mismatch[] = [];
    if (!namesMatch(reader, writer)) {
      const message = `the reader's ${describeType(reader)} has neither the name nor an alias of ${writer.name.fullName}`;
      causes.push(refuse('NAME_MISMATCH', message));
    }
    if (reader.kind === 'record' && writer.kind === 'record') {
      for (const field of reader.fields) {
        const outcome = this.compareField(field, writer);
        if (outcome) causes.push({ field: field.name, causes: [outcome], aborts: outcome.aborts });
      }
    } else if (reader.kind === 'enum' && writer.kind === 'enum') {
      const missing = unreadableSymbols(reader, writer);
      if (missing.length > 0)
        causes.push(refuse('MISSING_ENUM_SYMBOLS', `the reader's enum lacks ${listSome(missing)}`));
    } else if (reader.kind === 'fixed' && writer.kind === 'fixed' && reader.size !== writer.size) {
      causes.push(refuse('FIXED_SIZE_MISMATCH', `the reader expects ${reader.size} bytes, not ${writer.size}`));
    }
    return causes.length > 0 ? allOf(causes) : null;
  }

  private compareField(field: AvroField, writer: AvroRecord): Outcome {
    let written = writer.fieldsByName.get(field.name);
    if (field.aliases.length > 0) {
      const hits = ambiguousAliasAborts.hits(field, writer);
      if (hits.length > 1) {
        const message = `its name and aliases find more than one writer field: ${listSome(hits.map(({ name }) => name))}`;
        return { ...refuse('UNEXPECTED_EXCEPTION', message), aborts: true };
      }
      written = hits[0];
    }
    if (written) return this.compare(field.type, written.type);
    if (anyDefaultWillDo.fillsGap(field)) return null;
    return refuse(enumDefaultMisreported.codeFor(field), 'the writer lacks this field, and the reader has no default');
  }
}

function namesMatch(reader: AvroNamed, writer: AvroNamed): boolean {
  if (reader.name.shortName === writer.name.shortName) return true;
  if (reader.aliases.length === 0 || aliasNeedsNamespace.hidesAlias(reader, writer)) return false;
  return reader.aliases.some(({ fullName }) => fullName === writer.name.fullName);
}

function refuse(code: string, message: string): Mismatch {
  return { reason: { code, message }, causes: [], aborts: false };
}

function allOf(causes: readonly Mismatch[]): Mismatch {
  return { causes, aborts: causes.some(({ aborts }) => aborts) };
}

function firstReason(mismatch: Mismatch): string {
  let path = '';
  for (let at: Mismatch | undefined = mismatch; at; at = at.causes[0]) {
    if (at.field !== undefined) path = childPath(path, at.field);
    if (at.reason) return path === '' ? at.reason.message : `${path}: ${at.reason.message}`;
  }
  return path;
}
