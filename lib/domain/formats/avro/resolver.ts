import type { Pair } from '@/lib/domain/formats/format';
import type { AvroSchema } from './avro-schema';
import {
  childrenOf,
  isNamed,
  type AvroField,
  type AvroNamed,
  type AvroRecord,
  type AvroType,
  type AvroUnion,
} from './avro-type';
import { candidateBranches, isPromotion } from './matching';
import { PairMap } from './pair-map';
import { writerNamesFor, type WriterNames } from './writer-names';

/** Which part of the reader's schema gets which part of the writer's, as Apache Avro 1.12's Java decoder settles it. */
export class Resolver {
  readonly names: WriterNames;
  private readonly renamedFields = new Map<AvroRecord, ReadonlyMap<string, AvroField>>();
  private readonly twins = new PairMap<boolean>();
  private readonly hopeless = new PairMap<boolean>();

  constructor(pair: Pair<AvroSchema>) {
    this.names = writerNamesFor(pair);
  }

  /** A writer's fields, by the names that the reader's aliases give them. */
  fieldsOf(writer: AvroRecord): ReadonlyMap<string, AvroField> {
    if (!this.names.changesAny) return writer.fieldsByName;
    const fields =
      this.renamedFields.get(writer) ??
      new Map(writer.fields.map((field) => [this.names.ofField(writer, field), field]));
    this.renamedFields.set(writer, fields);
    return fields;
  }

  namesMatch(reader: AvroNamed, writer: AvroNamed): boolean {
    return reader.name.shortName === this.names.ofType(writer).shortName;
  }

  /** The branch of a reader's union that takes one of a writer's. Between twin unions, it is the one in its place. */
  branchForBranch(reader: AvroUnion, writer: AvroUnion, branch: AvroType, index: number): AvroType | undefined {
    const chosen = this.branchFor(reader, branch);
    const opposite = reader.branches[index];
    return opposite && opposite !== chosen && this.areTwins(reader, writer) ? opposite : chosen;
  }

  /** The branch of a reader's union that takes a type which is no union. */
  branchFor(reader: AvroUnion, writer: AvroType): AvroType | undefined {
    if (!isNamed(writer)) {
      const branches = candidateBranches(reader, undefined);
      return (
        branches.find(({ kind }) => kind === writer.kind) ?? branches.find(({ kind }) => isPromotion(kind, writer.kind))
      );
    }
    const namesakes = this.namesakesIn(reader, writer);
    const exact = namesakes.find(({ name }) => name.fullName === this.names.ofType(writer).fullName);
    // Only a record is found in another namespace.
    if (exact || writer.kind !== 'record') return exact;
    return namesakes.length > 1
      ? (namesakes.findLast((branch) => !this.isHopeless(branch, writer)) ?? namesakes[0])
      : namesakes[0];
  }

  namesakesIn(reader: AvroUnion, writer: AvroNamed): AvroNamed[] {
    const { shortName } = this.names.ofType(writer);
    return candidateBranches(reader, shortName).filter(
      (branch): branch is AvroNamed =>
        isNamed(branch) && branch.kind === writer.kind && branch.name.shortName === shortName,
    );
  }

  /** The shallow test by which Java chooses between records: a field that is missing, or that nothing could read. */
  private isHopeless(reader: AvroType, writer: AvroType, isNested = false): boolean {
    if (writer.kind === 'union') return false;
    if (reader.kind === 'union') return this.branchFor(reader, writer) === undefined;
    if (reader.kind !== writer.kind) return !isPromotion(reader.kind, writer.kind);
    if (reader.kind === 'fixed' && writer.kind === 'fixed' && reader.size !== writer.size) return true;
    if (reader.kind !== 'record' || writer.kind !== 'record') {
      return isNamed(reader) && isNamed(writer) && !this.namesMatch(reader, writer);
    }
    const written = this.fieldsOf(writer);
    const lacksField = reader.fields.some((field) => !field.hasDefault && !written.has(field.name));
    if (lacksField || isNested) return lacksField;
    const known = this.hopeless.get(reader, writer);
    if (known !== undefined) return known;
    this.hopeless.set(reader, writer, false);
    const hasBadField = reader.fields.some((field) => {
      const source = written.get(field.name);
      return source !== undefined && this.isHopeless(field.type, source.type, true);
    });
    return this.hopeless.set(reader, writer, hasBadField);
  }

  /** Whether two types have one layout and the same short names throughout. */
  areTwins(reader: AvroType, writer: AvroType): boolean {
    const known = this.twins.get(reader, writer);
    if (known !== undefined) return known;
    const seen = new PairMap<true>();
    const queue: Pair<AvroType>[] = [{ reader, writer }];
    for (const pair of queue) {
      if (seen.get(pair.reader, pair.writer) ?? this.twins.get(pair.reader, pair.writer)) continue;
      seen.set(pair.reader, pair.writer, true);
      if (!this.lookAlike(pair.reader, pair.writer)) return this.twins.set(reader, writer, false);
      const written = childrenOf(pair.writer);
      childrenOf(pair.reader).forEach((child, index) => queue.push({ reader: child, writer: written[index] ?? child }));
    }
    for (const pair of queue) this.twins.set(pair.reader, pair.writer, true);
    return true;
  }

  private lookAlike(reader: AvroType, writer: AvroType): boolean {
    if (reader.kind !== writer.kind || (isNamed(reader) && isNamed(writer) && !this.namesMatch(reader, writer))) {
      return false;
    }
    const layout = (type: AvroType, fieldName: (record: AvroRecord, field: AvroField) => string): unknown => {
      if (type.kind === 'record') return type.fields.map((field) => fieldName(type, field));
      if (type.kind === 'enum') return type.symbols;
      return type.kind === 'fixed' ? type.size : childrenOf(type).length;
    };
    const written = layout(writer, (record, field) => this.names.ofField(record, field));
    return JSON.stringify(layout(reader, (_, field) => field.name)) === JSON.stringify(written);
  }
}
