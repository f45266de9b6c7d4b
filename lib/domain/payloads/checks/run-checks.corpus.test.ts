import { expect, test } from 'vitest';
import { FORMAT_NAMES } from '@/lib/domain/formats/format';
import { formats, parseSchema } from '@/lib/domain/formats/formats';
import { readHistories } from '@/test/histories';
import { checksOf } from '../payloads.fixture';

test.each(FORMAT_NAMES.flatMap(readHistories))(
  "the last change of $name passes where the format's rules say that it is readable",
  ({ format, versions }) => {
    const [before, after] = versions.slice(-2).map((source) => parseSchema(format, source));
    const checks = checksOf(before, after);
    expect(checks['new-reads-new'].outcome).toBe('passed');
    for (const [id, reader, writer] of [
      ['new-reads-old', after, before],
      ['old-reads-new', before, after],
    ] as const) {
      expect(checks[id].outcome, id).toBe(
        formats[format].breakages({ reader, writer }).length === 0 ? 'passed' : 'failed',
      );
    }
  },
);
