import { randomUUID } from 'node:crypto';
import type { Disagreement } from '@/lib/domain/inventory/find-disagreements';
import type { GroupStanding } from '@/lib/domain/inventory/group-standing';
import { sha256 } from '@/lib/domain/hash';
import { toJson } from '@/lib/domain/json';
import { findExcusedGroups } from './find-excused-groups';
import type { Scene } from './find-running';
import { surveyInventory } from './survey-inventory';

/** A digest is made again this often, whatever has changed. */
const KEPT_FOR_MS = 3600 * 1000;

export interface Inventory {
  /** In the order of their names. */
  groups: { name: string; standing: GroupStanding; declaredBy: string[] }[];
  /** In the order of their services. */
  disagreements: Disagreement[];
}

export const byService = (a: Disagreement, b: Disagreement): number => a.service.localeCompare(b.service);

/** It takes too long for a page on a large cluster. */
export async function computeInventory(scene: Scene): Promise<Inventory> {
  const { owners, disagreements } = await surveyInventory(scene);
  return {
    groups: Array.from(owners, ([name, { standing, declaredBy }]) => ({ name, standing, declaredBy })),
    disagreements: disagreements.sort(byService),
  };
}

/** After a census: stores every group's standing and every disagreement, unless nothing that they rest on has moved. */
export async function digestInventory(scene: Scene): Promise<void> {
  const { db, environment, now } = scene;
  const where = { env: environment.name };
  // Every deployment, claim and retirement is audited. It is read first, so that a change made meanwhile counts as later.
  const sequence = (await db.auditHead.findUnique({ where: { id: 1 } }))?.sequence ?? 0;
  const revision = sha256(toJson([sequence, environment.policy, Math.floor(+now / KEPT_FOR_MS), await logsOf(scene)]));
  if (await db.inventoryDigest.count({ where: { ...where, revision } })) return;

  const body = JSON.stringify(await computeInventory(scene));
  const data = { revision, sequence, body, stamp: randomUUID(), madeAt: now };
  await db.inventoryDigest.upsert({ where, create: { ...where, ...data }, update: data, select: { env: true } });
}

/** What a sync changes with no audit entry. */
async function logsOf(scene: Scene): Promise<unknown[]> {
  const { db, environment } = scene;
  const where = { env: environment.name };
  const retired = (await db.retirement.findMany({ where, select: { group: true } })).map(({ group }) => group);
  return [
    await db.group.aggregate({ where, _count: true, _sum: { id: true } }),
    await db.groupPosition.aggregate({ where: { group: where }, _sum: { groupId: true, topicId: true } }),
    await db.groupPosition.findMany({ where: { group: where, subjects: { not: null } }, select: { subjects: true } }),
    await db.topic.count({ where }),
    await db.topicSubject.aggregate({ where, _count: true, _sum: { topicId: true } }),
    await db.sighting.findMany({ where }),
    [...(await findExcusedGroups(scene, retired))],
  ];
}
