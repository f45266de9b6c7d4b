import avsc from 'avsc';
import { LosslessNumber } from 'lossless-json';
import { Failure } from '@/lib/domain/failure';
import { ownMember, stringifyJson, type ExactJson } from '@/lib/domain/formats/json-text';
import { childPath } from '@/lib/domain/schema/field-path';
import { describeType, isNamed, type AvroType } from './avro-type';
import { fromFloat, fromLong, inBranch, membersOf, outOfBranch, toFloat } from './json-encoding';

/** An item of a list takes a byte at least, unless it is null or an empty record. */
const MAX_BYTELESS_ITEMS = 1000;

interface Entry {
  key?: string;
  value: unknown;
}

const exactLong = avsc.types.LongType.__with({
  fromBuffer: (bytes: Buffer) => bytes.readBigInt64LE(),
  toBuffer(value: bigint) {
    const bytes = Buffer.alloc(8);
    bytes.writeBigInt64LE(value);
    return bytes;
  },
  fromJSON: BigInt,
  toJSON: String,
  isValid: (value: unknown) => typeof value === 'bigint',
  compare: (a: bigint, b: bigint) => Number(a > b) - Number(a < b),
});

/**
 * Turns one schema's values into bytes and back, with avsc. avsc refuses many names and defaults that registries hold,
 * and makes JavaScript identifiers and keys of the rest, so it gets a schema with the same bytes and none of the words:
 * types, fields and symbols are numbered, and a map is a list of entries.
 */
export class WireFormat {
  private readonly type: avsc.Type;
  private readonly names = new Map<AvroType, string>();
  private entriesLeft = 0;

  constructor(private readonly root: AvroType) {
    // avsc believes a list's length, and a few bytes of a corrupt record can claim billions.
    const countEntry = (): void => {
      if (--this.entriesLeft < 0) throw new Error('The record claims more items than its bytes can hold');
    };
    class Counted extends avsc.types.LogicalType {
      protected override _fromValue(entry: unknown): unknown {
        countEntry();
        return entry;
      }
      protected override _toValue(entry: unknown): unknown {
        return entry;
      }
    }
    this.type = avsc.Type.forSchema(this.numbered(root) as avsc.Schema, {
      wrapUnions: true,
      registry: { long: exactLong },
      logicalTypes: { counted: Counted },
      assertLogicalTypes: true,
    });
  }

  encode(value: ExactJson): Uint8Array {
    return this.type.toBuffer(this.toAvsc(this.root, value, ''));
  }

  /** Like Java, it leaves alone whatever follows the record. */
  decode(bytes: Uint8Array): ExactJson {
    this.entriesLeft = bytes.length + MAX_BYTELESS_ITEMS;
    const decoded: { value: unknown; offset: number } = this.type.decode(Buffer.from(bytes));
    if (decoded.offset < 0) throw new Error('The bytes end before the record does');
    return this.fromAvsc(this.root, decoded.value);
  }

  private numbered(type: AvroType): unknown {
    // avsc refuses an empty union or enum. Neither has a value, so what stands in is never written.
    if (type.kind === 'union') return type.branches.length > 0 ? type.branches.map((b) => this.numbered(b)) : ['null'];
    if (!isNamed(type) && type.kind !== 'array' && type.kind !== 'map') return type.kind;
    const known = this.names.get(type);
    if (known !== undefined) return known;
    const name = `T${this.names.size}`;
    this.names.set(type, name);
    const record = (id: string, fields: unknown[]): object => ({ type: 'record', name: id, fields });
    switch (type.kind) {
      case 'record':
        return record(
          name,
          type.fields.map((field, index) => ({ name: `f${index}`, type: this.numbered(field.type) })),
        );
      case 'enum':
        return {
          type: 'enum',
          name,
          symbols: Array.from({ length: type.symbols.length || 1 }, (_, index) => `S${index}`),
        };
      case 'fixed':
        return { type: 'fixed', name, size: type.size };
      default: {
        const key = type.kind === 'map' ? [{ name: 'key', type: 'string' }] : [];
        const entry = record(`${name}Entry`, [...key, { name: 'value', type: this.numbered(type.element) }]);
        return record(name, [
          { name: 'entries', type: { type: 'array', items: { ...entry, logicalType: 'counted' } } },
        ]);
      }
    }
  }

  private toAvsc(type: AvroType, value: ExactJson | undefined, path: string): unknown {
    const converted = value === undefined ? undefined : this.convert(type, value, path);
    if (converted !== undefined) return converted;
    const found = value === undefined ? 'missing' : stringifyJson(value).slice(0, 80);
    throw new Failure('bad-input', `${path || 'The record'} is ${found}, and its type is ${describeType(type)}.`);
  }

  /** Undefined for a value that is not of the type. */
  private convert(type: AvroType, value: ExactJson, path: string): unknown {
    const members = membersOf(value);
    switch (type.kind) {
      case 'null':
        return value === null ? null : undefined;
      case 'boolean':
      case 'string':
        return typeof value === type.kind ? value : undefined;
      case 'int':
        return typeof value === 'number' && (value | 0) === value ? value : undefined;
      case 'long': {
        const digits = typeof value === 'number' || value instanceof LosslessNumber ? String(value) : '';
        return /^-?\d+$/.test(digits) && BigInt.asIntN(64, BigInt(digits)) === BigInt(digits)
          ? BigInt(digits)
          : undefined;
      }
      case 'float':
      case 'double':
        return toFloat(value);
      case 'bytes':
      case 'fixed': {
        const isBytes = typeof value === 'string' && !/[\u0100-\uFFFF]/.test(value);
        return isBytes && (type.kind !== 'fixed' || value.length === type.size)
          ? Buffer.from(value, 'latin1')
          : undefined;
      }
      case 'enum':
        return typeof value === 'string' && type.symbolSet.has(value) ? `S${type.symbols.indexOf(value)}` : undefined;
      case 'union': {
        const held = outOfBranch(type, value);
        if (!held || held.branch.kind === 'null') return held && null;
        return { [this.names.get(held.branch) ?? held.branch.kind]: this.toAvsc(held.branch, held.value, path) };
      }
      case 'array':
        if (!Array.isArray(value)) return undefined;
        return { entries: value.map((item): Entry => ({ value: this.toAvsc(type.element, item, path) })) };
      case 'map':
        if (members !== value) return undefined;
        return {
          entries: Object.entries(members).map(([key, item]) => ({
            key,
            value: this.toAvsc(type.element, item, path),
          })),
        };
      case 'record':
        if (members !== value) return undefined;
        return Object.fromEntries(
          type.fields.map(({ name, type: fieldType }, index) => [
            `f${index}`,
            this.toAvsc(fieldType, ownMember(members, name), childPath(path, name)),
          ]),
        );
    }
  }

  private fromAvsc(type: AvroType, value: unknown): ExactJson {
    const members = value as Record<string, unknown>;
    switch (type.kind) {
      case 'long':
        return fromLong(value as bigint);
      case 'float':
      case 'double':
        return fromFloat(value as number);
      case 'bytes':
      case 'fixed':
        return (value as Buffer).toString('latin1');
      case 'enum':
        return type.symbols[Number((value as string).slice(1))] ?? null;
      case 'union': {
        const [label, inner] = Object.entries(members ?? {})[0] ?? [];
        const branch = type.branches.find((candidate) => (this.names.get(candidate) ?? candidate.kind) === label);
        return branch ? inBranch(branch, this.fromAvsc(branch, inner)) : null;
      }
      case 'array':
        return (members.entries as Entry[]).map((entry) => this.fromAvsc(type.element, entry.value));
      case 'map':
        return Object.fromEntries(
          (members.entries as Entry[]).map((entry) => [entry.key ?? '', this.fromAvsc(type.element, entry.value)]),
        );
      case 'record':
        return Object.fromEntries(
          type.fields.map((field, index) => [field.name, this.fromAvsc(field.type, members[`f${index}`])]),
        );
      default:
        return value as ExactJson;
    }
  }
}
