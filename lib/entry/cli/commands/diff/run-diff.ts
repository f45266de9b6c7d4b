import {
  asSentence,
  readingInWords,
  registryInWords,
  upgradeInWords,
} from '@/lib/domain/compatibility/direction-words';
import type { PairExplanation } from '@/lib/domain/compatibility/explain-pair';
import { introducedRefusals, judgeChange } from '@/lib/domain/compatibility/judge-change';
import { type Direction, parseMode, pairFor } from '@/lib/domain/compatibility/modes';
import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import type { Change } from '@/lib/domain/diff/change';
import { compareSchemas, type Comparison } from '@/lib/domain/diff/compare-schemas';
import { listInWords } from '@/lib/domain/diff/differences';
import type { Finding } from '@/lib/domain/meaning/finding';
import { VERDICT_EXIT } from '@/lib/entry/cli/exit-codes';
import { type Item, printReport, type Report } from './print-report';
import { type LocalOptions, readVersions } from './read-versions';

export interface DiffOptions extends LocalOptions {
  subject?: string;
}

const NAMES = { before: 'old', after: 'new' };
const MAX_RECORD_LENGTH = 300;

export function runDiff(files: BeforeAndAfter<string>, options: DiffOptions): void {
  const mode = parseMode(options.mode);
  const [before, after] = readVersions([files.before, files.after], options);
  const comparison = compareSchemas({ before, after, subject: options.subject });
  const refusals = introducedRefusals(after, before);
  const judgement = judgeChange({ mode, comparison, names: NAMES, refusals });
  process.exitCode = VERDICT_EXIT[judgement.verdict];
  printReport(
    options,
    () => comparison,
    () => ({
      judgement,
      sections: [
        {
          title: 'Refused in any mode',
          items: refusals.map(({ message }) => ({ mark: '✗', text: asSentence(message) })),
        },
        ...sectionsOf(comparison),
      ],
    }),
  );
}

function sectionsOf({ reasons, upgradeOrder, signoff, findings, changes, warnings }: Comparison): Report['sections'] {
  return [
    {
      title: 'Compatibility',
      items: [
        directionItem('backward', reasons.backward),
        directionItem('forward', reasons.forward),
        { text: upgradeInWords({ upgradeOrder, signoff }) },
      ],
    },
    { title: 'Findings', items: findings.map(findingItem) },
    { title: 'Changes', items: changes.map(changeItem) },
    {
      title: 'Warnings',
      items: warnings.map(({ path, message, fix }) => ({
        mark: '!',
        label: path,
        text: message,
        details: [{ text: 'Add:', code: fix }],
      })),
    },
  ];
}

function directionItem(direction: Direction, explanation: PairExplanation): Item {
  const { readable, breakages, registry } = explanation;
  return {
    mark: readable ? '✓' : '✗',
    text: `${readingInWords(pairFor(direction, NAMES), readable)} (${direction}). ${registryInWords(explanation)}`,
    details: readable
      ? registry.refusals.map(({ code, message }) => ({ text: asSentence(message), code }))
      : breakages.flatMap(({ message, counterexample }) => [
          { text: asSentence(message) },
          ...(counterexample.found
            ? [
                { text: '  Counterexample:', code: shortened(counterexample.record) },
                { text: '  Result:', code: counterexample.error },
              ]
            : [{ text: `  No counterexample. ${asSentence(counterexample.why)}` }]),
        ]),
  };
}

function shortened(record: string): string {
  return record.length > MAX_RECORD_LENGTH ? `${record.slice(0, MAX_RECORD_LENGTH)}… (whole in --json)` : record;
}

function findingItem({ path, title, effect, question, alternative, rule }: Finding): Item {
  return {
    mark: '?',
    label: path,
    text: `${title}: ${effect}`,
    details: [{ text: question }, { text: `Safer: ${alternative}` }, { text: 'Rule:', code: rule }],
  };
}

function changeItem({ kind, path, paths, summary, before, after }: Change): Item {
  const details = paths.length > 1 ? [{ text: `Also at ${listInWords(paths.slice(1))}` }] : [];
  if (kind === 'added') return { mark: '+', label: path, text: `${summary} (${after})`, details };
  if (kind === 'removed') return { mark: '−', label: path, text: `${summary} (${before})`, details };
  const docs = kind === 'doc' ? [before && `− ${before}`, after && `+ ${after}`].filter(Boolean) : [];
  return { mark: '~', label: path, text: summary, details: [...docs.map((text) => ({ text })), ...details] };
}
