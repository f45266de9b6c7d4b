import { describe, expect, test } from 'vitest';
import { decide } from './decide';
import {
  avro,
  daysFromNow,
  deployReader,
  gist,
  LOG,
  optional,
  proto,
  reader,
  REGISTRY,
  required,
  topic,
  world,
  writer,
} from './world.fixture';

const id = required('id');
const v1 = avro(id);
const v2 = avro(id, required('currency', 'string'));
/** It needs what v1 lacks. */
const strict = (more) => reader(v2, { serviceVersion: '2', ...more });
const withPartition = (given, more) => ({ ...given, partitions: [{ ...given.partitions[0], ...more }] });

describe('which versions a reader meets', () => {
  const passed = topic([[1, 1, 2]], { billing: [2] });
  const BLOCKED = 'blocked: needs-field';

  test.each([
    { when: 'its group is past the last such record', log: passed, is: 'safe' },
    { when: 'its group is at such a record', log: topic([[1, 1, 2]], { billing: [1] }), is: BLOCKED },
    { when: 'its group is at the end', log: topic([[1, 1, 2]], { billing: [3] }), is: 'safe' },
    { when: 'its group is new', log: topic([[1, 2]]), is: BLOCKED },
    { when: 'one partition has no offset', log: topic([[2], [1, 2]], { billing: [1] }), is: BLOCKED },
    { when: 'its offset is past the end', log: topic([[1, 2]], { billing: [9] }), is: BLOCKED },
    {
      when: 'its offset is before the start',
      log: withPartition(topic([[2, 1, 2]], { billing: [0] }), { startOffset: 1n }),
      is: BLOCKED,
    },
    {
      when: 'retention has removed such records',
      log: withPartition(topic([[1, 2]]), { startOffset: 1n }),
      is: 'safe',
    },
    { when: 'it replays', log: passed, more: { replays: true }, is: BLOCKED },
    { when: 'it names no group', log: passed, more: { group: undefined }, is: BLOCKED },
    { when: 'it is outside the log', log: passed, more: { group: undefined, topic: undefined }, is: 'safe' },
    { when: 'it replays an archive from v1', log: topic([[2]]), more: { replaysFrom: 1 }, is: BLOCKED },
    { when: 'it replays an archive from v2', log: topic([[2]]), more: { replaysFrom: 2 }, is: 'safe' },
    { when: 'the newest record has it', log: topic([[2, 1]], { billing: [2] }), is: BLOCKED },
    { when: "another partition's is the newest", log: topic([[[2, 20]], [[1, 19]]], { billing: [1, 1] }), is: BLOCKED },
    {
      when: 'none is retained, and it was the last seen',
      log: topic([[]], {}, { lastSeen: { version: 1, time: 0 } }),
      is: BLOCKED,
    },
    { when: 'none was ever seen, and it is not the latest', log: topic([[]]), is: 'safe' },
    { when: 'a deployed producer writes it', log: passed, writers: [writer(v1)], is: BLOCKED },
    { when: 'a producer follows the latest', log: passed, writers: [writer({ kind: 'latest' })], is: 'safe' },
    {
      when: "a producer's schema is not known",
      log: passed,
      writers: [writer({ kind: 'unknown', why: 'x' })],
      is: 'unknown: unknown-schema',
    },
    {
      when: 'it was written within the window',
      log: topic(
        [
          [
            [1, 6],
            [2, 1],
          ],
        ],
        { billing: [2] },
      ),
      is: 'unknown: may-not-read',
    },
    {
      when: 'unread offsets lie ahead',
      log: withPartition(passed, { unread: [{ from: 2n, to: 3n }] }),
      is: 'unknown: unread-offsets',
    },
    { when: 'unread offsets lie behind', log: withPartition(passed, { unread: [{ from: 0n, to: 2n }] }), is: 'safe' },
    {
      when: 'a partition has no leader',
      log: withPartition(passed, { problem: 'It has no leader' }),
      is: 'unknown: log-unavailable',
    },
    {
      when: 'the topic is forbidden',
      log: topic([], {}, { problem: 'Not authorized' }),
      is: 'unknown: log-unavailable',
    },
    { when: 'no log shows its topic', log: topic([[2]], {}, { name: 'other' }), is: 'unknown: log-unavailable' },
    { when: 'an unresolved id lies ahead', log: topic([[undefined, 2]]), is: 'unknown: unresolved-records' },
    { when: 'an unresolved id lies behind', log: topic([[undefined, 2]], { billing: [1] }), is: 'safe' },
  ])('one that cannot read v1, when $when: $is', ({ log, more, writers, is }) => {
    expect(gist(deployReader(strict(more), world([v1, v2], { topics: [log], writers })))).toBe(is);
  });

  test('with no record ever seen, the latest is written now', () => {
    expect(gist(deployReader(strict(), world([v2, v1], { topics: [topic([[]])] })))).toBe(BLOCKED);
  });

  test('a version newer than the newest record may be written, unless it is deleted', () => {
    const given = { topics: [topic([[1]])] };
    expect(gist(deployReader(strict(), world([v2, v1], given)))).toBe('unknown: may-not-read');
    expect(gist(deployReader(strict(), world([v2, v1], { ...given, deleted: [2] })))).toBe('safe');
  });

  test("a deleted version's records are still met", () => {
    expect(gist(deployReader(strict(), world([v1, v2], { topics: [topic([[1, 2]])], deleted: [1] })))).toBe(BLOCKED);
  });

  test('what we cannot see is not asked for where it can read every version', () => {
    const hidden = [
      withPartition(passed, { unread: [{ from: 0n, to: 3n }] }),
      topic([], {}, { problem: 'Not authorized' }),
    ];
    for (const log of hidden) expect(gist(deployReader(reader(v1), world([v1, v2], { topics: [log] })))).toBe('safe');
    expect(gist(deployReader(reader(v1), world([v1, v2], { sources: [REGISTRY], topics: [] })))).toBe('safe');
    expect(gist(deployReader(strict(), world([v1, v2], { sources: [REGISTRY], topics: [] })))).toBe(
      'unknown: log-unavailable',
    );
  });

  test('a version that does not parse is unknown only if it is met', () => {
    expect(gist(deployReader(strict(), world([undefined, v2], { topics: [topic([[1, 2]])] })))).toBe(
      'unknown: unreadable-version',
    );
    expect(gist(deployReader(strict(), world([undefined, v2])))).toBe('safe');
  });

  test("a dead-letter topic's newest record is written now only for that topic's readers", () => {
    const evidence = world([v1, v2], { topics: [passed, topic([[[1, 0]]], { billing: [1] }, { name: 'dead' })] });
    expect(gist(deployReader(strict(), evidence))).toBe('safe');
    expect(gist(deployReader(strict({ topic: 'dead' }), evidence))).toBe(BLOCKED);
  });

  test('of two topics with one name, it reads the one where its group is', () => {
    const topics = [topic([[1, 2]], {}, { source: 'other' }), passed];
    expect(gist(deployReader(strict(), world([v1, v2], { topics })))).toBe('safe');
  });

  test('a consumer is subject to the age of the evidence, and to no other gap', () => {
    const gaps = {
      unclaimedGroups: [{ group: 'etl', topic: 'orders' }],
      sources: [REGISTRY, { ...LOG, listsAllGroups: false }],
    };
    expect(gist(deployReader(reader(v1), world([v1], gaps)))).toBe('safe');
    const sources = [REGISTRY, { ...LOG, evidenceAt: daysFromNow(-1), error: 'Connection refused' }];
    const ruling = deployReader(reader(v1), world([v1], { sources }));
    expect(gist(ruling)).toBe('unknown: stale-evidence');
    expect(ruling.reasons[0].message).toMatch(/at most 15 minutes old.*Connection refused/);
    expect(ruling.evidenceAt).toBe(daysFromNow(-1).toISOString());
  });

  test('a subject that nothing knows of is unknown, and a topic without a registry is not', () => {
    expect(gist(deployReader(reader(v1), world([], { topics: [] })))).toBe('unknown: unknown-subject');
    expect(gist(deployReader(reader(), world([])))).toBe('safe');
  });

  test('a service meets what it writes itself', () => {
    const question = {
      kind: 'deployment',
      reads: [strict()],
      writes: [{ writer: writer(v1), findings: [] }],
      authors: [],
    };
    expect(decide(question, world([v1, v2])).readers[0].verdict).toBe('blocked');
  });
});

describe('a refusal', () => {
  const reasonIn = (log, given) => deployReader(strict(), world([v1, v2], { topics: [log], ...given })).reasons[0];

  test('gives each partition, the offset and the earliest date', () => {
    const reason = reasonIn(
      topic(
        [
          [1, 2, 1, [2, 1]],
          [2, [1, 12], [2, 1]],
        ],
        { billing: [1, 0] },
      ),
    );
    expect(reason).toMatchObject({
      writerVersion: 1,
      field: 'currency',
      endsAt: daysFromNow(18).toISOString(),
      positions: [
        { topic: 'orders', partition: 0, offset: '2' },
        { topic: 'orders', partition: 1, offset: '1' },
      ],
    });
    expect(reason.message).toMatch(
      /billing 2 cannot read v1: .*orders, partition 0, from offset 2.*2030-06-19 12:00 UTC/,
    );
  });

  test('keeps the digits of an offset beyond 2^53', () => {
    const log = topic([[1, 2]]);
    const base = 2n ** 60n + 1n;
    const spans = log.partitions[0].spans.map((span) => ({
      ...span,
      firstOffset: span.firstOffset + base,
      lastOffset: span.lastOffset + base,
    }));
    expect(reasonIn(withPartition(log, { spans, startOffset: base, endOffset: base + 2n })).positions[0].offset).toBe(
      String(base),
    );
  });

  test('says that waiting never helps where the records stay, or the version is still written', () => {
    const log = topic([[1, 2]]);
    const compacted = withPartition(log, {
      spans: log.partitions[0].spans.map((span) => ({ ...span, goneAt: 'never' })),
    });
    expect(reasonIn(compacted).endsAt).toBe('never');
    expect(reasonIn(log, { writers: [writer(v1)] })).toMatchObject({
      endsAt: 'never',
      problem: expect.stringContaining('checkout 1 writes it'),
    });
  });

  test("waits for the writers' window as well as for retention", () => {
    const log = topic([
      [
        [1, 2],
        [2, 1],
      ],
    ]);
    const short = withPartition(log, {
      spans: log.partitions[0].spans.map((span) => ({ ...span, goneAt: daysFromNow(1) })),
    });
    expect(reasonIn(short).endsAt).toBe(daysFromNow(5).toISOString());
  });
});

describe('a field with a default', () => {
  const withNote = avro(id, optional('note'));
  const topics = [topic([[1, 2]])];

  test.each([{ schema: withNote }, {}])(
    'blocks nobody where old records predate it, and its user where it was removed',
    ({ schema }) => {
      const user = reader(schema, { uses: ['note'] });
      expect(gist(deployReader(user, world([v1, withNote], { topics })))).toBe('safe');
      expect(gist(deployReader(user, world([withNote, v1], { topics })))).toBe('blocked: uses-field');
      expect(gist(deployReader(user, world([withNote, v1, v2])))).toBe('blocked: uses-field');
      expect(gist(deployReader({ ...user, uses: ['id'] }, world([withNote, v1], { topics })))).toBe('safe');
    },
  );

  test('that no version has yet blocks nobody', () => {
    expect(gist(deployReader(reader(withNote), world([v1])))).toBe('safe');
  });
});

test('a garbled field blocks its users, and is a warning to the others', () => {
  const [ours, theirs] = [proto('int64 id = 1; sint64 total = 2;'), proto('int64 id = 1; fixed32 total = 2;')];
  expect(deployReader(reader(ours, { uses: ['total'] }), world([theirs])).verdict).toBe('blocked');
  const ruling = deployReader(reader(ours, { uses: ['id'] }), world([theirs]));
  expect([gist(ruling), ruling.warnings.map(({ code }) => code)]).toEqual(['safe', ['unused-field-garbled']]);
});

describe('trouble that is there already', () => {
  const topics = [topic([[1, 2]], { billing: [0] })];
  const stuck = reader(v2);

  test('does not stop a hotfix, and is a warning', () => {
    const ruling = deployReader(strict(), world([v1, v2], { topics, readers: [stuck] }));
    expect(gist(ruling)).toBe('safe');
    expect(ruling.warnings).toMatchObject([
      { code: 'needs-field', message: expect.stringMatching(/^Already the case/) },
    ]);
  });

  test('never excuses a schema that we cannot tell', () => {
    const unknown = reader({ kind: 'unknown', why: 'the registry has no v9' });
    expect(gist(deployReader(unknown, world([v1], { readers: [unknown] })))).toBe('unknown: unknown-schema');
  });

  test('does not excuse more of it', () => {
    const worse = reader(avro(id, required('currency', 'string'), required('tax')), { serviceVersion: '2' });
    const { reasons } = deployReader(worse, world([v1, v2], { topics, readers: [stuck] }));
    expect(reasons.map(({ field }) => field)).toEqual(['tax']);
    expect(reasons[0].problem).toContain('cannot read v1 and v2');
  });

  test.each([
    { whose: "another service's", readers: [{ ...stuck, service: 'ledger' }] },
    {
      whose: "a replaced version's",
      readers: [{ ...stuck, countsUntil: daysFromNow(1) }, reader(v1, { serviceVersion: '3' })],
    },
    { whose: "another group's", readers: [{ ...stuck, group: 'billing-old' }] },
  ])('is not $whose', ({ readers }) => {
    expect(gist(deployReader(strict(), world([v1, v2], { topics, readers })))).toBe('blocked: needs-field');
  });

  test('is worsened when a version that may be written becomes one that is met', () => {
    const evidence = world([v1, v2], {
      topics: [
        topic(
          [
            [
              [1, 2],
              [2, 1],
            ],
          ],
          { billing: [2] },
        ),
      ],
      readers: [stuck],
    });
    expect(gist(deployReader(strict(), evidence))).toBe('safe');
    expect(gist(deployReader(strict({ replays: true }), evidence))).toBe('blocked: needs-field');
  });

  test('in unread offsets excuses only a release that can read as much as the running one', () => {
    const given = { topics: [withPartition(topic([[2]]), { unread: [{ from: 0n, to: 1n }] })] };
    expect(gist(deployReader(strict(), world([v1, v2], { ...given, readers: [stuck] })))).toBe('safe');
    expect(gist(deployReader(strict(), world([v1, v2], { ...given, readers: [reader(v1)] })))).toBe(
      'unknown: unread-offsets',
    );
  });

  test('is what the question of trouble lists', () => {
    const ruling = decide(
      { kind: 'trouble' },
      world([v1, v2], { topics, readers: [stuck, reader(v1, { service: 'ledger' })] }),
    );
    expect(ruling.reasons).toMatchObject([{ service: 'billing', code: 'needs-field' }]);
  });
});
