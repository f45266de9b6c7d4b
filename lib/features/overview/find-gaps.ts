import type { Scene } from '@/lib/features/inventory/find-running';
import { loadInventory } from '@/lib/features/inventory/load-inventory';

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
  const unclaimed = (await loadInventory(scene)).groups.filter(({ standing }) => standing === 'unclaimed');
  const gaps: Gap[] = [
    gapOf('unclaimed-groups', unclaimed.length, unclaimed.slice(0, NAMED)),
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
