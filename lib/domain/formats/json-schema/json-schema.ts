import type { Format } from '@/lib/domain/formats/format';
import { JsonSchemaDocument, neededReferences } from './json-schema-document';
import { canonicalText, printSchema } from './print-schema';
import { buildCounterexample } from './reader/build-counterexample';
import { findBreakages, isReadable } from './reader/find-breakages';
import { READER_RULES } from './reader/reader-rules';
import { proposalRefusals, registryAccepts, registryAnswer } from './registry/registry-check';
import { REGISTRY_QUIRKS } from './registry/registry-quirks';

export const jsonSchema: Format<JsonSchemaDocument> = {
  name: 'JSON',
  extension: '.json',
  rules: READER_RULES,
  quirks: REGISTRY_QUIRKS,
  parse: (source) => new JsonSchemaDocument(source),
  proposalRefusals,
  registryAccepts,
  registryAnswer,
  breakages: (pair) => findBreakages(pair).map(({ breakage }) => breakage),
  readable: isReadable,
  counterexample: buildCounterexample,
  print: printSchema,
  canonicalText,
  neededReferences,
};
