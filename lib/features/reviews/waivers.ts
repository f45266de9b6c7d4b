import { z } from 'zod';
import { fromJson, type Db } from '@/lib/adapters/db/db';
import { Failure } from '@/lib/domain/failure';
import { isAuthor } from '@/lib/domain/review/review-state';
import type { Outcome } from '@/lib/domain/verdict/verdict';
import { environmentOf } from '@/lib/features/context';
import { name, prose, whole } from '@/lib/features/inputs';
import type { Transaction } from '@/lib/features/transact';
import { command } from '@/lib/features/use-case';
import { WATCH_JOB } from '@/lib/features/verdicts/watch-job';
import type { Waiver } from '@/lib/generated/sqlite/client';
import { updateCommits } from './follow-commit';
import { nameOf } from './lock-review';
import { lockProposal, proposalInput } from './proposal-input';
import { ruleAgain } from './rule-again';

const LONGEST_DAYS = 90;

export const grantWaiver = command({
  summary: "Set one reason of a review's or a check's verdict aside, until a time",
  permission: 'waive',
  input: proposalInput.extend({
    /** These name the reason, as the verdict gives it. A deployment's reasons may be of several subjects. */
    code: name,
    subject: name.optional(),
    service: name.optional(),
    group: name.optional(),
    field: name.optional(),
    reason: prose,
    expiresAt: z.iso.datetime({ offset: true }).transform((text) => new Date(text)),
  }),
  async run(transaction, { code, service, group, field, reason, expiresAt, ...input }) {
    const { tx, actor, now } = transaction;
    const days = (expiresAt.getTime() - now.getTime()) / (24 * 3600 * 1000);
    if (days <= 0 || days > LONGEST_DAYS)
      throw new Failure('bad-input', `A waiver must expire within the next ${LONGEST_DAYS} days.`);

    const proposal = await lockProposal(transaction, input);
    const { env, authors } = proposal;
    const grantedBy = nameOf(actor);
    const ruled = await ruleAgain({ db: tx, environment: environmentOf(transaction, env), now }, proposal);
    if (
      authors.includes(grantedBy) ||
      (ruled && isAuthor(grantedBy, { ...ruled.ruling, authors }, ruled.evidence.approvals))
    ) {
      throw new Failure('forbidden', 'You are an author of this change, so another admin must grant the waiver.');
    }

    const terms = {
      env,
      code,
      service: service ?? null,
      group: group ?? null,
      field: field ?? null,
      grantedBy,
      reason,
    };
    // A double click, or a retry after a timeout.
    const repeated = await tx.waiver.findFirst({
      where: { ...terms, subject: ruled?.subject ?? input.subject, expiresAt: { gt: now } },
    });
    if (repeated) return repeated;

    const { reasons = [] } = ruled?.ruling ?? ('answer' in proposal ? fromJson<Outcome>(proposal.answer) : {});
    const waived = reasons.find(
      (each) =>
        each.code === code &&
        each.service === service &&
        each.group === group &&
        each.field === field &&
        (input.subject ?? each.subject) === each.subject,
    );
    const subject = waived?.subject;
    if (!waived || subject === undefined)
      throw new Failure(
        'conflict',
        "The verdict doesn't have this reason. Give its code, service, group and field as they are.",
      );
    if (waived.verdict === 'needs-review')
      throw new Failure('bad-input', "A sign-off can't be waived. In an emergency, use --break-glass.");

    const waiver = await tx.waiver.create({
      data: { ...terms, subject, expiresAt, problem: waived.problem, grantedAt: now },
    });
    await announce(transaction, waiver, 'waiver.granted', `Waived "${waived.problem}": ${reason}`, input);
    return waiver;
  },
});

export const endWaiver = command({
  summary: 'End a waiver before it expires',
  permission: 'waive',
  input: z.object({ id: whole }),
  async run(transaction, { id }) {
    const { tx, now } = transaction;
    const { count } = await tx.waiver.updateMany({ where: { id, expiresAt: { gt: now } }, data: { expiresAt: now } });
    const waiver = await tx.waiver.findUnique({ where: { id } });
    if (!waiver) throw new Failure('not-found', `There is no waiver ${id}.`);
    if (count > 0)
      await announce(transaction, waiver, 'waiver.ended', `Ended the waiver of ${waiver.grantedBy}: ${waiver.reason}`);
    return waiver;
  },
});

/** The waivers that held at any moment of a period. */
export function findWaivers(
  db: Db,
  env: string,
  subjects: readonly string[],
  from: Date,
  to = from,
): Promise<Waiver[]> {
  const where = { env, subject: { in: [...subjects] }, grantedAt: { lte: to }, expiresAt: { gt: from } };
  return db.waiver.findMany({ where, orderBy: { id: 'asc' } });
}

async function announce(
  transaction: Transaction,
  { id, env, subject, code, service, group, field, expiresAt }: Waiver,
  action: string,
  summary: string,
  source: z.output<typeof proposalInput> = {},
): Promise<void> {
  transaction.audit({
    action,
    env,
    subject,
    summary,
    details: { ...source, waiver: id, code, service, group, field, expiresAt },
  });
  await transaction.enqueue(WATCH_JOB, { env, subjects: [subject] });
  await updateCommits(transaction, env, subject);
}
