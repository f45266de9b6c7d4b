import { z } from 'zod';
import { type Db, fromJson } from '@/lib/adapters/db/db';
import { checkContract } from '@/lib/domain/contracts/check-contract';
import type { Contract } from '@/lib/domain/contracts/contract';
import type { TermChange } from '@/lib/domain/contracts/terms';
import { isClosed } from '@/lib/domain/review/review-state';
import { listFields } from '@/lib/domain/schema/find-fields';
import { environmentOf } from '@/lib/features/context';
import { name, pageOf, paging } from '@/lib/features/inputs';
import { loadReadership } from '@/lib/features/inventory/load-readership';
import { loadReview } from '@/lib/features/reviews/stored-review';
import { query } from '@/lib/features/use-case';
import type { ContractRevision } from '@/lib/generated/sqlite/client';
import { ownershipOf } from './assign-owners';
import { loadContractFacts } from './load-contract';
import { loadTopics } from './load-topics';
import { requireSubject } from './require-subject';

type RevisionState = 'in-force' | 'replaced' | 'proposed' | 'withdrawn';

const MAX_SUGGESTED_PATHS = 2000;

export const getContract = query({
  summary: "A subject's contract, how it stands against the evidence, and any edit that waits for sign-off",
  permission: 'read',
  input: z.object({ env: name, subject: name }),
  async run(reading, { env, subject }) {
    const { db, now } = reading;
    const environment = environmentOf(reading, env);
    await requireSubject(db, env, subject);
    const { revision, written, tagged, contract, latest, metadata } = await loadContractFacts(db, env, subject);
    const newest = await db.contractRevision.findFirst({ where: { env, subject }, orderBy: { revision: 'desc' } });
    const [described] = await describeRevisions(db, newest ? [newest] : []);
    const { readers } = await loadReadership(db, environment, subject, now);
    const successors =
      contract.successor === undefined
        ? 0
        : await db.subject.count({ where: { env, name: contract.successor, deleted: false } });
    const sources = await db.sourceStatus.findMany({ where: { env } });
    const staleSources = sources
      .filter(({ evidenceAt }) => now.getTime() - (evidenceAt?.getTime() ?? 0) > environment.policy.maxEvidenceAge)
      .map(({ source }) => source);
    const model = latest?.schema.model;

    return {
      subject,
      /** As it was written, and as `contract apply` takes it. */
      contract: written,
      taggedPersonal: tagged,
      owner: ownershipOf(environment, subject, { owner: written.owner, metadata }) ?? null,
      revision: revision?.revision ?? null,
      proposed:
        newest && described?.state === 'proposed'
          ? { ...described, contract: fromJson<Contract>(newest.contract) }
          : null,
      lastRevision: newest?.revision ?? 0,
      checks: checkContract(contract, {
        model,
        topics: await loadTopics(db, env, subject),
        readers,
        successorExists: successors > 0,
        staleSources,
      }),
      paths: model ? listFields(model, MAX_SUGGESTED_PATHS).map(({ path }) => path) : [],
    };
  },
});

export const listContractRevisions = query({
  summary: "The history of a subject's contract, newest first",
  permission: 'read',
  input: z.object({ env: name, subject: name, ...paging }),
  async run(reading, { env, subject, ...page }) {
    environmentOf(reading, env);
    await requireSubject(reading.db, env, subject);
    const where = { env, subject };
    const rows = await reading.db.contractRevision.findMany({ where, orderBy: { revision: 'desc' }, ...pageOf(page) });
    return {
      rows: await describeRevisions(reading.db, rows),
      total: await reading.db.contractRevision.count({ where }),
    };
  },
});

/** A proposal whose review was withdrawn waits for nobody. */
async function describeRevisions(db: Db, rows: readonly ContractRevision[]) {
  const id = rows.find(({ state }) => state === 'proposed')?.reviewId ?? undefined;
  const review = id === undefined ? undefined : await loadReview(db, id);
  return rows.map(({ revision, state, author, reason, madeAt, enactedAt, reviewId, changes }) => {
    const reviewState = state === 'proposed' ? review?.state : undefined;
    return {
      revision,
      state: (reviewState && isClosed(reviewState) ? 'withdrawn' : state) as RevisionState,
      author,
      reason,
      madeAt,
      enactedAt,
      reviewId,
      reviewState,
      changes: fromJson<TermChange[]>(changes),
    };
  });
}
