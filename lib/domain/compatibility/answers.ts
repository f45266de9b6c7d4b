import type {
  Breakage,
  Counterexample,
  Pair,
  RegistryAnswer,
  RuleDescription,
  Schema,
} from '@/lib/domain/formats/format';
import { FORMAT_WORDS } from '@/lib/domain/formats/format-words';
import { formats } from '@/lib/domain/formats/formats';

export const formatChanged: RuleDescription = {
  id: 'format-changed',
  purpose: 'A reader of one format cannot decode records of another.',
};

/** What happens to a real reader. None means readable. */
export const breakagesOf: (pair: Pair) => readonly Breakage[] = remembered((pair) =>
  pair.reader.format === pair.writer.format
    ? formats[pair.reader.format].breakages(pair)
    : [{ rule: formatChanged.id, path: '', message: formatsDiffer(pair), effect: 'fails' }],
);

/** What Confluent Schema Registry would say. */
export const registryAnswerOf: (pair: Pair) => RegistryAnswer = remembered((pair) =>
  pair.reader.format === pair.writer.format
    ? formats[pair.reader.format].registryAnswer(pair)
    : { compatible: false, refusals: [{ code: 'SCHEMA_TYPE_CHANGED', path: '', message: formatsDiffer(pair) }] },
);

/** `registryAnswerOf(pair).compatible`, without the cost of explaining it. */
export function registryAccepts(pair: Pair): boolean {
  return pair.reader.format === pair.writer.format && formats[pair.reader.format].registryAccepts(pair);
}

/** `breakagesOf(pair).length === 0`, with nothing kept. */
export function isReadable(pair: Pair): boolean {
  if (pair.reader.format !== pair.writer.format) return false;
  const format = formats[pair.reader.format];
  return format.readable?.(pair) ?? format.breakages(pair).length === 0;
}

export function counterexampleOf(pair: Pair, breakage: Breakage): Counterexample {
  return pair.reader.format === pair.writer.format
    ? formats[pair.reader.format].counterexample(pair, breakage)
    : { found: false, why: 'No one record shows it: the reader can decode none of them.' };
}

function formatsDiffer({ reader, writer }: Pair): string {
  return `the reader expects ${FORMAT_WORDS[reader.format]}, and the writer writes ${FORMAT_WORDS[writer.format]}`;
}

/** Results live as long as both schemas do. */
function remembered<Result>(answer: (pair: Pair) => Result): (pair: Pair) => Result {
  const byReader = new WeakMap<Schema, WeakMap<Schema, Result>>();
  return ({ reader, writer }) => {
    const byWriter = byReader.get(reader) ?? new WeakMap<Schema, Result>();
    const result = byWriter.get(writer) ?? answer({ reader, writer });
    byReader.set(reader, byWriter.set(writer, result));
    return result;
  };
}
