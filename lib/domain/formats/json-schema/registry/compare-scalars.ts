import { constantCase } from 'change-case';
import { remembered } from '@/lib/domain/remembered';
import { ONE, toFixed } from '../json-value';
import type { Keyword } from '../keywords';
import type { Judge } from './judge';
import type { RegistryNode } from './registry-node';
import { exclusiveMaximumMisread, multipleOfTruncated } from './registry-quirks';
import { spelt } from './spelt';

/** A reader may drop or loosen each limit, and neither add nor tighten one. */
export function compareLimit(keyword: Keyword, writer: RegistryNode, reader: RegistryNode, judge: Judge): void {
  const read = reader.keywords[keyword];
  if (typeof read !== 'number') return;
  const written = writer.keywords[keyword];
  if (written === read) return;
  if (typeof written !== 'number')
    return judge.refuse(`${constantCase(keyword)}_ADDED`, `the reader adds ${keyword} ${read}`);
  const isLower = /min/i.test(keyword);
  if (isLower ? read < written : read > written) return;
  const code = `${constantCase(keyword)}_${isLower ? 'INCREASED' : 'DECREASED'}`;
  judge.refuse(code, `the reader's ${keyword} is ${read}, and the writer's is ${written}`);
}

export function compareStrings(writer: RegistryNode, reader: RegistryNode, judge: Judge): void {
  compareLimit('minLength', writer, reader, judge);
  compareLimit('maxLength', writer, reader, judge);
  const { pattern } = reader.keywords;
  if (pattern === undefined || pattern === writer.keywords.pattern) return;
  if (writer.keywords.pattern === undefined) judge.refuse('PATTERN_ADDED', 'the reader adds a pattern');
  else judge.refuse('PATTERN_CHANGED', "the reader's pattern is not the writer's");
}

export function compareNumbers(writer: RegistryNode, reader: RegistryNode, judge: Judge): void {
  compareLimit('minimum', writer, reader, judge);
  compareLimit('maximum', writer, reader, judge);
  compareLimit('exclusiveMinimum', writer, reader, judge);
  compareExclusiveMaximum(writer, reader, judge);
  compareMultipleOf(writer, reader, judge);
  if (reader.type === 'integer' && writer.type !== 'integer') {
    judge.refuse('TYPE_NARROWED', 'the reader has integer where the writer has number');
  }
}

function compareExclusiveMaximum(writer: RegistryNode, reader: RegistryNode, judge: Judge): void {
  const [written, read] = [writer.keywords.exclusiveMaximum, reader.keywords.exclusiveMaximum];
  if (
    typeof written === 'number' &&
    typeof read === 'number' &&
    read <= written &&
    differs('exclusiveMaximum', writer, reader)
  ) {
    const answer = exclusiveMaximumMisread.answer(written, reader.keywords.maximum);
    if (answer === 'passes') return;
    if (answer !== 'throws')
      return judge.refuse(answer.code, `the reader's exclusiveMaximum is ${read}, and the writer's is ${written}`);
    judge.throws('exclusiveMaximum is lowered and the reader has no maximum');
  }
  compareLimit('exclusiveMaximum', writer, reader, judge);
}

function compareMultipleOf(writer: RegistryNode, reader: RegistryNode, judge: Judge): void {
  const [written, read] = [writer.keywords.multipleOf, reader.keywords.multipleOf];
  if (read === undefined) return;
  if (written === undefined) return judge.refuse('MULTIPLE_OF_ADDED', `the reader adds multipleOf ${read}`);
  if (!differs('multipleOf', writer, reader)) return;
  let answer = multipleOfTruncated.answer(written, read);
  if (answer === 'throws') {
    judge.throws("multipleOf changes and the writer's is below 1");
    answer = toFixed(written) % (toFixed(read) || ONE) === 0n ? 'passes' : { code: 'MULTIPLE_OF_CHANGED' };
  }
  if (answer === 'passes') return;
  const [was, is] = [writer, reader].map(({ source }) => spelt(source, source.json, 'multipleOf'));
  judge.refuse(answer.code, `the reader's multipleOf is ${is}, and the writer's is ${was}`);
}

export function compareEnums(writer: RegistryNode, reader: RegistryNode, judge: Judge): void {
  const written = symbolsOf(writer);
  const read = symbolsOf(reader);
  const lacking = [...written].find((symbol) => !read.has(symbol));
  if (lacking === undefined) return;
  const isNarrower = new Set([...written, ...read]).size === written.size;
  judge.refuse(isNarrower ? 'ENUM_ARRAY_NARROWED' : 'ENUM_ARRAY_CHANGED', `the reader's enum lacks ${lacking}`);
}

export function compareConsts(writer: RegistryNode, reader: RegistryNode, judge: Judge): void {
  if (writer.keywords.const === null) judge.throws('the writer has "const": null');
  if (differs('const', writer, reader)) judge.refuse('ENUM_ARRAY_CHANGED', "the reader's const is not the writer's");
}

export const symbolsOf: (node: RegistryNode) => ReadonlySet<string> = remembered(
  ({ source, keywords: { enum: values = [] } }) => new Set(values.map((_, index) => spelt(source, values, index))),
);

function differs(keyword: Keyword, { source: writer }: RegistryNode, { source: reader }: RegistryNode): boolean {
  return spelt(writer, writer.json, keyword) !== spelt(reader, reader.json, keyword);
}
