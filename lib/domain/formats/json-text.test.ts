import { expect, test } from 'vitest';
import { MAX_SCHEMA_BYTES } from '@/lib/domain/schema/limits';
import { JsonText, stringifyJson, type JsonObject } from './json-text';

test.each([
  { text: '{\n  "a": 1,\n}', problem: 'expected a property name', line: 3, column: 1 },
  { text: '{\r\n  "a": 1\r\n  "b": 2\r\n}', problem: 'expected ","', line: 3, column: 3 },
  { text: '\uFEFF{"a": nope}', problem: 'unexpected text', line: 1, column: 7 },
  { text: '{"a": "b', problem: 'a string is not closed', line: 1, column: 7 },
  { text: '{} {}', problem: 'text follows the end', line: 1, column: 4 },
  { text: '// why\n{}', problem: 'comments are not allowed', line: 1, column: 1 },
  { text: '', problem: 'expected a value', line: 1, column: 1 },
])('a syntax error has its place: $problem', ({ text, problem, line, column }) => {
  expect(() => new JsonText(text)).toThrow(
    expect.objectContaining({ name: 'SchemaError', problem: expect.stringContaining(problem), line, column }),
  );
});

test('comments are skipped where they are allowed, and move no position', () => {
  const text = new JsonText('/* a\nb */ {"url": "http://x", // c\n "n": 1}', { allowComments: true, reference: 'r' });
  expect(text.value).toEqual({ url: 'http://x', n: 1 });
  expect(text.error('Bad', text.value as JsonObject, 'n')).toMatchObject({ line: 3, column: 7, reference: 'r' });
});

test('a number keeps its spelling and its digits, and the last of two keys counts', () => {
  const text = new JsonText('{"a": 1, "a": 1.0, "b": {"z": [9223372036854775807, 1e3], "__proto__": 1e999}}');
  expect(text.spelling(text.value as JsonObject, 'a')).toBe('1.0');
  expect(stringifyJson(text.exactValue())).toBe('{"a":1,"b":{"__proto__":1e999,"z":[9223372036854775807,1000]}}');
  expect(stringifyJson(new JsonText(' -9007199254740993 ').exactValue())).toBe('-9007199254740993');
});

test('size is counted in bytes', () => {
  expect(new JsonText(`"${'a'.repeat(MAX_SCHEMA_BYTES - 2)}"`).value).toHaveLength(MAX_SCHEMA_BYTES - 2);
  expect(() => new JsonText(`"${'é'.repeat(MAX_SCHEMA_BYTES / 2)}"`)).toThrow('larger than 5 MB');
});

test('nesting is limited, whether or not the brackets close', () => {
  const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
  expect(new JsonText(nested(1000)).value).toHaveLength(1);
  for (const text of [nested(1001), nested(200_000), '['.repeat(200_000)]) {
    expect(() => new JsonText(text)).toThrow(
      expect.objectContaining({ problem: expect.stringContaining('nested'), column: 1001 }),
    );
  }
});
