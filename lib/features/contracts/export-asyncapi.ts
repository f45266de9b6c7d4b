import { Readable } from 'node:stream';
import { z } from 'zod';
import { writeAsyncApi, type DescribedSubject } from '@/lib/domain/contracts/asyncapi';
import { Failure } from '@/lib/domain/failure';
import { environmentOf } from '@/lib/features/context';
import { Download } from '@/lib/features/download';
import { name } from '@/lib/features/inputs';
import type { Scene } from '@/lib/features/inventory/find-running';
import { loadReadership } from '@/lib/features/inventory/load-readership';
import { query } from '@/lib/features/use-case';
import { loadContractFacts } from './load-contract';
import { loadTopics } from './load-topics';
import { requireSubject } from './require-subject';

export const exportAsyncApi = query({
  summary: 'One subject, or the whole environment, as an AsyncAPI 3 document',
  permission: 'read',
  input: z.object({ env: name, subject: name.optional(), format: z.enum(['yaml', 'json']).default('yaml') }),
  async run(reading, { env, subject, format }) {
    const { db, now } = reading;
    const environment = environmentOf(reading, env);
    const rows =
      subject === undefined
        ? await db.subject.findMany({
            where: { env, deleted: false, NOT: { name: { endsWith: '-key' } } },
            select: { name: true, owner: true, problem: true },
            orderBy: { name: 'asc' },
          })
        : [await requireSubject(db, env, subject)];

    const latest = subject === undefined ? undefined : (await loadContractFacts(db, env, subject)).latest;
    if (subject !== undefined && !latest)
      throw new Failure('conflict', `The latest version of ${subject} doesn't parse: ${rows[0]?.problem}`);

    const title = subject ?? env;
    const version = latest ? String(latest.version) : now.toISOString().slice(0, 10);
    const unreadable = latest ? [] : rows.flatMap((row) => (row.problem === null ? [] : row.name));
    const leftOut = unreadable.length === 0 ? '' : ` Left out, since they don't parse: ${unreadable.join(', ')}.`;
    const info = { title, version, description: `Events in ${env}, exported by Readership.${leftOut}` };
    const readable = rows.filter((row) => latest !== undefined || row.problem === null);
    const text = writeAsyncApi(info, describeSubjects({ db, environment, now }, readable), format);
    const filename = `${title.replaceAll(/[^\w.-]/g, '-')}.asyncapi.${format}`;
    return new Download(filename, `application/${format}`, Readable.from(text, { objectMode: false }));
  },
});

async function* describeSubjects(
  { db, environment, now }: Scene,
  rows: readonly { name: string; owner: string | null }[],
): AsyncGenerator<DescribedSubject> {
  for (const { name, owner } of rows) {
    const { contract, latest } = await loadContractFacts(db, environment.name, name);
    if (!latest) continue;
    const { readers, writers } = await loadReadership(db, environment, name, now);
    const topics = new Set((await loadTopics(db, environment.name, name)).map((topic) => topic.name));
    yield {
      name,
      ...latest,
      contract: { ...contract, owner: owner ?? undefined },
      topics: [...topics],
      readers,
      writers,
    };
  }
}
