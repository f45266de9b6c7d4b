import { parseMode } from '@/lib/domain/compatibility/modes';
import type { FormatName } from '@/lib/domain/formats/format';
import { groupBy } from '@/lib/domain/group-by';
import { environmentOf } from '@/lib/features/context';
import { unknownSubject } from '@/lib/features/schemas/load-subject';
import { query } from '@/lib/features/use-case';
import { subjectInput } from './subject-versions';

/** A type that every subject uses has thousands of referrers. */
const MAX_REFERENCES = 2_000;

export const getSubject = query({
  summary: 'Get a subject with its versions, its topics, and references in both directions',
  permission: 'read',
  input: subjectInput,
  async run({ db, config }, { env, subject: name }) {
    environmentOf({ config }, env);
    const subject = await db.subject.findUnique({
      where: { env_name: { env, name } },
      omit: { searchText: true },
      include: { versions: { orderBy: { version: 'asc' }, include: { references: true } } },
    });
    if (!subject) throw await unknownSubject(db, env, name);
    const [referrers, topics] = await Promise.all([
      db.versionReference.findMany({
        where: { env, subject: name },
        select: { version: true, from: { select: { version: true, subject: { select: { name: true } } } } },
        orderBy: { fromId: 'desc' },
        take: MAX_REFERENCES,
      }),
      db.topicSubject.findMany({ where: { env, subject: name }, select: { topic: { select: { name: true } } } }),
    ]);
    return {
      name,
      format: subject.format as FormatName,
      mode: parseMode(subject.mode),
      modeInherited: subject.modeInherited,
      owner: subject.owner,
      deleted: subject.deleted,
      problem: subject.problem,
      latestVersion: subject.latestVersion,
      versions: subject.versions.map(({ version, schemaId, deleted, problem }) => ({
        version,
        schemaId,
        deleted,
        problem,
      })),
      topics: [...new Set(topics.map(({ topic }) => topic.name))].sort(),
      references: bySubject(
        subject.versions.flatMap(({ version, references }) =>
          references.map((each) => ({ subject: each.subject, theirs: each.version, ours: version })),
        ),
      ),
      referencedBy: bySubject(
        referrers.map(({ version, from }) => ({ subject: from.subject.name, theirs: from.version, ours: version })),
      ),
    };
  },
});

/** `theirs` are versions of the other subject, and `ours` of this one. */
function bySubject(links: { subject: string; theirs: number; ours: number }[]) {
  const groups = groupBy(links, ({ subject }) => subject);
  const distinct = (numbers: number[]) => [...new Set(numbers)].sort((a, b) => a - b);
  return Array.from(groups, ([subject, group]) => ({
    subject,
    theirs: distinct(group.map(({ theirs }) => theirs)),
    ours: distinct(group.map(({ ours }) => ours)),
  })).sort((a, b) => a.subject.localeCompare(b.subject));
}
