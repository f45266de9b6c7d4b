import type { Pair } from '@/lib/domain/formats/format';
import { childPath } from '@/lib/domain/schema/field-path';
import type { AvroSchema } from './avro-schema';
import {
  describeType,
  isCollection,
  type AvroField,
  type AvroRecord,
  type AvroType,
  type AvroUnion,
} from './avro-type';
import { defaultError, type PlacedProblem, type Problem } from './inspect-pair';
import { triedBranches } from './matching';
import { oncePerSchema } from './once-per-schema';
import { PairMap } from './pair-map';
import type { Resolver } from './resolver';
import { usableDefault } from './usable-default';

const unusableDefaultsOf = oncePerSchema(({ named }) => {
  const fields = [...named.values()].flatMap((type) => (type.kind === 'record' ? type.fields : []));
  return new Set(fields.filter((field) => field.hasDefault && !usableDefault(field)));
});

/**
 * To choose a union's branch for a record, Java resolves it against each earlier record too. An unusable default that it
 * meets there fails the whole pair, though no record would ever have gone that way.
 */
export function triedDefaults({ reader, writer }: Pair<AvroSchema>, resolver: Resolver): PlacedProblem[] {
  const unusable = unusableDefaultsOf(reader);
  if (unusable.size === 0) return [];
  const found = new Map<AvroField, PlacedProblem>();
  const seen = new PairMap<true>();
  // Pairs that records really meet go first: `inspectPair` reports their defaults.
  const met = [{ reader: reader.root, writer: writer.root, path: '' }];
  const tried: typeof met = [];

  for (const queue of [met, tried]) {
    for (const { reader: to, writer: from, path } of queue) {
      if (seen.get(to, from)) continue;
      seen.set(to, from, true);
      if (from.kind === 'union') {
        if (to.kind === 'union' && resolver.areTwins(to, from)) continue;
        for (const branch of from.branches) queue.push({ reader: to, writer: branch, path });
      } else if (to.kind === 'union') {
        const chosen = resolver.branchFor(to, from);
        if (chosen) queue.push({ reader: chosen, writer: from, path });
        for (const branch of recordsTried(to, from, resolver)) tried.push({ reader: branch, writer: from, path });
      } else if (isCollection(to) && isCollection(from) && to.kind === from.kind) {
        queue.push({ reader: to.element, writer: from.element, path });
      } else if (to.kind === 'record' && from.kind === 'record') {
        const written = resolver.fieldsOf(from);
        for (const { name, type } of to.fields) {
          const source = written.get(name);
          if (source) queue.push({ reader: type, writer: source.type, path: childPath(path, name) });
        }
        // It stops at the first gap that it can't fill.
        const gap = to.fields.find((field) => !written.has(field.name) && (!field.hasDefault || unusable.has(field)));
        if (queue === tried && gap?.hasDefault && !found.has(gap))
          found.set(gap, { problem: problemOf(gap, from), path });
      }
    }
  }
  return [...found.values()];
}

function recordsTried(reader: AvroUnion, writer: AvroType, resolver: Resolver): AvroRecord[] {
  if (writer.kind !== 'record') return [];
  const { fullName, shortName } = resolver.names.ofType(writer);
  const records = triedBranches(reader, shortName).filter((branch) => branch.kind === 'record');
  const match = records.findIndex(({ name }) => name.fullName === fullName);
  return match === -1 ? records : records.slice(0, match);
}

function problemOf(field: AvroField, writer: AvroRecord): Problem {
  return {
    rule: 'avro/unusable-default',
    field: field.name,
    failsEveryRecord: true,
    message: (where) =>
      `the reader can't use the default of ${where}, and needs it while it looks for the branch that takes the writer's ${describeType(writer)}`,
    error: defaultError(field),
  };
}
