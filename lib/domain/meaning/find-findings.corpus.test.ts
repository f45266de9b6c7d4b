import { expect, test } from 'vitest';
import type { FormatName, Source } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';
import { readCorpusLines } from '@/test/corpus';
import { findingsOf } from './findings.fixture';

interface Labelled {
  id: string;
  format: FormatName;
  before: Source;
  after: Source;
  subject?: string;
  signoff: boolean | null;
}

test.each(['meaning.jsonl', 'reports.jsonl'])('every change in %s is judged as it is labelled', (file) => {
  const cases = readCorpusLines<Labelled>(file).filter(({ signoff }) => signoff !== null);
  const wrong = cases.filter(({ format, before, after, subject, signoff }) => {
    const findings = findingsOf(parseSchema(format, before), parseSchema(format, after), { subject });
    return findings.length > 0 !== signoff;
  });
  expect(cases.length).toBeGreaterThan(10);
  expect(wrong.map(({ id }) => id)).toEqual([]);
});
