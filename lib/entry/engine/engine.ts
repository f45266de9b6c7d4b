import { registryMatrix } from '@/lib/domain/compatibility/matrix';
import { compareSchemas, type Comparison } from '@/lib/domain/diff/compare-schemas';
import { didYouMean } from '@/lib/domain/did-you-mean';
import { FORMAT_NAMES, type FormatName, type Schema, type Source } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';

export { SchemaError } from '@/lib/domain/schema/schema-error';
export type { Comparison, FormatName, Source };

export interface CompareInput {
  format: FormatName;
  before: Source;
  after: Source;
  /** Some findings depend on it, such as a new version of a key subject. */
  subject?: string | undefined;
  /** The versions from before `before`, oldest first, in which to look for numbers and names that come back. */
  earlier?: readonly Source[] | undefined;
}

export interface MatrixInput {
  format: FormatName;
  versions: readonly Source[];
}

/** What changed, who can read whom, and whether a person must sign. Throws `SchemaError` where a schema doesn't parse. */
export function compare(input: CompareInput): Comparison {
  const format = formatOf(input, 'compare({ format, before, after })');
  const { before, after, subject, earlier } = input;
  expect(subject == null || typeof subject === 'string', 'subject must be a string');
  return compareSchemas({
    before: parse(format, before, 'before'),
    after: parse(format, after, 'after'),
    subject: subject ?? undefined,
    earlier: parseAll(format, earlier ?? [], 'earlier'),
  });
}

/** The registry's answer for every pair, indexed `[reader][writer]`. Throws `SchemaError` likewise. */
export function matrix(input: MatrixInput): boolean[][] {
  return registryMatrix(parseAll(formatOf(input, 'matrix({ format, versions })'), input.versions, 'versions'));
}

// Callers may not be typed. A validation library would take longer to load than a small comparison takes.
function expect(condition: boolean, problem: string): asserts condition {
  if (!condition) throw new TypeError(`${problem}.`);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function formatOf(input: unknown, call: string): FormatName {
  expect(isObject(input), `Pass one object: ${call}`);
  const format = FORMAT_NAMES.find((name) => name === input.format);
  if (format) return format;
  const typed = String(input.format);
  throw new TypeError(`format must be ${FORMAT_NAMES.join(', ')}, not "${typed}".${didYouMean(typed, FORMAT_NAMES)}`);
}

function parseAll(format: FormatName, sources: unknown, name: string): Schema[] {
  expect(Array.isArray(sources), `${name} must be an array of { schema }`);
  return Array.from(sources, (source, index) => parse(format, source, `${name}[${index}]`));
}

function parse(format: FormatName, source: unknown, name: string): Schema {
  expect(isObject(source) && typeof source.schema === 'string', `${name} must be { schema }, with the schema as text`);
  const listed = source.references ?? [];
  expect(Array.isArray(listed), `${name}.references must be an array of { name, schema }`);
  const references = Array.from(listed, (reference: unknown, index) => {
    expect(
      isObject(reference) && typeof reference.name === 'string' && typeof reference.schema === 'string',
      `${name}.references[${index}] must be { name, schema }, both as text`,
    );
    return { name: reference.name, schema: reference.schema };
  });
  return parseSchema(format, { schema: source.schema, references });
}
