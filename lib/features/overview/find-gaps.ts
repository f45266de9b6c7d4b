import { fromJson } from '@/lib/adapters/db/db';
import type { Scene } from '@/lib/features/inventory/find-running';
import { keepUnclaimed } from './count-unclaimed';

export interface Gap {
  kind:
    | 'hidden-groups'
    | 'unreadable-groups'
    | 'unreadable-topics'
    | 'unread-topics'
    | 'unclaimed-groups'
    | 'unparsed-subjects';
  total: number;
  /** The first few logs, groups, topics or subjects that it concerns. */
  names: string[];
}

const NAMED = 5;

/** What makes verdicts `unknown`, beyond a source that has failed or gone stale. */
export async function findGaps(scene: Scene): Promise<Gap[]> {
  const { db, environment } = scene;
  const env = environment.name;
  const few = { select: { name: true }, take: NAMED } as const;
  const gapOf = (kind: Gap['kind'], total: number, rows: { name: string }[]): Gap => {
    return { kind, total, names: rows.map(({ name }) => name) };
  };
  const topicGap = async (kind: Gap['kind'], where: object) =>
    gapOf(kind, await db.topicDigest.count({ where }), await db.topicDigest.findMany({ where, ...few }));

  const hiding = await db.sourceStatus.findMany({
    where: { env, source: { not: 'registry' }, evidenceAt: { not: null }, listsAllGroups: false },
  });
  const troubled = { env, problem: { not: null } };
  const unparsed = { ...troubled, deleted: false };
  const gaps: Gap[] = [
    await findUnclaimed(scene),
    { kind: 'hidden-groups', total: hiding.length, names: hiding.map(({ source }) => source) },
    gapOf(
      'unreadable-groups',
      await db.group.count({ where: troubled }),
      await db.group.findMany({ where: troubled, ...few }),
    ),
    await topicGap('unreadable-topics', troubled),
    await topicGap('unread-topics', { env, unread: { gt: 0 }, problem: null }),
    gapOf(
      'unparsed-subjects',
      await db.subject.count({ where: unparsed }),
      await db.subject.findMany({ where: unparsed, ...few }),
    ),
  ];
  return gaps.filter(({ total }) => total > 0);
}

/** The first of the last sync's list are looked at again, so that a group leaves it as soon as it is claimed. */
async function findUnclaimed(scene: Scene): Promise<Gap> {
  const tally = await scene.db.unclaimedGroups.findUnique({ where: { env: scene.environment.name } });
  const listed = fromJson<string[]>(tally?.names ?? '[]');
  const still = listed.length === 0 ? [] : await keepUnclaimed(scene, listed);
  return {
    kind: 'unclaimed-groups',
    total: (tally?.total ?? 0) - listed.length + still.length,
    names: still.slice(0, NAMED),
  };
}
