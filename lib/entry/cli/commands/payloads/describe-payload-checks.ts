import {
  type CheckOutcome,
  type PayloadCheck,
  payloadsInWords,
  STATE_WORDS,
  type Trial,
} from '@/lib/domain/payloads/checks/payload-check';
import type { PayloadReport } from '@/lib/domain/payloads/checks/run-checks';
import { type AlteredName, type Language, LANGUAGES } from '@/lib/domain/payloads/altered-name';
import { paint, table } from '../../output';

const MARKS = {
  passed: ['green', '✓'],
  failed: ['red', '✗'],
  attention: ['yellow', '!'],
  skipped: ['dim', '-'],
} as const satisfies Record<CheckOutcome, unknown>;
const BRIEF_ROWS = 8;

/** The seven results and the altered names. In brief, values are shown only for the checks that don't pass. */
export function describePayloadChecks(
  { checks, alteredNames }: PayloadReport,
  depth: 'brief' | 'full' = 'brief',
): string[] {
  const told = new Set<string>();
  const describe = ({ outcome, title, summary, notes, payloads, trials }: PayloadCheck): string[] => {
    const [colour, mark] = MARKS[outcome];
    const tried = payloadsInWords(payloads);
    const head = `  ${paint(colour, mark)} ${title}: ${summary}${tried && paint('dim', ` (${tried})`)}`;
    if (depth === 'brief' && (outcome === 'passed' || outcome === 'skipped')) return [head];
    const blocks = [...notes, ...trials.map((trial) => describeTrial(trial, depth))].filter(
      (block) => depth === 'full' || !told.has(block),
    );
    for (const block of blocks) told.add(block);
    return [head, ...blocks.map((block) => block.replaceAll(/^/gm, '      '))];
  };
  const names =
    alteredNames.length > 0 ? ['', 'Names that change in generated code:', ...alteredNames.flatMap(describeName)] : [];
  return ['Payload checks:', ...checks.flatMap(describe), ...names];
}

function describeTrial({ writer, reader, position, error, rows, moreRows }: Trial, depth: 'brief' | 'full'): string {
  const limit = depth === 'brief' ? BRIEF_ROWS : Infinity;
  const shown =
    rows.length > limit
      ? rows.toSorted((a, b) => Number(a.state === 'same') - Number(b.state === 'same')).slice(0, limit)
      : rows;
  const more = moreRows + rows.length - shown.length;
  const cells = shown.map(({ place, written = '', read = '', state }) => [
    place || '(record)',
    written,
    read,
    STATE_WORDS[state],
  ]);
  return [
    ...(position ? [`${position.topic}, partition ${position.partition}, offset ${position.offset}`] : []),
    table([['Field', `Written by ${writer}`, `Read by ${reader}`, ''], ...cells]),
    ...(more > 0 ? [`and ${more} more`] : []),
    ...(error === undefined ? [] : [`Error: ${error}`]),
  ].join('\n');
}

function describeName({ kind, of, names }: AlteredName): string[] {
  const lines = Object.entries(names).map(
    ([language, { before, after }]) =>
      `    ${LANGUAGES[language as Language].padEnd(10)}  ${before} ${after === undefined ? 'is gone' : `→ ${after}`}`,
  );
  return [`  ${of} (${kind})`, ...lines];
}
