import { z } from 'zod';
import { fromJson } from '@/lib/adapters/db/db';
import { contractSchema } from '@/lib/domain/contracts/contract-schema';
import { changedTerms } from '@/lib/domain/contracts/terms';
import { Failure } from '@/lib/domain/failure';
import { environmentOf } from '@/lib/features/context';
import { email, name, prose, whole } from '@/lib/features/inputs';
import { knownAuthors } from '@/lib/features/reviews/known-authors';
import { openReview } from '@/lib/features/reviews/open-review';
import { lockReviews } from '@/lib/features/reviews/settle-reviews';
import { loadReview } from '@/lib/features/reviews/stored-review';
import type { Transaction } from '@/lib/features/transact';
import { command } from '@/lib/features/use-case';
import type { ContractRevision } from '@/lib/generated/sqlite/client';
import { applyContractReview, putInForce } from './apply-contract-review';
import { CONTRACTS_LOCK } from './assign-owners';
import { contractAsksFor } from './contract-asks-for';
import { loadContractFacts } from './load-contract';
import { requireSubject } from './require-subject';

const input = z.object({
  env: name,
  subject: name,
  contract: contractSchema,
  reason: prose.optional(),
  authors: z.array(email).max(100).optional(),
  /** The last revision that the editor saw. If there is a later one, nothing is saved. */
  lastRevision: whole.optional(),
});

type Input = z.output<typeof input>;

export const applyContract = command({
  summary: "Replace a subject's contract. A changed promise waits for sign-off; the rest takes effect at once",
  permission: 'contracts',
  input,
  async run(transaction, edit) {
    const { tx, actor, now, lock } = transaction;
    const { env, subject, contract } = edit;
    const environment = environmentOf(transaction, env);
    await lockReviews(transaction, subject);
    await lock(CONTRACTS_LOCK, env);
    const { owner } = await requireSubject(tx, env, subject);
    if (actor.onlyTeam !== undefined && (owner ?? contract.owner ?? actor.onlyTeam) !== actor.onlyTeam) {
      throw new Failure(
        'forbidden',
        `This token acts for "${actor.onlyTeam}" alone, and ${subject} is another team's.`,
      );
    }
    const last = await tx.contractRevision.findFirst({ where: { env, subject }, orderBy: { revision: 'desc' } });
    if (edit.lastRevision !== undefined && edit.lastRevision !== (last?.revision ?? 0)) {
      throw new Failure(
        'conflict',
        `${last?.author ?? 'Someone'} changed this contract while you were editing it. Look at it again first.`,
      );
    }

    const facts = await loadContractFacts(tx, env, subject);
    const changes = changedTerms({ before: facts.written, after: contract });
    if (changes.length === 0)
      return { outcome: 'unchanged' as const, revision: facts.revision?.revision ?? null, changes };

    const isRerun =
      last?.state === 'proposed' && changedTerms({ before: fromJson(last.contract), after: contract }).length === 0;
    const row = isRerun ? last : await propose(transaction, edit, last, JSON.stringify(changes));
    const asks = await contractAsksFor({ db: tx, environment, now }, subject, contract);
    const review = await openReview(transaction, {
      env,
      subject,
      kind: 'contract',
      origin: actor.kind === 'person' ? 'browser' : 'check',
      asks,
      authors: await knownAuthors(tx, actor, edit.authors),
      payload: row.contract,
    });
    if (review) await applyContractReview(transaction, await loadReview(tx, review.id));
    else await putInForce(transaction, row);

    const { state } = await tx.contractRevision.update({
      where: { id: row.id },
      data: { reviewId: review?.id ?? null },
    });
    const outcome = state === 'proposed' ? ('proposed' as const) : ('applied' as const);
    return { outcome, revision: row.revision, changes, review, findings: asks.map(({ finding }) => finding) };
  },
});

/** A subject has one proposal at a time. Sign-offs are for findings, so those given to the last one carry over. */
async function propose(
  { tx, actor, now, audit }: Transaction,
  { env, subject, contract, reason }: Input,
  last: ContractRevision | null,
  changes: string,
): Promise<ContractRevision> {
  if (last?.state === 'proposed') {
    await tx.contractRevision.update({ where: { id: last.id }, data: { state: 'withdrawn' } });
    const waiting = { env, subject, kind: 'contract', state: { in: ['open', 'changes-requested'] } };
    await tx.reviewWait.deleteMany({ where: { review: waiting } });
    await tx.review.updateMany({ where: waiting, data: { state: 'superseded', updatedAt: now } });
  }
  const revision = (last?.revision ?? 0) + 1;
  audit({
    action: 'contract.edited',
    env,
    subject,
    summary: `Wrote revision ${revision} of the contract for ${subject}`,
    details: { revision, reason },
  });
  const content = { contract: JSON.stringify(contract), changes, owner: contract.owner, reason };
  return tx.contractRevision.create({
    data: { env, subject, revision, ...content, state: 'proposed', author: actor.name, madeAt: now },
  });
}
