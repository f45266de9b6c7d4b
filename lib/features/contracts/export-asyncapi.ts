import { Readable } from 'node:stream';
import { stringify } from 'yaml';
import { z } from 'zod';
import { asyncApiDocument, type DescribedSubject } from '@/lib/domain/contracts/asyncapi';
import { Failure } from '@/lib/domain/failure';
import { environmentOf } from '@/lib/features/context';
import { Download } from '@/lib/features/download';
import { name } from '@/lib/features/inputs';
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

    const described: DescribedSubject[] = [];
    const unreadable: string[] = [];
    for (const row of rows) {
      const { contract, latest } = await loadContractFacts(db, env, row.name);
      if (!latest) {
        if (subject !== undefined)
          throw new Failure('conflict', `The latest version of ${subject} doesn't parse: ${row.problem}`);
        unreadable.push(row.name);
        continue;
      }
      const { readers, writers } = await loadReadership(db, environment, row.name, now);
      const topics = new Set((await loadTopics(db, env, row.name)).map((topic) => topic.name));
      const owner = row.owner ?? undefined;
      described.push({
        name: row.name,
        ...latest,
        contract: { ...contract, owner },
        topics: [...topics],
        readers,
        writers,
      });
    }

    const title = subject ?? env;
    const version = subject === undefined ? now.toISOString().slice(0, 10) : String(described[0]?.version);
    const leftOut = unreadable.length === 0 ? '' : ` Left out, since they don't parse: ${unreadable.join(', ')}.`;
    const document = asyncApiDocument(
      { title, version, description: `Events in ${env}, exported by Readership.${leftOut}` },
      described,
    );
    const text =
      format === 'json'
        ? `${JSON.stringify(document)}\n`
        : stringify(document, { aliasDuplicateObjects: false, version: '1.1' });
    const filename = `${title.replaceAll(/[^\w.-]/g, '-')}.asyncapi.${format}`;
    return new Download(filename, `application/${format}`, Readable.from([Buffer.from(text)]));
  },
});
