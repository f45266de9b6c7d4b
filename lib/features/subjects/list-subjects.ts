import { z } from 'zod';
import { MODES, parseMode } from '@/lib/domain/compatibility/modes';
import { FORMAT_NAMES, type FormatName } from '@/lib/domain/formats/format';
import { SUBJECT_STATES, type SubjectState } from '@/lib/domain/schema/subject-states';
import { environmentOf } from '@/lib/features/context';
import { name, pageOf, paging, search } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import type { Prisma } from '@/lib/generated/sqlite/client';

const UNREVIEWED = { approval: 'unreviewed' };
const STATES: Record<SubjectState, Prisma.SubjectWhereInput> = {
  active: { deleted: false },
  unreviewed: { versions: { some: UNREVIEWED } },
  unreadable: { problem: { not: null } },
  unowned: { owner: null },
  deleted: { deleted: true },
};

export const listSubjects = query({
  summary: 'List subjects by name. Each word of `search` must be in the name, a field’s name or a doc.',
  permission: 'read',
  input: z.object({
    env: name,
    search,
    format: z.enum(FORMAT_NAMES).optional(),
    mode: z.enum(MODES).optional(),
    owner: name.optional(),
    state: z.enum(SUBJECT_STATES).optional(),
    ...paging,
  }),
  async run({ db, config }, { env, format, mode, owner, state, ...input }) {
    environmentOf({ config }, env);
    // `%` and `\` are special in a LIKE pattern, and the two databases escape them differently.
    const words = input.search?.toLowerCase().split(/[\s%\\]+/) ?? [];
    const where: Prisma.SubjectWhereInput = {
      AND: [
        { env, format, mode, owner },
        state ? STATES[state] : {},
        ...words.map((word) => ({ searchText: { contains: word } })),
      ],
    };
    const [subjects, total, owners] = await Promise.all([
      db.subject.findMany({
        where,
        omit: { searchText: true },
        include: { versions: { where: UNREVIEWED, select: { version: true }, take: 1 } },
        orderBy: { name: 'asc' },
        ...pageOf(input),
      }),
      db.subject.count({ where }),
      db.subject.groupBy({ by: ['owner'], where: { env }, orderBy: { owner: 'asc' } }),
    ]);
    const rows = subjects.map((subject) => ({
      name: subject.name,
      format: subject.format as FormatName,
      mode: parseMode(subject.mode),
      owner: subject.owner,
      latestVersion: subject.latestVersion,
      versionCount: subject.versionCount,
      changedAt: subject.changedAt,
      deleted: subject.deleted,
      problem: subject.problem,
      unreviewed: subject.versions.length > 0,
    }));
    return { rows, total, owners: owners.flatMap((each) => each.owner ?? []) };
  },
});
