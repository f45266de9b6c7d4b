import type { Db } from '@/lib/adapters/db/db';

/** Naming an unknown team creates it. */
export async function ensureTeams(tx: Db, names: Iterable<string>): Promise<void> {
  for (const name of [...new Set(names)].sort()) {
    await tx.team.upsert({ where: { name }, create: { name }, update: { name } });
  }
}

export async function setTeams(tx: Db, userId: string, teams: readonly string[]): Promise<void> {
  await ensureTeams(tx, teams);
  await tx.membership.deleteMany({ where: { userId } });
  await tx.membership.createMany({ data: [...new Set(teams)].map((teamName) => ({ userId, teamName })) });
}
