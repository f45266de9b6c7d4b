import { z } from 'zod';
import type { Db } from '@/lib/adapters/db/db';
import type { ForgeConfig } from '@/lib/adapters/forge/forge-config';
import { Failure } from '@/lib/domain/failure';
import { matchesPattern } from '@/lib/domain/name-pattern';
import type { Context } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import type { Transaction } from '@/lib/features/transact';
import type { CommitCheck } from '@/lib/generated/sqlite/client';

/** Apart from its handler, so that those who enqueue it don't import the verdict. */
export const COMMIT_STATUS_JOB = { name: 'report-commit-statuses', data: z.object({ env: name, subject: name }) };

const FOLLOWED_MS = 30 * 24 * 3600 * 1000;

export const commitInput = z.object({
  /** Both go into the path of a request that carries our token. */
  repository: name.regex(/^\w[\w.-]*(\/(?!\.+(\/|$))[\w.-]+)+$/, 'Name a repository as owner/name'),
  commit: z
    .string()
    .toLowerCase()
    .regex(/^([\da-f]{40}|[\da-f]{64})$/, "Give a commit's whole hash"),
});

export function findForge({ config }: Pick<Context, 'config'>, repository: string): ForgeConfig | undefined {
  return config.commitStatuses.find(({ repositories }) =>
    repositories.some((pattern) => matchesPattern(pattern, repository)),
  );
}

export function requireForge(scope: Pick<Context, 'config'>, repository: string): void {
  if (findForge(scope, repository)) return;
  throw new Failure('bad-input', `No entry of commitStatuses, in the server's configuration, covers ${repository}.`);
}

export async function followCommit(
  { tx, now, enqueue }: Transaction,
  { checkId, ...key }: Omit<CommitCheck, 'checkedAt' | 'posted'>,
): Promise<void> {
  // A rerun posts again, since GitLab keeps statuses by pipeline.
  const latest = { checkId, checkedAt: now, posted: null };
  await tx.commitCheck.upsert({
    where: { env_subject_repository_commit_textHash: key },
    create: { ...key, ...latest },
    update: latest,
  });
  await enqueue(COMMIT_STATUS_JOB, { env: key.env, subject: key.subject });
}

/** The commits whose statuses still follow their verdicts. */
export function findFollowed(db: Db, where: { env: string; subject?: string }, now: Date): Promise<CommitCheck[]> {
  return db.commitCheck.findMany({ where: { ...where, checkedAt: { gt: new Date(now.getTime() - FOLLOWED_MS) } } });
}

/** Call it after anything that may change the verdict on a subject's proposals. */
export async function updateCommits({ tx, now, enqueue }: Transaction, env: string, subject: string): Promise<void> {
  if ((await findFollowed(tx, { env, subject }, now)).length > 0) await enqueue(COMMIT_STATUS_JOB, { env, subject });
}
