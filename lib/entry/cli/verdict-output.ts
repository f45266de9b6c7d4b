import type { Outcome, Reason, Verdict } from '@/lib/domain/verdict/verdict';
import { VERDICT_EXIT } from './exit-codes';
import { type OutputOptions, paint, print } from './output';

export interface Answer extends Outcome {
  /** False where the verdict stops nothing: under `mode: report`, or after break-glass. */
  enforced?: boolean | undefined;
  /** The page of this verdict as it was given. */
  check?: { url: string } | undefined;
  review?: { url: string } | undefined;
  reviews?: readonly { url: string }[] | undefined;
  breakGlassReviews?: readonly { url: string }[] | undefined;
}

const LOOKS = {
  safe: { mark: '✓', word: 'Safe', colour: 'green' },
  blocked: { mark: '✗', word: 'Blocked', colour: 'red' },
  unknown: { mark: '?', word: 'Unknown', colour: 'cyan' },
  'needs-review': { mark: '!', word: 'Needs review', colour: 'yellow' },
} as const;

export function markOf(verdict: Verdict): string {
  return paint(LOOKS[verdict].colour, LOOKS[verdict].mark);
}

/** The verdict first, then each reason with its next step, then `details`, the warnings and where to go. */
export function describeVerdict(answer: Answer, about: string, details: readonly string[] = []): string {
  const { verdict, reasons, warnings, review, reviews = review ? [review] : [], breakGlassReviews } = answer;
  const { colour, word } = LOOKS[verdict];
  const entry = (mark: string, { problem, nextStep }: Reason) => `  ${mark} ${problem}\n    ${paint('dim', nextStep)}`;
  const why = breakGlassReviews ? 'The glass is broken' : 'The policy is in report mode';
  const blocks = [
    [`${paint('bold', paint(colour, word))}: ${about}`],
    reasons.map((reason) => entry(markOf(reason.verdict), reason)),
    details,
    warnings.length > 0 ? ['Warnings:', ...warnings.map((warning) => entry('-', warning))] : [],
    [
      ...reviews.map(({ url }) => `Review: ${url}`),
      ...(answer.check && reviews.length === 0 && verdict !== 'safe' ? [`Details: ${answer.check.url}`] : []),
      ...(breakGlassReviews ?? []).map(({ url }) => `Review after the fact: ${url}`),
      ...(answer.enforced === false && verdict !== 'safe' ? [`${why}, so this exits 0. Nothing is approved.`] : []),
    ],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

export function exitCodeOf({ verdict, enforced }: Answer): number {
  return enforced === false ? 0 : VERDICT_EXIT[verdict];
}

/** Prints a verdict, and sets the exit code. */
export function reportVerdict(
  options: OutputOptions,
  answer: Answer,
  about: string,
  details?: readonly string[],
): void {
  print(options, answer, () => describeVerdict(answer, about, details));
  process.exitCode = exitCodeOf(answer);
}
