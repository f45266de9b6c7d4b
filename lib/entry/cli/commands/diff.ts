import { Option, type Command } from 'commander';
import { FORMAT_NAMES } from '@/lib/domain/formats/format';
import { collect, declare } from '../declare';
import type { LocalOptions } from './diff/read-versions';
import type { DiffOptions } from './diff/run-diff';

export function addDiffCommands(program: Command): void {
  const diff = declare(program, 'diff <old> <new>', {
    description: 'compare two schema files; exit 3 if the mode refuses it or a reader fails, 4 if it needs review',
    examples: ['diff v1.avsc v2.avsc', 'diff old/order.proto new/order.proto --mode FULL --markdown'],
  }).option('--subject <name>', 'the subject, on which some findings depend');
  withLocalOptions(diff).action(async (before: string, after: string, options: DiffOptions) =>
    (await import('./diff/run-diff')).runDiff({ before, after }, options),
  );

  const matrix = declare(program, 'matrix <files...>', {
    description: 'show which version reads which, oldest file first; exit 3 if the mode refuses the last',
    examples: ['matrix v1.avsc v2.avsc v3.avsc', 'matrix history/*.proto --mode BACKWARD_TRANSITIVE'],
  });
  withLocalOptions(matrix).action(async (files: string[], options: LocalOptions) =>
    (await import('./diff/run-matrix')).runMatrix(files, options),
  );
}

function withLocalOptions(command: Command): Command {
  return command
    .option('--mode <mode>', 'BACKWARD, FORWARD or FULL, each also with _TRANSITIVE, or NONE', 'BACKWARD')
    .addOption(new Option('--markdown', 'print Markdown, for a pull request').conflicts('json'))
    .addOption(new Option('--schema-type <type>', 'the format, where extensions don’t give it').choices(FORMAT_NAMES))
    .option('-I, --include <folder>', 'another folder to find imports and named types in; may be repeated', collect);
}
