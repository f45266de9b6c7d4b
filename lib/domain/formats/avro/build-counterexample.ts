import type { Breakage, Counterexample, Pair } from '@/lib/domain/formats/format';
import { stringifyJson, type ExactJson } from '@/lib/domain/formats/json-text';
import type { AvroSchema } from './avro-schema';
import type { AvroField, AvroType } from './avro-type';
import { findBreakages, type LocatedBreakage } from './find-breakages';
import { inBranch } from './json-encoding';
import { MAX_SAMPLE_SIZE, sampleValuesOf } from './sample-values';

/** A pair is asked about each of its breakages in turn, so the last one asked about is kept. */
const lastPairs = new WeakMap<AvroSchema, { reader: WeakRef<AvroSchema>; found: Map<string, LocatedBreakage> }>();

/** The smallest record that takes the decoder to the breakage. */
export function buildCounterexample(pair: Pair<AvroSchema>, breakage: Breakage): Counterexample {
  const located = locatedBreakages(pair).get(keyOf(breakage));
  if (!located) return { found: false, why: 'These two schemas have no such breakage.' };
  const samples = sampleValuesOf(pair.writer);

  let size = 0;
  const smallest = (type: AvroType): ExactJson => {
    size += samples.sizeOf(type);
    return size <= MAX_SAMPLE_SIZE ? samples.smallest(type) : null;
  };
  const around = (outer: AvroType, inner: AvroType, value: ExactJson, written?: AvroField): ExactJson => {
    if (outer === inner && !written) return value;
    if (outer.kind === 'union') return inBranch(inner, value);
    if (outer.kind !== 'record') return outer.kind === 'array' ? [value] : { key: value };
    return Object.fromEntries(
      outer.fields.map((field) => [field.name, field === written ? value : smallest(field.type)]),
    );
  };

  const { branch, symbol, error } = located.problem;
  let value = symbol ?? (branch ? inBranch(branch, smallest(branch)) : smallest(located.visit.writer));
  for (let at = located.visit; at.parent; at = at.parent) {
    value = around(at.parent.writer, at.writer, value, at.field?.written);
  }
  if (size <= MAX_SAMPLE_SIZE) return { found: true, record: stringifyJson(value), error };
  const limit = MAX_SAMPLE_SIZE.toLocaleString('en');
  return { found: false, why: `The writer's schema allows no such record of under ${limit} values.` };
}

function locatedBreakages(pair: Pair<AvroSchema>): Map<string, LocatedBreakage> {
  const last = lastPairs.get(pair.writer);
  if (last?.reader.deref() === pair.reader) return last.found;
  const found = new Map(findBreakages(pair).map((located) => [keyOf(located.breakage), located]));
  lastPairs.set(pair.writer, { reader: new WeakRef(pair.reader), found });
  return found;
}

function keyOf({ rule, message }: Breakage): string {
  return `${rule} ${message}`;
}
