import { describe, expect, test } from 'vitest';
import { readCorpusLines } from '@/test/corpus';
import { readHistories } from '@/test/histories';
import { jsonSchema } from './json-schema';
import { jsonSchemaCodec } from './json-schema-codec';

const pairs = ['json-schema', 'generated-json-schema']
  .flatMap((name) => readCorpusLines(`pairs/${name}.jsonl`))
  .map((pair) => ({
    ...pair,
    parsed: { reader: jsonSchema.parse(pair.reader), writer: jsonSchema.parse(pair.writer) },
  }));
const idsWhere = (isWrong) => pairs.filter(isWrong).map(({ id }) => id);

describe('pairs', () => {
  test("get the registry's answer and its codes", () => {
    expect(pairs.length).toBeGreaterThan(1000);
    for (const { id, parsed, compatible, reasons } of pairs) {
      const { refusals, ...answer } = jsonSchema.registryAnswer(parsed);
      const codes = [...new Set(refusals.map(({ code }) => code))].sort();
      expect([answer, codes, jsonSchema.registryAccepts(parsed)], id).toEqual([{ compatible }, reasons, compatible]);
    }
  });

  test('that pass, yet break real data, are not readable', () => {
    const breaking = new Set(readCorpusLines('compatible-but-breaks.jsonl').map(({ id }) => id));
    expect(idsWhere(({ id }) => breaking.has(id)).length).toBeGreaterThan(0);
    expect(idsWhere(({ id, parsed }) => breaking.has(id) && jsonSchema.readable(parsed))).toEqual([]);
  });

  test('come with records on which the reader fails, for nearly every one that breaks', () => {
    const broken = pairs.filter(({ parsed }) => !jsonSchema.readable(parsed));
    const shown = broken.filter(({ id, parsed }) => {
      const example = jsonSchema.counterexample(parsed, jsonSchema.breakages(parsed)[0]);
      if (!example.found) return false;
      const bytes = jsonSchemaCodec.encode(parsed.writer, example.record);
      expect(() => jsonSchemaCodec.decode(parsed, bytes), id).toThrow('not valid');
      return true;
    });
    expect(shown.length / broken.length).toBeGreaterThan(0.95);
  }, 30_000);

  test('print as text that says the same, prints the same and is readable', () => {
    for (const { id, reader, parsed } of pairs) {
      const again = jsonSchema.parse({ ...reader, schema: jsonSchema.print(parsed.reader) });
      const textsOf = (schema) => [jsonSchema.canonicalText(schema), jsonSchema.print(schema)];
      expect(textsOf(again), id).toEqual(textsOf(parsed.reader));
      expect(jsonSchema.breakages({ reader: again, writer: parsed.reader }), id).toEqual([]);
    }
  });
});

test.each(readHistories('JSON'))("every cell of $name is the registry's", ({ versions, matrix }) => {
  const [readers, writers] = [0, 1].map(() => versions.map((source) => jsonSchema.parse(source)));
  const rowOf = (reader) => writers.map((writer) => Number(jsonSchema.registryAccepts({ reader, writer }))).join('');
  expect(readers.map(rowOf)).toEqual(matrix);
});
