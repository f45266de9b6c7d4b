import type { Format } from '@/lib/domain/formats/format';
import { findBreakages, findCounterexample, isReadable } from './breakages';
import { isBuiltInPath } from './built-in-files';
import { canonicalText } from './canonical-text';
import type { ProtobufSchema } from './linked';
import { parseFile, parseSchema } from './parse-schema';
import { printFile } from './print-file';
import { proposalRefusals, registryAccepts, registryAnswer } from './registry-answer';
import { quirks } from './registry-quirks';
import { wireRules } from './wire-rules';

export const protobuf: Format<ProtobufSchema> = {
  name: 'PROTOBUF',
  extension: '.proto',
  rules: wireRules,
  quirks: Object.values(quirks),
  parse: parseSchema,
  proposalRefusals,
  registryAccepts,
  registryAnswer,
  breakages: findBreakages,
  readable: isReadable,
  counterexample: findCounterexample,
  print: ({ file }) => printFile(file),
  canonicalText,
  neededReferences: (text) => [
    ...new Set(parseFile(text).imports.flatMap(({ path }) => (isBuiltInPath(path) ? [] : path))),
  ],
};
