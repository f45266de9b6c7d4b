import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import { isFinished } from '@/lib/domain/review/review-state';
import { environmentOf } from '@/lib/features/context';
import { name, prose, whole } from '@/lib/features/inputs';
import type { Transaction } from '@/lib/features/transact';
import { command } from '@/lib/features/use-case';
import { changesOf } from './changes-of';
import { lockReview } from './lock-review';
import { supersedeReviews } from './open-review';
import { lockProposal, proposalInput } from './proposal-input';
import { refusalIfClosed } from './refusals';
import { ruleAgain, type KeptProposal, type StoredCheck } from './rule-again';
import { openSchemaReview, type Ruled } from './rule-on-proposal';
import type { ReviewLink, StoredReview } from './stored-review';

export const markChange = command({
  summary: 'Mark a change as one of meaning, so that it needs sign-off as a finding does',
  permission: 'discuss',
  input: proposalInput.extend({ change: name, reason: prose }),
  async run(transaction, { change: changeId, reason, ...named }) {
    const { tx, audit } = transaction;
    const proposal = await lockProposal(transaction, named);
    const { env, subject } = proposal;
    const change = changesOf(await ruleOnKept(transaction, proposal)).find(({ id }) => id === changeId);
    if (!change) throw new Failure('conflict', "The proposal doesn't make this change to the last approved version.");

    const key = { env, subject, changeId };
    const isNew = (await tx.markedChange.count({ where: key })) === 0;
    if (isNew) await tx.markedChange.create({ data: { ...key, reason } });
    const review = await reviewAgain(transaction, proposal);
    if (isNew) {
      const summary = `Marked a change to ${change.path || subject} as one of meaning: ${reason}`;
      audit({
        action: 'review.change-marked',
        env,
        subject,
        summary,
        details: { review: review?.id, change: changeId },
      });
    }
    return { review };
  },
});

export const recheckReview = command({
  summary:
    "Measure a review's proposal again, as when another version has been approved since. You don't become its author.",
  permission: 'check',
  input: z.object({ id: whole }),
  run: async (transaction, { id }) => ({ review: await reviewAgain(transaction, await lockReview(transaction, id)) }),
});

async function ruleOnKept(transaction: Transaction, kept: KeptProposal): Promise<Ruled> {
  const { tx: db, now } = transaction;
  const ruled = await ruleAgain({ db, environment: environmentOf(transaction, kept.env), now }, kept);
  if (!ruled) throw new Failure('bad-input', 'This is not a check or a review of a schema.');
  return ruled;
}

/** Gives the review of the findings that the proposal has now. */
async function reviewAgain(
  transaction: Transaction,
  proposal: StoredReview | StoredCheck,
): Promise<ReviewLink | undefined> {
  const ruled = await ruleOnKept(transaction, proposal);
  const link = proposal.link ?? undefined;
  if (!('asks' in proposal)) return openSchemaReview(transaction, ruled, { origin: 'check', link });

  const { id, env, subject, origin, strangers } = proposal;
  const refusal = isFinished(proposal)
    ? new Failure('conflict', 'This schema is approved and registered.')
    : refusalIfClosed(proposal);
  if (refusal) throw refusal;
  if (ruled.findings.length === 0) await supersedeReviews(transaction, { env, subject, id });
  return openSchemaReview(transaction, ruled, { origin, link, strangers, revises: id });
}
