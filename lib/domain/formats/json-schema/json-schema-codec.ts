import type { ErrorObject } from 'ajv';
import { Failure } from '@/lib/domain/failure';
import type { Codec } from '@/lib/domain/formats/codec';
import { parseRecord, withinStack } from '@/lib/domain/formats/codec-input';
import { stringifyJson } from '@/lib/domain/formats/json-text';
import { seededRandom } from '@/lib/domain/formats/seeded-random';
import { remembered } from '@/lib/domain/remembered';
import { compileValidator } from './compile-validator';
import type { JsonSchemaDocument } from './json-schema-document';
import { Sampler } from './reader/sampler';
import { Validator } from './reader/validator';
import { Written } from './reader/written';

const RICH_DEPTH = 4;
/** ajv compares numbers as doubles, which these digits may not fit. */
const LONG_NUMBER = /[\d.]{16}/;
const validatorOf = remembered(({ root }: JsonSchemaDocument) => compileValidator(root));

/** A record's bytes are its own text, so no digit is lost. */
export const jsonSchemaCodec: Codec<JsonSchemaDocument> = {
  generate({ root }, seed) {
    const sample = (depth: number) =>
      new Sampler(new Validator(), seededRandom(seed), depth).sample(Written.record(root));
    const rich = sample(RICH_DEPTH);
    const record = rich === undefined ? sample(0) : rich;
    if (record !== undefined) return stringifyJson(record);
    throw new Failure(
      'bad-input',
      'No record could be made up for this schema. It may allow none, or only very large ones.',
    );
  },
  encode: (schema, record) => new TextEncoder().encode(validated(schema, record)),
  decode: ({ reader }, bytes) => validated(reader, new TextDecoder('utf-8', { fatal: true }).decode(bytes)),
};

function validated(schema: JsonSchemaDocument, record: string): string {
  const exact = parseRecord(record);
  const text = record.trim();
  return withinStack(() => {
    const { validate, isReliable } = validatorOf(schema);
    const passes = validate(JSON.parse(text));
    const overruling = isReliable && !LONG_NUMBER.test(text) ? undefined : new Validator().accepts(schema.root, exact);
    if (overruling ?? passes) return text;
    throw new Failure('bad-input', `The record is not valid: ${describe(validate.errors?.at(-1))}.`);
  });
}

function describe(error: ErrorObject | undefined): string {
  if (!error) return "it doesn't match the schema";
  const { additionalProperty, unevaluatedProperty } = error.params as Record<string, string | undefined>;
  const extra = additionalProperty ?? unevaluatedProperty;
  return `${error.instancePath || 'it'} ${error.message}${extra === undefined ? '' : ` (${extra})`}`;
}
