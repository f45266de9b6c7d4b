import { withVerification } from '@/lib/domain/payloads/verification';
import { policyFor } from '@/lib/domain/policy';
import type { Ask } from '@/lib/domain/review/approvals';
import { explainUnmatched } from '@/lib/domain/verdict/explain/explain-outcome';
import { joinRulings } from '@/lib/domain/verdict/join-rulings';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { loadCandidate } from '@/lib/features/inventory/load-candidate';
import { serviceVersionInput } from '@/lib/features/inventory/service-version-input';
import { loadVerification } from '@/lib/features/payloads/load-verification';
import { knownAuthors } from '@/lib/features/reviews/known-authors';
import { openReview } from '@/lib/features/reviews/open-review';
import { checkInputs, recordCheck } from '@/lib/features/reviews/record-check';
import { openSchemaReview } from '@/lib/features/reviews/rule-on-proposal';
import type { ReviewLink } from '@/lib/features/reviews/stored-review';
import type { Transaction } from '@/lib/features/transact';
import { procedure } from '@/lib/features/use-case';
import { type RuledSubject, ruleOnDeployment } from './rule-on-deployment';

export const canIDeploy = procedure({
  summary: 'May this service version run here? Its findings open their reviews.',
  permission: 'check',
  input: serviceVersionInput.extend({ env: name, ...checkInputs }),
  async run(scope, input) {
    const { db, actor, now } = scope;
    const { env, breakGlass } = input;
    const environment = environmentOf(scope, env);
    const { service, serviceVersion, subjects, warnings } = await loadCandidate(db, environment, input, now);
    const authors = await knownAuthors(db, actor, input.authors);
    const ruled: RuledSubject[] = [];
    for (const parties of subjects) ruled.push(await ruleOnDeployment({ db, environment, now }, parties, authors));

    const evidence = ruled.map((each) => each.evidence);
    const verification = await loadVerification(db, { service, version: serviceVersion }, subjects, evidence);
    const { requireVerification } = environment.policy;
    const isUnverified = requireVerification && verification !== undefined && verification.status !== 'passed';

    const about = `${service} ${serviceVersion}`;
    const unsafe = ruled.filter(({ ruling }) => ruling.verdict !== 'safe');
    const atStake = unsafe.length > 0 && !isUnverified ? unsafe.map((each) => each.evidence) : evidence;
    // One subject in report mode doesn't let the trouble of another through.
    const modes = atStake.map(({ subject }) => policyFor(environment.policy, subject).mode);
    const mode = modes.includes('enforce') ? 'enforce' : (modes[0] ?? environment.policy.mode);

    return scope.transact(async (transaction) => {
      const reviews: ReviewLink[] = [];
      for (const each of unsafe) reviews.push(...(await openReviews(transaction, each, { env, about, authors })));
      const outcome = joinRulings(
        ruled.map(({ ruling }) => ruling),
        warnings.map(explainUnmatched),
      );
      const answer = withVerification(
        { service, serviceVersion, ...outcome, verification, review: reviews[0], reviews },
        requireVerification,
      );
      return recordCheck(transaction, {
        env,
        kind: 'deployment',
        about,
        subjects: atStake,
        authors,
        mode,
        breakGlass,
        answer,
      });
    });
  },
});

/** A written schema's findings have that schema's review. What the service would read across has one of its own. */
async function openReviews(
  transaction: Transaction,
  { evidence: { subject }, ruling, written }: RuledSubject,
  { env, about, authors }: { env: string; about: string; authors: readonly string[] },
): Promise<ReviewLink[]> {
  const opened: (ReviewLink | undefined)[] = [];
  const unsigned = new Set(ruling.reasons.map(({ findingId, code }) => code !== 'deploy-first' && findingId));
  const isOpen = (asks: readonly Ask[]) => asks.some(({ finding }) => unsigned.has(finding.id));
  let rest = ruling.asks;
  for (const measured of written) {
    const asks = rest.filter(({ finding }) => measured.findings.some(({ id }) => id === finding.id));
    rest = rest.filter((ask) => !asks.includes(ask));
    const proposal = { ...measured, env, subject, authors, ruling: { asks } };
    if (isOpen(asks)) opened.push(await openSchemaReview(transaction, proposal, { origin: 'deploy' }));
  }
  if (isOpen(rest)) {
    const title = `${about}: ${rest.map(({ finding }) => `${finding.path} ${finding.title}`).join(', ')}`.slice(0, 200);
    opened.push(
      await openReview(transaction, { env, subject, kind: 'deployment', origin: 'deploy', asks: rest, authors, title }),
    );
  }
  return opened.filter((link) => link !== undefined);
}
