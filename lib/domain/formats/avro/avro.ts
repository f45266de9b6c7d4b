import type { Format } from '@/lib/domain/formats/format';
import { AvroSchema, neededReferences } from './avro-schema';
import { buildCounterexample } from './build-counterexample';
import { findBreakages, isReadable } from './find-breakages';
import { flatText, printTypes } from './print-types';
import { proposalRefusals } from './proposal-refusals';
import { READER_RULES } from './reader-rules';
import { registryAccepts, registryAnswer } from './registry-check';
import { REGISTRY_QUIRKS } from './registry-quirks';

export const avro: Format<AvroSchema> = {
  name: 'AVRO',
  extension: '.avsc',
  rules: READER_RULES,
  quirks: REGISTRY_QUIRKS,
  parse: (source) => new AvroSchema(source),
  proposalRefusals,
  registryAccepts,
  registryAnswer,
  breakages: (pair) => findBreakages(pair).map(({ breakage }) => breakage),
  readable: isReadable,
  counterexample: buildCounterexample,
  print: ({ root, text }) => printTypes(root, text),
  canonicalText: ({ root }) => flatText(root, 'registered'),
  neededReferences,
};
