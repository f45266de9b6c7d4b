import type { ExactJson } from '@/lib/domain/formats/json-text';
import type { AvroSchema } from './avro-schema';
import type { AvroType, AvroUnion } from './avro-type';
import { inBranch } from './json-encoding';
import { oncePerSchema } from './once-per-schema';

/** In values, with each byte of a fixed as one. Shared types can make the smallest record astronomically large. */
export const MAX_SAMPLE_SIZE = 100_000;

export const sampleValuesOf: (schema: AvroSchema) => SampleValues = oncePerSchema((schema) => new SampleValues(schema));

/** The smallest values of a schema's types. */
class SampleValues {
  private readonly recordSizes = new Map<AvroType, number>();

  constructor(schema: AvroSchema) {
    // A record is mostly defined before those inside it, so that going backwards settles nearly all in one round.
    const records = [...schema.named.values()].filter((type) => type.kind === 'record').reverse();
    for (let changed = true; changed; records.reverse()) {
      changed = false;
      for (const record of records) {
        const size = record.fields.reduce((sum, field) => sum + this.sizeOf(field.type), 1);
        if (size > MAX_SAMPLE_SIZE || size >= this.sizeOf(record)) continue;
        this.recordSizes.set(record, size);
        changed = true;
      }
    }
  }

  /** Infinite where the type has no value, or only ones that are too large. */
  sizeOf(type: AvroType): number {
    switch (type.kind) {
      case 'record':
        return this.recordSizes.get(type) ?? Infinity;
      case 'union':
        return type.branches.reduce((least, branch) => Math.min(least, this.sizeOf(branch)), Infinity);
      case 'enum':
        return type.symbols.length > 0 ? 1 : Infinity;
      case 'fixed':
        return type.size < MAX_SAMPLE_SIZE ? type.size + 1 : Infinity;
      default:
        return type.kind === 'null' ? 0 : 1;
    }
  }

  /** For a type whose size is finite. */
  smallest(type: AvroType): ExactJson {
    switch (type.kind) {
      case 'record':
        return Object.fromEntries(type.fields.map((field) => [field.name, this.smallest(field.type)]));
      case 'union': {
        const branch = this.smallestBranch(type);
        return branch ? inBranch(branch, this.smallest(branch)) : null;
      }
      case 'enum':
        return type.symbols[0] ?? null;
      case 'fixed':
        return 'a'.repeat(type.size);
      case 'array':
        return [];
      case 'map':
        return {};
      case 'null':
        return null;
      case 'boolean':
        return true;
      case 'string':
      case 'bytes':
        return 'a';
      default:
        return 1;
    }
  }

  smallestBranch(union: AvroUnion): AvroType | undefined {
    const least = this.sizeOf(union);
    return union.branches.find((branch) => this.sizeOf(branch) === least);
  }
}
