import { stringifyJson } from '@/lib/domain/formats/json-text';
import { declaredDefault } from './annotations';
import {
  branchLabel,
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
import { isPromotion, unreadableSymbols } from './matching';
import type { ReaderRule } from './reader-rules';
import type { Resolver } from './resolver';
import { usableDefault } from './usable-default';

export interface Problem {
  rule: ReaderRule;
  /** The reader's field that it concerns, if not the pair of types itself. */
  field?: string;
  /** The writer's branch or symbol that brings it about, where not every value does. */
  branch?: AvroType | undefined;
  symbol?: string | undefined;
  /** Takes the field's path, or words for the root. */
  message(where: string): string;
  /** What the decoder says. */
  error: string;
  garbles?: true;
  /** Set where Java throws as it sets the pair up, whether or not a record comes this way. */
  failsEveryRecord?: boolean;
  missingField?: true;
}

export interface PlacedProblem {
  problem: Problem;
  path: string;
}

/** A pair of types that the decoder goes on to, with the writer's field or branch that leads there. */
export interface Step {
  reader: AvroType;
  writer: AvroType;
  field?: { readerName: string; written: AvroField };
}

export interface Inspection {
  problems: Problem[];
  steps: Step[];
}

/** What a real reader makes of one pair of types, without looking at those beneath them. */
export function inspectPair(resolver: Resolver, reader: AvroType, writer: AvroType): Inspection {
  const found: Inspection = { problems: [], steps: [] };
  if (writer.kind === 'union') {
    writer.branches.forEach((branch, index) => {
      if (reader.kind !== 'union') return found.steps.push({ reader, writer: branch });
      const target = resolver.branchForBranch(reader, writer, branch, index);
      if (target) return found.steps.push({ reader: target, writer: branch });
      return found.problems.push({ ...missingBranch(resolver, reader, branch), branch });
    });
  } else if (reader.kind === 'union') {
    const target = resolver.branchFor(reader, writer);
    if (target) found.steps.push({ reader: target, writer });
    else found.problems.push(missingBranch(resolver, reader, writer));
  } else if (reader.kind !== writer.kind) {
    if (!isPromotion(reader.kind, writer.kind)) found.problems.push(mismatch('avro/type-mismatch', reader, writer));
  } else if (isCollection(reader) && isCollection(writer)) {
    found.steps.push({ reader: reader.element, writer: writer.element });
  } else if (isNamed(reader) && isNamed(writer)) inspectNamed(resolver, reader, writer, found);
  return found;
}

function inspectNamed(resolver: Resolver, reader: AvroNamed, writer: AvroNamed, { problems, steps }: Inspection): void {
  if (!resolver.namesMatch(reader, writer)) {
    problems.push(mismatch('avro/name-mismatch', reader, writer, ', and has no alias for that name'));
  }
  if (reader.kind === 'record' && writer.kind === 'record') {
    const fields = resolver.fieldsOf(writer);
    let hasGivenUp = false;
    for (const field of reader.fields) {
      const written = fields.get(field.name);
      if (written) steps.push({ reader: field.type, writer: written.type, field: { readerName: field.name, written } });
      else {
        // Java gives up on the record at the first gap with no default, and so meets no later default.
        const gap = inspectGap(resolver, reader, writer, field);
        if (gap) problems.push({ ...gap, failsEveryRecord: !gap.garbles && field.hasDefault && !hasGivenUp });
        hasGivenUp ||= !field.hasDefault;
      }
    }
  } else if (reader.kind === 'enum' && writer.kind === 'enum') {
    const missing = unreadableSymbols(reader, writer);
    if (missing.length === 0) return;
    problems.push({
      rule: 'avro/missing-enum-symbol',
      symbol: missing[0],
      message: (where) =>
        `the writer may put ${listSome(missing)} in ${where}, and the reader's enum has no such symbol and no default`,
      error: `No match for ${missing[0]}`,
    });
  } else if (reader.kind === 'fixed' && writer.kind === 'fixed' && reader.size !== writer.size) {
    problems.push({
      ...mismatch('avro/fixed-size-mismatch', reader, writer),
      message: (where) => `the writer puts ${writer.size} bytes in ${where}, and the reader expects ${reader.size}`,
    });
  }
}

/** A field of the reader's for which the decoder finds none of the writer's. */
function inspectGap(resolver: Resolver, reader: AvroRecord, writer: AvroRecord, field: AvroField): Problem | undefined {
  const declared = declaredDefault(field);
  const isFilled = usableDefault(field) !== undefined;
  const error =
    declared === undefined
      ? `${foundExpecting(reader, writer)}, missing required field ${field.name}`
      : defaultError(field);

  // A value that goes to another field which asks for it isn't lost.
  const alias = field.aliases.find((name) => {
    const written = writer.fieldsByName.get(name);
    const taker = written && reader.fieldsByName.get(resolver.names.ofField(writer, written));
    return written && taker?.name !== name && !taker?.aliases.includes(name);
  });
  if (alias !== undefined) {
    const cause =
      resolver.names.ofType(writer).fullName === reader.name.fullName
        ? 'it leads on to another alias'
        : `its record is no longer ${writer.name.fullName} and has no alias for that name`;
    const message = (where: string): string =>
      `the writer has ${where} as ${alias}, and the reader's alias is ignored because ${cause}`;
    const problem = { rule: 'avro/ignored-alias', field: field.name, message, error } as const;
    if (!isFilled) return problem;
    return { ...problem, garbles: true, error: `${field.name} gets its default, and the value of ${alias} is lost` };
  }

  if (isFilled) return undefined;
  const lack = declared === undefined ? 'has no default for it' : `can't use its default, ${stringifyJson(declared)}`;
  const rule = declared === undefined ? 'avro/missing-field-needs-default' : 'avro/unusable-default';
  const message = (where: string): string => `the writer doesn't write ${where}, and the reader ${lack}`;
  return { rule, field: field.name, message, error, missingField: true };
}

export function defaultError(field: AvroField): string {
  return `Invalid default for field ${field.name}: ${stringifyJson(declaredDefault(field) ?? null)}`;
}

function missingBranch(resolver: Resolver, reader: AvroUnion, writer: AvroType): Problem {
  const isElsewhere = isNamed(writer) && resolver.namesakesIn(reader, writer).length > 0;
  const note = isElsewhere ? ', where a type from another namespace needs an alias' : '';
  return mismatch('avro/missing-union-branch', reader, writer, note);
}

function mismatch(rule: ReaderRule, reader: AvroType, writer: AvroType, note = ''): Problem {
  return {
    rule,
    message: (where) =>
      `the writer may put ${describeType(writer)} in ${where}, and the reader expects ${describeType(reader)}${note}`,
    error: foundExpecting(reader, writer),
  };
}

function foundExpecting(reader: AvroType, writer: AvroType): string {
  return `Found ${branchLabel(writer)}, expecting ${branchLabel(reader)}`;
}
