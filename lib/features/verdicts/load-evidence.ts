import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import type { Db } from '@/lib/adapters/db/db';
import { logsOf } from '@/lib/adapters/log/log-config';
import type { Mode } from '@/lib/domain/compatibility/modes';
import type { Reader } from '@/lib/domain/inventory/readership';
import { policyFor } from '@/lib/domain/policy';
import type { Evidence, KnownVersion, SourceEvidence } from '@/lib/domain/verdict/evidence';
import { loadReadership } from '@/lib/features/inventory/load-readership';
import { withBacklogs } from '@/lib/features/queues/with-backlogs';
import { loadApprovals } from '@/lib/features/reviews/load-approvals';
import { findSubject } from '@/lib/features/schemas/load-subject';
import { loadTopics } from './load-topics';

/**
 * All that a verdict on one subject rests on; the registry need not have the subject. Every look-up is by index, so
 * other subjects and services cost nothing. `candidates` are the reads and writes of a service version that isn't
 * deployed yet.
 */
export async function loadEvidence(
  db: Db,
  environment: EnvironmentConfig,
  subject: string,
  now: Date,
  candidates: readonly Pick<Reader, 'topic' | 'group'>[] = [],
): Promise<Evidence> {
  const env = environment.name;
  // First, so that a sync in between can only make the evidence newer than we say.
  const statuses = await db.sourceStatus.findMany({ where: { env } });
  const known = await findSubject(db, env, subject);
  const readership = await loadReadership(db, environment, subject, now);
  const parties: typeof candidates = [...readership.readers, ...readership.writers, ...candidates];
  const topics = await loadTopics(
    db,
    env,
    subject,
    parties.flatMap(({ topic }) => topic ?? []),
  );

  const sourceOf = (name: string, kind: SourceEvidence['kind']): SourceEvidence => {
    const status = statuses.find(({ source }) => source === name);
    const evidenceAt = (kind === 'schemas' ? known?.staleSince : undefined) ?? status?.evidenceAt ?? undefined;
    return {
      name,
      kind,
      evidenceAt,
      error: status?.error ?? undefined,
      listsAllGroups: status?.listsAllGroups ?? false,
    };
  };

  return {
    subject,
    now,
    policy: policyFor(environment.policy, subject),
    mode: (known?.mode ?? 'NONE') as Mode,
    owner: known?.owner ?? undefined,
    versions: (known?.versions ?? []).map(({ version, deleted, schema, fingerprint, approval }) => ({
      version,
      deleted,
      schema,
      fingerprint: fingerprint ?? undefined,
      approval: approval as KnownVersion['approval'],
    })),
    sources: [
      sourceOf('registry', 'schemas'),
      ...Array.from(logsOf(environment).keys(), (name) => sourceOf(name, 'log')),
    ],
    topics: await withBacklogs(
      { db, environment, now },
      known,
      topics,
      parties.flatMap(({ group }) => group ?? []),
    ),
    readership,
    approvals: await loadApprovals(db, environment, subject),
  };
}
