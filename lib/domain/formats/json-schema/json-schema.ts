import type { Format } from '@/lib/domain/formats/format';
import { JsonSchemaDocument, neededReferences } from './json-schema-document';
import { canonicalText, printSchema } from './print-schema';
import { proposalRefusals, registryAccepts, registryAnswer } from './registry/registry-check';
import { REGISTRY_QUIRKS } from './registry/registry-quirks';

export const jsonSchema: Format<JsonSchemaDocument> = {
  name: 'JSON',
  extension: '.json',
  rules: [],
  quirks: REGISTRY_QUIRKS,
  parse: (source) => new JsonSchemaDocument(source),
  proposalRefusals,
  registryAccepts,
  registryAnswer,
  breakages: (pair) =>
    registryAnswer(pair)
      .refusals.filter(({ code }) => code !== 'OPTIONAL_PROPERTY_ADDED_TO_OPEN_CONTENT_MODEL')
      .map(({ path, message }) => ({ rule: 'json-schema/unproven', path, message, effect: 'fails' })),
  counterexample: () => ({ found: false, why: 'None could be built.' }),
  print: printSchema,
  canonicalText,
  neededReferences,
};
