import { isDeepStrictEqual } from 'node:util';
import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { decide } from '@/lib/domain/verdict/decide';
import { findUnusedFields } from '@/lib/domain/verdict/find-unused-fields';
import { lineageOf } from '@/lib/domain/verdict/lineage';
import type { ReaderResult } from '@/lib/domain/verdict/ruling';
import { sceneOf } from '@/lib/domain/verdict/scene';
import { isAtRisk } from '@/lib/domain/verdict/troubles';
import type { Context } from '@/lib/features/context';
import { transact, type Transaction } from '@/lib/features/transact';
import { type Blockers, countBlockers, lockWatch, recordBlockers } from './count-blockers';
import { loadWatchMarks } from './find-due-subjects';
import { loadEvidence } from './load-evidence';

interface Place {
  env: string;
  subject: string;
}

/** Works out one subject's troubles, blocker counts and unused fields, and stores what has changed. */
export async function watchSubject(context: Context, environment: EnvironmentConfig, subject: string): Promise<void> {
  const { db } = context;
  const now = context.now();
  const place = { env: environment.name, subject };
  const marks = await loadWatchMarks(db, place.env, subject);
  const evidence = await loadEvidence(db, environment, subject, now);
  const scene = sceneOf(evidence);

  const atRisk = isAtRisk(scene);
  const troubled = atRisk
    ? decide({ kind: 'trouble' }, evidence).readers.filter(({ verdict }) => verdict === 'blocked')
    : [];
  const unused = findUnusedFields(scene);
  const ends = evidence.readership.readers.flatMap(({ countsUntil }) => countsUntil ?? []).sort((a, b) => +a - +b);
  const counts: Blockers[] = [];
  for (const { field } of await db.deprecation.findMany({ where: place, select: { field: true } })) {
    if (lineageOf([field], scene.history).size > 0)
      counts.push(await countBlockers({ db, environment, now }, evidence, field));
  }

  await transact(context, SYSTEM, async (transaction) => {
    await lockWatch(transaction, place.env, subject);
    const where = { env_subject: place };
    const last = await transaction.tx.subjectWatch.findUnique({ where });
    // Another worker began later, and has finished.
    if (last && last.watchedAt > now) return;
    const watch = { ...marks, watchedAt: now, dueAt: atRisk ? now : (ends[0] ?? null) };
    await transaction.tx.subjectWatch.upsert({ where, create: { ...place, ...watch }, update: watch });
    await storeTroubles(transaction, place, troubled);
    await storeUnused(transaction, place, unused);
    for (const blockers of counts) await recordBlockers(transaction, place, blockers);
  });
}

/** A reader's trouble is raised once, however its offsets and reasons move afterwards. */
async function storeTroubles(
  { tx, now, audit }: Transaction,
  place: Place,
  troubled: readonly ReaderResult[],
): Promise<void> {
  const keyOf = (who: Partial<Record<'service' | 'serviceVersion' | 'group', string | null | undefined>>) =>
    JSON.stringify([who.service, who.serviceVersion, who.group]);
  const stored = new Map((await tx.trouble.findMany({ where: place })).map((row) => [keyOf(row), row]));

  for (const [key, reader] of new Map(troubled.map((each) => [keyOf(each), each]))) {
    const { service = '', serviceVersion, team = null, group, summary } = reader;
    const blocking = troubled.filter((each) => keyOf(each) === key).flatMap((each) => each.reasons);
    const reasons = JSON.stringify(blocking.filter(({ verdict }) => verdict === 'blocked'));
    const row = stored.get(key);
    stored.delete(key);
    if (!row) {
      await tx.trouble.create({ data: { ...place, service, serviceVersion, team, group, reasons, since: now } });
      audit({
        ...place,
        action: 'trouble.found',
        summary: `Found trouble ahead: ${summary}`,
        details: { service, serviceVersion, team, group },
      });
    } else if (row.reasons !== reasons || row.team !== team) {
      await tx.trouble.update({ where: { id: row.id }, data: { reasons, team } });
    }
  }
  for (const { id } of stored.values()) await tx.trouble.delete({ where: { id } });
}

async function storeUnused(
  { tx }: Transaction,
  place: Place,
  unused: ReturnType<typeof findUnusedFields>,
): Promise<void> {
  const stored = await tx.unusedField.findMany({ where: place, select: { field: true, requiredBy: true } });
  if (isDeepStrictEqual(new Set(stored), new Set(unused))) return;
  await tx.unusedField.deleteMany({ where: place });
  const data = unused.map((each) => ({
    ...place,
    ...each,
    searchText: `${place.subject} ${each.field}`.toLowerCase(),
  }));
  await tx.unusedField.createMany({ data });
}
