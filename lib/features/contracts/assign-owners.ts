import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { type Db, fromJson, inBatches } from '@/lib/adapters/db/db';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { ownerInMetadata } from '@/lib/domain/contracts/registry-metadata';
import { matchesPattern } from '@/lib/domain/name-pattern';
import { ensureTeams } from '@/lib/features/access/teams';
import { type Context, environmentOf } from '@/lib/features/context';
import { transact } from '@/lib/features/transact';

export const CONTRACTS_LOCK = 'contracts';

export interface Ownership {
  team: string;
  source: 'contract' | 'configuration' | 'registry';
}

/** The contract's owner, or else the first pattern's in the configuration, or else the one in the registry's metadata. */
export function ownershipOf(
  { owners }: EnvironmentConfig,
  subject: string,
  { owner, metadata }: { owner?: string | null | undefined; metadata: unknown },
): Ownership | undefined {
  if (owner) return { team: owner, source: 'contract' };
  const configured = owners.find(({ pattern }) => matchesPattern(pattern, subject));
  if (configured) return { team: configured.team, source: 'configuration' };
  const registered = metadata === null ? undefined : ownerInMetadata(metadata);
  return registered === undefined ? undefined : { team: registered, source: 'registry' };
}

/** Brings every subject's owner up to date. It writes nothing where nothing has changed. */
export async function assignOwners(context: Context, env: string): Promise<void> {
  const environment = environmentOf(context, env);
  if ((await findReassigned(context.db, environment)).size === 0) return;
  await transact(context, SYSTEM, async ({ tx, lock, audit }) => {
    await lock(CONTRACTS_LOCK, env);
    for (const [owner, subjects] of await findReassigned(tx, environment)) {
      if (owner !== null) await ensureTeams(tx, [owner]);
      for (const batch of inBatches(subjects))
        await tx.subject.updateMany({ where: { env, name: { in: batch } }, data: { owner } });
      const what = subjects.length === 1 ? subjects.join() : `${subjects.length} subjects`;
      audit({
        action: 'subject.owner-assigned',
        env,
        summary: `Gave ${what} to ${owner ?? 'no team'}`,
        details: { owner, subjects },
      });
    }
  });
}

/** Subjects by the owner that they should have and don't. */
async function findReassigned(db: Db, environment: EnvironmentConfig): Promise<Map<string | null, string[]>> {
  const env = environment.name;
  const subjects = await db.subject.findMany({
    where: { env },
    select: { id: true, name: true, owner: true, latestVersion: true },
  });
  const contracts = await db.contractRevision.findMany({
    where: { env, state: 'in-force' },
    select: { subject: true, owner: true },
  });
  const versions = await db.schemaVersion.findMany({
    where: { env, metadata: { not: null } },
    select: { subjectId: true, version: true, metadata: true },
  });
  const named = new Map(contracts.map(({ subject, owner }) => [subject, owner]));
  const metadataOf = new Map(versions.map(({ subjectId, version, metadata }) => [`${subjectId} ${version}`, metadata]));

  const reassigned = new Map<string | null, string[]>();
  for (const { id, name, owner, latestVersion } of subjects) {
    const metadata = fromJson(metadataOf.get(`${id} ${latestVersion}`) ?? 'null');
    const team = ownershipOf(environment, name, { owner: named.get(name), metadata })?.team ?? null;
    if (team !== owner && !reassigned.get(team)?.push(name)) reassigned.set(team, [name]);
  }
  return reassigned;
}
