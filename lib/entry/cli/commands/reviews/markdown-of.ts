import { headlineOf } from '@/lib/domain/review/headline';
import type { Reason, Verdict } from '@/lib/domain/verdict/verdict';
import { escaped, inlineCode } from '../../markdown';
import type { Checked } from './report-checks';

const WORDS: Record<Verdict, string> = {
  safe: 'Safe',
  blocked: 'Blocked',
  unknown: 'Unknown',
  'needs-review': 'Needs review',
};

/** A comment may hold 65,536 characters. The page has the rest. */
const MAX_ITEMS = 20;
const MAX_CHARACTERS = 500;

/** One file's verdict, for a pull-request comment. */
export function markdownOf({ proposal, answer }: Checked, env: string): string {
  const { verdict, subject, reasons, warnings, findings, rewrittenDocs, review, check, enforced } = answer;
  const questionOf = ({ findingId }: Reason) => findings.find(({ id }) => id === findingId)?.question;
  const why = answer.breakGlassReviews ? 'The glass is broken' : 'The policy is in report mode';
  return [
    `### ${WORDS[verdict]}: ${headlineOf(answer)}`,
    `${inlineCode(proposal.file)} as ${inlineCode(subject)} in ${inlineCode(env)}`,
    ...list(reasons, (reason) => [
      `**${WORDS[reason.verdict]}:** ${text(reason.problem)}`,
      ...[questionOf(reason) ?? [], reason.nextStep].flat().map(text),
    ]),
    ...list(
      rewrittenDocs,
      ({ path, before, after }) => [inlineCode(path || subject), `Before: ${text(before)}`, `After: ${text(after)}`],
      'Docs rewritten, with no change of meaning found',
    ),
    ...list(
      answer.payloads.checks,
      ({ title, outcome, summary }) => [`**${title}** (${outcome}): ${text(summary)}`],
      'Payload checks',
    ),
    ...list(warnings, ({ message }) => [text(message)], 'Warnings'),
    ...(enforced || verdict === 'safe' ? [] : [`${why}, so this stops nothing. Nothing is approved.`]),
    review ? `[Open review ${review.id}](${review.url})` : `[See the whole check](${check.url})`,
  ].join('\n\n');
}

function list<Item>(items: readonly Item[], linesOf: (item: Item) => string[], title?: string): string[] {
  if (items.length === 0) return [];
  const shown = items.slice(0, MAX_ITEMS).map((item) => `- ${linesOf(item).join('\n  - ')}`);
  const more = items.length > MAX_ITEMS ? [`- and ${items.length - MAX_ITEMS} more`] : [];
  return [...(title === undefined ? [] : [`#### ${title}`]), [...shown, ...more].join('\n')];
}

function text(words: string): string {
  return escaped(words.length > MAX_CHARACTERS ? `${words.slice(0, MAX_CHARACTERS).toWellFormed()}…` : words);
}
