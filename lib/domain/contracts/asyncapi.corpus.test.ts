import { text } from 'node:stream/consumers';
import { Parser } from '@asyncapi/parser';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { FORMAT_NAMES } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';
import { readHistories } from '@/test/histories';
import { writeAsyncApi } from './asyncapi';

test.each(FORMAT_NAMES)('the newest %s schema of each real history is valid AsyncAPI', async (format) => {
  const subjects = readHistories(format).map(({ name, versions }) => {
    const schema = parseSchema(format, versions.at(-1)!);
    return { name, version: versions.length, schema, contract: {}, topics: [name], readers: [], writers: [] };
  });
  const info = { title: 'Histories', version: '1', description: '' };
  const exported = await text(writeAsyncApi(info, subjects, 'json'));
  expect(parse(await text(writeAsyncApi(info, subjects, 'yaml')), { version: '1.1' })).toEqual(JSON.parse(exported));
  const { document, diagnostics } = await new Parser().parse(exported);
  expect(diagnostics.filter(({ severity }) => severity === 0)).toEqual([]);
  expect(document!.channels().length).toBe(subjects.length);
});
