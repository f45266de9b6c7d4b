import type { ApiOutput } from '@/lib/client/api';
import type { ReviewState } from '@/lib/domain/review/review-state';
import { DECISION_WORDS, STATE_WORDS, teamInWords } from '@/lib/domain/review/review-words';
import { allRows } from '../../all-rows';
import { connect, type RemoteOptions, server } from '../../connect';
import { type OutputOptions, paint, print, table } from '../../output';
import { describeVerdict, markOf } from '../../verdict-output';

export interface ListOptions extends RemoteOptions {
  state: ReviewState | 'any';
  subject?: string;
  waiting?: boolean;
  mine?: boolean;
}

export async function runReviews(options: ListOptions): Promise<void> {
  const { call, env } = await connect(options);
  const view = options.waiting ? 'waiting' : options.mine ? 'mine' : 'all';
  const filters = {
    env,
    view,
    subject: options.subject,
    state: options.state === 'any' ? undefined : options.state,
  } as const;
  const reviews = await allRows((paging) => call('GET /api/environments/{env}/reviews', { ...filters, ...paging }));
  const rows = reviews.map(({ id, state, subject, title, waitingFor }) => [
    String(id),
    STATE_WORDS[state],
    subject,
    waitingFor.map(teamInWords).join(', '),
    title,
  ]);
  print(options, { reviews }, () =>
    rows.length === 0
      ? `No review in ${env} matches.`
      : table([['No.', 'State', 'Subject', 'Waiting for', 'Title'], ...rows]),
  );
}

export async function runReview(id: string, options: OutputOptions): Promise<void> {
  const review = await server().call('GET /api/reviews/{id}', { id: id.replace(/^#/, '') });
  print(options, review, () => describeReview(review));
}

function describeReview(review: ApiOutput<'GET /api/reviews/{id}'>): string {
  const { id, env, subject, title, state, authors, ruling, findings, signing, decisions, comments, url } = review;
  const markFor = (signed: boolean) => markOf(signed ? 'safe' : 'needs-review');
  const section = (heading: string, lines: string[]) =>
    lines.length === 0 ? [] : [[paint('bold', heading), ...lines.map((line) => `  ${line}`)].join('\n')];
  return [
    `${paint('bold', `Review ${id}: ${title}`)}\n${STATE_WORDS[state]}, for ${subject} in ${env}, by ${authors.join(', ') || review.openedBy}`,
    ...(ruling ? [describeVerdict(ruling, ruling.headline)] : []),
    ...section(
      'Findings',
      findings.flatMap((finding) => [
        `${markFor(finding.signed)} ${finding.path || subject}: ${finding.title}`,
        `  ${finding.question}`,
      ]),
    ),
    ...section('Who must sign', [
      ...signing.teams.map(
        ({ team, signed, signedBy, anyApprover }) =>
          `${markFor(signed)} ${team}: ${signed ? signedBy.join(', ') : anyApprover ? 'waiting for any approver' : 'waiting'}`,
      ),
      ...(signing.missingSigners > 0 ? [`At least ${signing.missingSigners} more must sign.`] : []),
    ]),
    ...section(
      'Decisions',
      decisions.map(
        ({ signer, decision, reason, revokedAt }) =>
          `${signer} ${DECISION_WORDS[decision]}${revokedAt ? ' (taken back)' : ''}: ${reason}`,
      ),
    ),
    ...section(
      'Comments',
      comments.map(({ author, text }) => `${author}: ${text}`),
    ),
    url,
  ].join('\n\n');
}
