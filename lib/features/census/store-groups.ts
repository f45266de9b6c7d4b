import { type Database, fromJson, inBatches } from '@/lib/adapters/db/db';
import { insertRows } from '@/lib/adapters/db/insert-rows';
import type { GroupSurvey, LogSurvey } from '@/lib/adapters/log/log';
import type { Group, GroupPosition } from '@/lib/generated/sqlite/client';
import type { LogName } from './store-topics';

type Description = Pick<Group, 'state' | 'clientIds' | 'members' | 'problem'>;

const EXPIRED: Description = { state: 'expired', clientIds: '[]', members: 0, problem: null };

/** Writes what has changed of the groups. One that is no longer listed is remembered on its topics, with no offsets. */
export async function storeGroups(
  db: Database,
  log: LogName,
  { groups, listing, groupsExpire }: LogSurvey,
  topicIds: ReadonlyMap<string, number>,
  now: Date,
): Promise<void> {
  let rows = await db.group.findMany({ where: log });
  const known = new Set(rows.map(({ name }) => name));
  const surveys = groups.filter(({ name, dormant, state }) => !dormant || state === 'active' || known.has(name));
  const listed = new Map(surveys.map((survey) => [survey.name, survey]));
  const found = surveys.filter(({ name }) => !known.has(name));
  if (found.length > 0) {
    const data = found.map((survey) => ({ ...log, name: survey.name, activeAt: now, ...describe(survey) }));
    await db.$transaction((tx) => insertRows(tx, 'Group', data));
    rows = await db.group.findMany({ where: log });
  }
  const stored = new Map(rows.map(({ id }) => [id, [] as GroupPosition[]]));
  for (const row of await db.groupPosition.findMany({ where: { group: log } })) stored.get(row.groupId)?.push(row);

  const changes = rows.flatMap((row) => {
    const survey = listed.get(row.name);
    if (!survey && listing === 'interrupted') return [];
    const all = stored.get(row.id) ?? [];
    const current =
      groupsExpire === false && new Set(Array.from(survey?.offsets.keys() ?? [], (name) => topicIds.get(name)));
    const before = current ? all.filter(({ topicId }) => current.has(topicId)) : all;
    const after = survey?.problem === undefined ? positionsOf(row.id, survey, before, topicIds, now) : before;
    const description = survey ? describe(survey) : EXPIRED;
    const change = {
      id: row.id,
      description: isDescribed(row, description) ? undefined : description,
      positions: before.length < all.length || after.some((position) => !before.includes(position)) ? after : undefined,
      isActive:
        known.has(row.name) && (survey?.state === 'active' || after.some((position) => position.movedAt === now)),
      isForgotten: !survey && before.length === 0,
    };
    return change.description || change.positions || change.isActive || change.isForgotten ? [change] : [];
  });

  for (const batch of inBatches(changes)) {
    const idsOf = (chosen: typeof batch) => ({ in: chosen.map(({ id }) => id) });
    await db.$transaction(async (tx) => {
      for (const { id, description } of batch) {
        if (description) await tx.group.updateMany({ where: { id }, data: description });
      }
      await tx.group.updateMany({
        where: { id: idsOf(batch.filter((each) => each.isActive)) },
        data: { activeAt: now },
      });
      await tx.groupPosition.deleteMany({ where: { groupId: idsOf(batch.filter((each) => each.positions)) } });
      await insertRows(
        tx,
        'GroupPosition',
        batch.flatMap((each) => each.positions ?? []),
      );
      await tx.group.deleteMany({ where: { id: idsOf(batch.filter((each) => each.isForgotten)) } });
    });
  }
}

function describe({ state, clientIds, members, problem }: GroupSurvey): Description {
  return { state, clientIds: JSON.stringify(clientIds.toSorted()), members: members ?? null, problem: problem ?? null };
}

function isDescribed(row: Group, { state, clientIds, members, problem }: Description): boolean {
  return row.state === state && row.clientIds === clientIds && row.members === members && row.problem === problem;
}

/** A position that has not changed is returned as the same object. */
function positionsOf(
  groupId: number,
  survey: GroupSurvey | undefined,
  before: readonly GroupPosition[],
  topicIds: ReadonlyMap<string, number>,
  now: Date,
): GroupPosition[] {
  const stored = new Map(before.map((position) => [position.topicId, position]));
  const committed = new Map<number, Record<number, string>>(before.map(({ topicId }) => [topicId, {}]));
  const routed = new Map<number, string>();
  for (const [topic, offsets] of survey?.offsets ?? []) {
    const [topicId, subjects] = [topicIds.get(topic), survey?.subjects?.get(topic)];
    if (topicId === undefined) continue;
    committed.set(topicId, offsets);
    if (subjects) routed.set(topicId, JSON.stringify(subjects.toSorted()));
  }
  return [...committed].map(([topicId, byPartition]) => {
    const offsets = JSON.stringify(byPartition);
    const old = stored.get(topicId);
    const subjects = routed.get(topicId) ?? null;
    if (!old) return { groupId, topicId, offsets, subjects, movedAt: now };
    if (old.offsets === offsets && old.subjects === subjects) return old;
    // An offset that merely expired is no sign of life.
    const earlier = fromJson<Record<string, string>>(old.offsets);
    const hasMoved = Object.entries(byPartition).some(([partition, offset]) => earlier[partition] !== offset);
    return { ...old, offsets, subjects, movedAt: hasMoved ? now : old.movedAt };
  });
}
