import { checkMode, type ModeResult } from '@/lib/domain/compatibility/check-mode';
import { asSentence, readingInWords, versionsInWords } from '@/lib/domain/compatibility/direction-words';
import { introducedRefusals, type Judgement } from '@/lib/domain/compatibility/judge-change';
import { CELLS } from '@/lib/domain/compatibility/matrix-cells';
import { cellOf, registryMatrix } from '@/lib/domain/compatibility/matrix';
import { modeInWords, parseMode, UPGRADE_ORDER_WORDS, pairFor } from '@/lib/domain/compatibility/modes';
import type { Schema } from '@/lib/domain/formats/format';
import { VERDICT_EXIT } from '@/lib/entry/cli/exit-codes';
import { type Item, printReport } from './print-report';
import { type LocalOptions, readVersions } from './read-versions';

export function runMatrix(files: readonly string[], options: LocalOptions): void {
  const mode = parseMode(options.mode);
  const schemas = readVersions(files, options);
  const proposal = schemas.at(-1);
  if (!proposal) throw new Error('The command line gave no file');
  const versions = schemas.slice(0, -1).map((schema, index) => ({ version: index + 1, schema }));
  const checked = checkMode({ mode, proposal, versions });
  const refusals = [
    ...introducedRefusals(proposal, schemas.at(-2)),
    ...checked.refusals.filter(({ version }) => version !== undefined),
  ];
  const result = { ...checked, refusals, accepted: refusals.length === 0 };
  const last = `v${schemas.length}`;

  if (!result.accepted) process.exitCode = VERDICT_EXIT.blocked;
  printReport(
    options,
    () => ({ matrix: registryMatrix(schemas) }),
    () => ({
      judgement: judge(result, last),
      grid: gridOf(schemas),
      sections: [
        { title: 'Versions', items: files.map((file, index) => ({ label: `v${index + 1}`, text: file })) },
        { title: 'Refusals', items: result.refusals.map((refusal) => refusalItem(refusal, last)) },
        { title: 'Breaks that the mode doesn’t check', items: olderBreakItems(result, last) },
        { title: 'The registry would give no answer', items: result.noVerdict.map((text) => ({ text })) },
        { title: 'Upgrade order', items: [{ text: UPGRADE_ORDER_WORDS[result.upgradeOrder] }] },
      ],
    }),
  );
}

function judge({ mode, accepted, checked }: ModeResult, last: string): Judgement {
  const against = checked.length > 0 ? `checked against ${versionsInWords(checked)}` : 'with nothing to check';
  const summary = `${modeInWords(mode).toLowerCase()} mode ${accepted ? 'allows' : 'refuses'} ${last}, ${against}`;
  return accepted ? { verdict: 'safe', word: 'Passes', summary } : { verdict: 'blocked', word: 'Blocked', summary };
}

function gridOf(schemas: readonly Schema[]): string[] {
  const names = schemas.map((_, index) => `v${index + 1}`);
  const width = `v${schemas.length}`.length;
  const corner = 'Reader \\ Writer';
  const line = (head: string, cells: string[]) =>
    [head.padEnd(corner.length), ...cells.map((cell) => cell.padStart(width))].join(' ');
  const rows = schemas.map((reader) => schemas.map((writer) => cellOf({ reader, writer })));
  return [
    line(corner, names),
    ...rows.map((row, index) =>
      line(
        `v${index + 1}`,
        row.map((cell) => CELLS[cell].sign),
      ),
    ),
    '',
    ...Array.from(new Set(rows.flat()), (cell) => `${CELLS[cell].sign} ${CELLS[cell].meaning}`),
  ];
}

function refusalItem({ version, direction, message, code }: ModeResult['refusals'][number], last: string): Item {
  const pair = direction && pairFor(direction, { before: `v${version}`, after: last });
  return {
    mark: '✗',
    label: pair && `${pair.reader} reading ${pair.writer}`,
    text: `${asSentence(message)} (${code})`,
  };
}

function olderBreakItems({ olderBreaks }: ModeResult, last: string): Item[] {
  return olderBreaks.map(({ version, direction, breakages }) => ({
    mark: '!',
    text: `${readingInWords(pairFor(direction, { before: `v${version}`, after: last }), false)}: ${breakages[0]?.message}${
      breakages.length > 1 ? `, and ${breakages.length - 1} more` : ''
    }.`,
  }));
}
