import { z } from 'zod';
import { pathsToFind } from '@/lib/domain/inventory/find-mentions';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { loadSubject } from '@/lib/features/schemas/load-subject';
import { query } from '@/lib/features/use-case';

export const listPaths = query({
  summary: "List the field paths of all of a subject's versions, the latest's first",
  permission: 'read',
  input: z.object({ env: name, subject: name }),
  async run(scope, { env, subject }) {
    environmentOf(scope, env);
    const { versions } = await loadSubject(scope.db, env, subject);
    return { paths: pathsToFind(versions.toReversed().flatMap(({ schema }) => schema?.model ?? [])) };
  },
});
