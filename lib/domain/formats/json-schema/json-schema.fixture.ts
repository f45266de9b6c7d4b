import { jsonSchema } from './json-schema';

export const DRAFT_4 = { $schema: 'http://json-schema.org/draft-04/schema#' };
export const DRAFT_2019 = { $schema: 'https://json-schema.org/draft/2019-09/schema' };
export const DRAFT_2020 = { $schema: 'https://json-schema.org/draft/2020-12/schema' };
export const [STRING, INTEGER, NUMBER, NULL] = ['string', 'integer', 'number', 'null'].map((type) => ({ type }));

const textOf = (schema) => (typeof schema === 'string' ? schema : JSON.stringify(schema));

export const parse = (schema, references = {}) =>
  jsonSchema.parse({
    schema: textOf(schema),
    references: Object.entries(references).map(([name, each]) => ({ name, schema: textOf(each) })),
  });
export const pairOf = (writer, reader) => ({ writer: parse(writer), reader: parse(reader) });
export const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
