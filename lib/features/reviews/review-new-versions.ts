import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { progressOf } from '@/lib/domain/review/review-state';
import type { Context } from '@/lib/features/context';
import { findSubject } from '@/lib/features/schemas/load-subject';
import { transact } from '@/lib/features/transact';
import { loadApprovals } from './load-approvals';
import { openSchemaReview, ruleOnProposal } from './rule-on-proposal';
import { closeReview, lockReviews } from './settle-reviews';
import { findingIdsOf, findReviews } from './stored-review';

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
    const isSigned = ruled.ruling.asks.length === 0 || state === 'approved';
    const findings = JSON.stringify(ruled.findings.map(({ id, path, title }) => ({ id, path, title })));
    await tx.registration.upsert({
      where: { env_subject_version: reviewed },
      create: { ...reviewed, findings, signedFirst: isSigned },
      update: { findings },
    });
    if (!isSigned) {
      await openSchemaReview(transaction, ruled, { origin: 'unreviewed' });
      return;
    }
    await tx.schemaVersion.updateMany({ where: { id: stored.id }, data: { approval: 'approved' } });
    const ids = findingIdsOf(ruled.ruling).join();
    for (const review of await findReviews(tx, { where: { env: environment.name, subject, kind: 'schema' } })) {
      const isItsProposal = review.fingerprint === stored.fingerprint || findingIdsOf(review).join() === ids;
      if (review.state === 'approved' && review.version === null && isItsProposal) {
        await tx.review.update({ where: { id: review.id }, data: { version: asVersion } });
        transaction.audit({
          action: 'review.registered',
          env: environment.name,
          subject,
          summary: `Found the proposal of review ${review.id} registered as version ${asVersion}`,
          details: { review: review.id, version: asVersion },
        });
      }
      // Its findings were measured from an older base, which a version in between has since replaced.
      if (review.state === 'open' && review.version === asVersion) await closeReview(transaction, review, 'superseded');
    }
  });
}
