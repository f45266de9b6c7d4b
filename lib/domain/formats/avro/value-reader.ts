import type { Pair } from '@/lib/domain/formats/format';
import { ownMember, type ExactJson } from '@/lib/domain/formats/json-text';
import type { AvroSchema } from './avro-schema';
import type { AvroType } from './avro-type';
import { findBreakages } from './find-breakages';
import { inspectPair, type Inspection } from './inspect-pair';
import { fromFloat, inBranch, membersOf, outOfBranch, toFloat } from './json-encoding';
import { PairMap } from './pair-map';
import { Resolver } from './resolver';
import { usableDefault } from './usable-default';

/**
 * Turns a writer's value into the reader's, and throws where Java's decoder would. avsc's own resolver can't stand in:
 * it refuses a whole pair for one bad branch or symbol, and treats aliases and unions differently.
 */
export class ValueReader {
  private readonly resolver: Resolver;
  private readonly inspected = new PairMap<Inspection>();

  /** Throws where Java can't even set the pair up. */
  constructor(private readonly pair: Pair<AvroSchema>) {
    this.resolver = new Resolver(pair);
    const fatal = findBreakages(pair).find(({ problem }) => problem.failsEveryRecord);
    if (fatal) throw new Error(fatal.problem.error);
  }

  read(value: ExactJson, reader = this.pair.reader.root, writer = this.pair.writer.root): ExactJson {
    const { problems, steps } =
      this.inspected.get(reader, writer) ??
      this.inspected.set(reader, writer, inspectPair(this.resolver, reader, writer));
    const held = writer.kind === 'union' ? outOfBranch(writer, value) : undefined;
    const problem = problems.find(
      ({ garbles, symbol, branch }) => !garbles && symbol === undefined && branch === held?.branch,
    );
    if (problem) throw new Error(problem.error);

    if (held || reader.kind === 'union') {
      const step = steps.find((candidate) => !held || candidate.writer === held.branch);
      if (!step) throw new Error('The union has no such branch');
      const inner = this.read(held ? held.value : value, step.reader, step.writer);
      return reader.kind === 'union' ? inBranch(step.reader, inner) : inner;
    }
    const [step] = steps;
    const members = membersOf(value);
    const readElement = (item: ExactJson = null): ExactJson => this.read(item, step?.reader, step?.writer);
    switch (reader.kind) {
      case 'record': {
        const read = new Map<string, ExactJson>();
        for (const { field, ...types } of steps) {
          const member = field && ownMember(members, field.written.name);
          if (field) read.set(field.readerName, this.read(member ?? null, types.reader, types.writer));
        }
        return Object.fromEntries(
          reader.fields.map((field) => [
            field.name,
            read.has(field.name) ? read.get(field.name) : usableDefault(field)?.value,
          ]),
        );
      }
      case 'array':
        return Array.isArray(value) ? value.map(readElement) : [];
      case 'map':
        return Object.fromEntries(Object.entries(members).map(([key, item]) => [key, readElement(item)]));
      case 'enum': {
        const symbol = typeof value === 'string' ? value : '';
        const read = reader.symbolSet.has(symbol) ? symbol : reader.fallback;
        if (read === undefined) throw new Error(`No match for ${symbol}`);
        return read;
      }
      default:
        return reader.kind === writer.kind ? value : promote(value, reader);
    }
  }
}

function promote(value: ExactJson, { kind }: AvroType): ExactJson {
  if (kind === 'float' || kind === 'double') {
    const number = toFloat(value) ?? NaN;
    return fromFloat(kind === 'float' ? Math.fround(number) : number);
  }
  if (typeof value !== 'string') return value;
  return kind === 'string' ? Buffer.from(value, 'latin1').toString() : Buffer.from(value).toString('latin1');
}
