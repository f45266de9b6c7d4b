import { Parser } from '@asyncapi/parser';
import { expect, test } from 'vitest';
import { FORMAT_NAMES } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';
import { readHistories } from '@/test/histories';
import { asyncApiDocument } from './asyncapi';

test.each(FORMAT_NAMES)('the newest %s schema of each real history is valid AsyncAPI', async (format) => {
  const subjects = readHistories(format).map(({ name, versions }) => {
    const schema = parseSchema(format, versions.at(-1)!);
    return { name, version: versions.length, schema, contract: {}, topics: [name], readers: [], writers: [] };
  });
  const exported = asyncApiDocument({ title: 'Histories', version: '1', description: '' }, subjects);
  const { document, diagnostics } = await new Parser().parse(JSON.stringify(exported));
  expect(diagnostics.filter(({ severity }) => severity === 0)).toEqual([]);
  expect(document!.channels().length).toBe(subjects.length);
});
