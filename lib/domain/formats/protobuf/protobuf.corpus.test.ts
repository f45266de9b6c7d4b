import { expect, test } from 'vitest';
import type { Source } from '@/lib/domain/formats/format';
import { compare } from '@/lib/entry/engine/engine';
import { readCorpusLines } from '@/test/corpus';
import { readHistories } from '@/test/histories';
import { outcomeOf } from '@/test/protobuf-loss';
import { protobuf } from './protobuf';

interface Row {
  id: string;
  reader: Source;
  writer: Source;
  compatible: boolean;
  reasons: string[];
}

const rows = ['pairs/protobuf.jsonl', 'pairs/generated-protobuf.jsonl']
  .flatMap((file) => readCorpusLines<Row>(file))
  .map((row) => ({ ...row, pair: { reader: protobuf.parse(row.reader), writer: protobuf.parse(row.writer) } }));

test("every pair gets the registry's answer, with its codes", () => {
  expect(rows.length).toBeGreaterThan(600);
  for (const { id, pair, compatible, reasons } of rows) {
    const answer = protobuf.registryAnswer(pair);
    const codes = [...new Set(answer.refusals.map(({ code }) => code))].sort();
    expect([protobuf.registryAccepts(pair), answer.compatible, codes], id).toEqual([compatible, compatible, reasons]);
    expect(protobuf.proposalRefusals(pair.reader), id).toEqual([]);
  }
});

const histories = readHistories('PROTOBUF');

test.each(histories)("every cell of $name gets the registry's answer", ({ versions, matrix }) => {
  const schemas = versions.map((source) => protobuf.parse(source));
  const ours = schemas.map((reader) => schemas.map((writer) => +protobuf.registryAccepts({ reader, writer })).join(''));
  expect(ours).toEqual(matrix);
});

test('no pair on which real data broke is both readable and free of findings', () => {
  const broken = new Set(readCorpusLines<{ id: string }>('compatible-but-breaks.jsonl').map(({ id }) => id));
  const cases = rows.filter(({ id }) => broken.has(id));
  const missed = cases.filter(({ reader, writer }) => {
    const { readable, findings } = compare({ format: 'PROTOBUF', before: writer, after: reader });
    return readable.backward && findings.length === 0;
  });
  expect(cases.length).toBeGreaterThan(50);
  expect(missed.map(({ id }) => id)).toEqual([]);
});

test('every counterexample really fails or garbles', () => {
  const outcomes = rows.flatMap(({ id, pair }) =>
    protobuf.breakages(pair).flatMap((breakage) => {
      const example = protobuf.counterexample(pair, breakage);
      return example.found ? { id, outcome: outcomeOf(pair, example.record) } : [];
    }),
  );
  expect(outcomes.length).toBeGreaterThan(300);
  expect(outcomes.filter(({ outcome }) => outcome === 'intact')).toEqual([]);
});

test('a printed schema says the same, and prints the same again', () => {
  const real = histories.flatMap(({ versions }) => versions.slice(-1));
  for (const schema of [...rows.map(({ pair }) => pair.reader), ...real.map((source) => protobuf.parse(source))]) {
    const printed = protobuf.print(schema);
    const again = protobuf.parse({ ...schema.source, schema: printed });
    expect(protobuf.canonicalText(again)).toBe(protobuf.canonicalText(schema));
    expect(protobuf.print(again)).toBe(printed);
  }
});
