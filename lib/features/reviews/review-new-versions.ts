import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { progressOf } from '@/lib/domain/review/review-state';
import type { Context } from '@/lib/features/context';
import { findSubject } from '@/lib/features/schemas/load-subject';
import { transact } from '@/lib/features/transact';
import { loadApprovals } from './load-approvals';
import { openSchemaReview, ruleOnProposal } from './rule-on-proposal';
import { lockReviews } from './settle-reviews';

/**
 * Looks at each version that has reached the registry since the baseline and is not approved, oldest first. One with
 * nothing left to sign becomes the next base; one with an unsigned finding gets a review marked unreviewed.
 */
export async function reviewNewVersions(
  context: Context,
  environment: EnvironmentConfig,
  only?: string,
): Promise<void> {
  const env = environment.name;
  const pending = await context.db.schemaVersion.findMany({
    where: { env, approval: 'unreviewed', problem: null, subject: { name: only } },
    select: { version: true, subject: { select: { name: true } } },
    orderBy: { version: 'asc' },
  });
  for (const { version, subject } of pending) {
    await reviewVersion(context, environment, subject.name, version).catch((error: unknown) => {
      context.log.error({ err: error, env, subject: subject.name, version }, "Can't review a new version");
    });
  }
}

async function reviewVersion(context: Context, environment: EnvironmentConfig, subject: string, asVersion: number) {
  const { db } = context;
  const stored = (await findSubject(db, environment.name, subject))?.versions.find(
    ({ version }) => version === asVersion,
  );
  if (!stored?.schema) return;
  // Deleting a version is one way to deal with it, after which its review may be withdrawn for good.
  const reviewed = { env: environment.name, subject, version: asVersion };
  if (stored.deleted && (await db.review.count({ where: reviewed })) > 0) return;
  const ruled = await ruleOnProposal(
    db,
    environment,
    { subject, schema: stored.schema, authors: [], asVersion },
    context.now(),
  );

  await transact(context, SYSTEM, async (transaction) => {
    const { tx } = transaction;
    await lockReviews(transaction, subject);
    const { state } = progressOf(
      { asks: ruled.ruling.asks, authors: [] },
      await loadApprovals(tx, environment, subject),
    );
    if (ruled.ruling.asks.length > 0 && state !== 'approved') {
      await openSchemaReview(transaction, ruled, { origin: 'unreviewed' });
      return;
    }
    await tx.schemaVersion.updateMany({ where: { id: stored.id }, data: { approval: 'approved' } });
    const proposed = {
      env: environment.name,
      subject,
      kind: 'schema',
      state: 'approved',
      fingerprint: stored.fingerprint ?? '',
    };
    await tx.review.updateMany({ where: { ...proposed, version: null }, data: { version: asVersion } });
    // Its findings were measured from an older base, which a version in between has since replaced.
    await tx.review.updateMany({
      where: { env: environment.name, subject, kind: 'schema', version: asVersion, state: 'open' },
      data: { state: 'superseded', updatedAt: transaction.now },
    });
  });
}
