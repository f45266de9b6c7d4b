import { describe, expect, test } from 'vitest';
import type { Source } from '@/lib/domain/formats/format';
import { readCorpusLines } from '@/test/corpus';
import { readHistories } from '@/test/histories';
import { avro } from './avro';
import { avroCodec } from './avro-codec';

interface CorpusPair {
  id: string;
  reader: Source;
  writer: Source;
  compatible: boolean;
  reasons: string[];
}

const pairs = ['avro', 'generated-avro'].flatMap((name) => readCorpusLines<CorpusPair>(`pairs/${name}.jsonl`));
const parsePair = ({ reader, writer }: CorpusPair) => ({ reader: avro.parse(reader), writer: avro.parse(writer) });
const idsWhere = (isWrong: (pair: CorpusPair) => boolean) => pairs.filter(isWrong).map(({ id }) => id);

describe('pairs', () => {
  test("get the registry's answer and its codes, however often they are asked", () => {
    expect(pairs.length).toBeGreaterThan(800);
    for (const pair of pairs) {
      const parsed = parsePair(pair);
      for (let round = 0; round < 4; round++) {
        const { compatible, refusals } = avro.registryAnswer(parsed);
        const reasons = [...new Set(refusals.map(({ code }) => code))].sort();
        expect({ compatible, reasons }, pair.id).toEqual({ compatible: pair.compatible, reasons: pair.reasons });
      }
    }
  });

  test('that pass, yet break real data, have a breakage', () => {
    const breaking = new Set(readCorpusLines<{ id: string }>('compatible-but-breaks.jsonl').map(({ id }) => id));
    expect(idsWhere(({ id }) => breaking.has(id)).length).toBeGreaterThan(0);
    expect(idsWhere((pair) => breaking.has(pair.id) && avro.breakages(parsePair(pair)).length === 0)).toEqual([]);
  });

  test('that have a breakage come with a record on which the reader fails', () => {
    for (const pair of pairs) {
      const parsed = parsePair(pair);
      for (const breakage of avro.breakages(parsed).filter(({ effect }) => effect === 'fails')) {
        const example = avro.counterexample(parsed, breakage);
        if (!example.found) continue;
        const bytes = avroCodec.encode(parsed.writer, example.record);
        expect(() => avroCodec.decode(parsed, bytes), pair.id).toThrow();
      }
    }
  });

  test('hold twelve generated ones with a default that a proposal may not have', () => {
    const hasInvalidDefault = (pair: CorpusPair) =>
      Object.values(parsePair(pair)).some((schema) =>
        avro.proposalRefusals(schema).some(({ code }) => code === 'INVALID_DEFAULT'),
      );
    expect(idsWhere((pair) => pair.id.startsWith('generated') && hasInvalidDefault(pair))).toHaveLength(12);
  });

  test('print as text that says the same, and prints the same', () => {
    for (const { id, reader } of pairs) {
      const schema = avro.parse(reader);
      const again = avro.parse({ ...reader, schema: avro.print(schema) });
      expect([avro.canonicalText(again), avro.print(again)], id).toEqual([
        avro.canonicalText(schema),
        avro.print(schema),
      ]);
    }
  });
});

test.each(readHistories('AVRO'))("every cell of $name is the registry's", ({ versions, matrix }) => {
  const schemas = versions.map((source) => avro.parse(source));
  const rowOf = (reader: (typeof schemas)[number]) =>
    schemas.map((writer) => Number(avro.registryAccepts({ reader, writer }))).join('');
  expect(schemas.map(rowOf)).toEqual(matrix);
});
