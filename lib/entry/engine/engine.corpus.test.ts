import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { corpusPath, readCorpusLines } from '@/test/corpus';
import { compare } from './engine';

const pairs = readdirSync(corpusPath('pairs'))
  .filter((file) => file.endsWith('.jsonl'))
  .flatMap((file) => readCorpusLines(`pairs/${file}`));
const comparePair = ({ format, reader, writer }) => compare({ format, before: writer, after: reader });

test.each(['AVRO', 'PROTOBUF', 'JSON'])(
  'no %s pair that breaks real data is readable and free of findings',
  (format) => {
    const breaking = new Set(readCorpusLines('compatible-but-breaks.jsonl').map(({ id }) => id));
    const tried = pairs.filter((pair) => pair.format === format && breaking.has(pair.id));
    const missed = tried.filter((pair) => {
      const { readable, signoff } = comparePair(pair);
      return readable.backward && !signoff;
    });
    expect(tried.length).toBeGreaterThan(0);
    expect(missed.map(({ id }) => id)).toEqual([]);
  },
);

test.each(['AVRO', 'PROTOBUF', 'JSON'])('every %s pair gives plain data, and a change wherever it breaks', (format) => {
  const unexplained = [];
  for (const pair of pairs.filter((each) => each.format === format)) {
    const result = comparePair(pair);
    expect(JSON.parse(JSON.stringify(result)), pair.id).toStrictEqual(result);
    if (!result.readable.backward && result.changes.length === 0) unexplained.push(pair.id);
  }
  expect(unexplained).toEqual([]);
});

test.each(readCorpusLines('reports.jsonl'))('the public report $id', ({ format, before, after, subject, ...known }) => {
  const { backward, forward, signoff } = known;
  expect(compare({ format, before, after, subject })).toMatchObject({
    backward,
    forward,
    ...(signoff !== null && { signoff }),
  });
});
