import { describe, expect, test } from 'vitest';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import { decide } from './decide';
import {
  avro,
  check,
  daysFromNow,
  gist,
  optional,
  proto,
  reader,
  record,
  REGISTRY,
  required,
  signOff,
  topic,
  world,
  writer,
} from './world.fixture';

const id = required('id');
const total = required('total');
const v1 = avro(id, total);
const unclaimedGroups = [{ group: 'etl', topic: 'orders' }];
const NO_EVIDENCE = { sources: [{ ...REGISTRY, evidenceAt: undefined }], topics: [], unclaimedGroups };

describe("the registry's check", () => {
  const needsMore = avro(id, total, required('tax'));

  test('blocks what the mode refuses, and names the version', () => {
    const ruling = check(needsMore, world([v1], { mode: 'BACKWARD' }));
    expect(gist(ruling)).toBe('blocked: mode-refuses');
    expect(ruling.reasons[0].message).toContain('the proposed schema cannot read v1 data');
    expect(ruling.modeCheck).toMatchObject({ accepted: false, checked: [1] });
  });

  test('is all that mode NONE and a first version skip', () => {
    expect(gist(check(needsMore, world([v1])))).toBe('safe');
    expect(gist(check(avro(id), world([v1], { readers: [reader(v1)] })))).toBe('blocked: needs-field');
    expect(gist(check(v1, world([], { mode: 'FULL' })))).toBe('safe');
    expect(gist(check(avro(id), world([], { mode: 'FULL', readers: [reader(v1)] })))).toBe('blocked: needs-field');
    expect(gist(check(v1, world([], { unclaimedGroups })))).toBe('unknown: unclaimed-group');
  });

  test('is not skipped for a subject that only looks new because the registry was never read', () => {
    expect(gist(check(v1, world([], { sources: [{ ...REGISTRY, evidenceAt: undefined }], topics: [] })))).toBe(
      'unknown: stale-evidence',
    );
  });

  test('refuses an invalid default in any mode', () => {
    expect(check(avro(id, total, required('tax', 'long', { default: 'x' })), world([v1])).reasons[0].code).toBe(
      'invalid-schema',
    );
  });

  test('is not made for the latest version itself', () => {
    expect(gist(check(needsMore, world([v1, needsMore], { mode: 'BACKWARD_TRANSITIVE' })))).toBe('safe');
  });

  test('is unknown where a version that it would check does not parse', () => {
    const given = { readers: [reader(v1)], topics: [topic([[2]])] };
    const proposal = avro(id, total, optional('note'));
    expect(gist(check(proposal, world([undefined, v1], { ...given, mode: 'BACKWARD' })))).toBe('safe');
    expect(gist(check(proposal, world([undefined, v1], { ...given, mode: 'FULL_TRANSITIVE' })))).toBe(
      'unknown: unreadable-version',
    );
    expect(gist(check(proposal, world([v1, undefined], given)))).toBe('unknown: unreadable-version');
  });

  test('warns of a number that is not reserved', () => {
    const { warnings } = check(proto('int64 id = 1;'), world([proto('int64 id = 1; int64 total = 2;')]));
    expect(warnings.find(({ code }) => code === 'schema-warning').nextStep).toContain('reserved 2;');
  });
});

describe('evidence that could not change the answer', () => {
  const status = (...symbols) => required('status', { type: 'enum', name: 'Status', symbols });

  test.each([
    { change: 'adding a nullable field', versions: [v1], proposal: avro(id, total, optional('note')), is: 'safe' },
    { change: 'no change', versions: [v1], proposal: avro(id, total), is: 'safe' },
    {
      change: 'adding one after an old removal',
      versions: [v1, avro(id)],
      proposal: avro(id, optional('note')),
      is: 'safe',
    },
    { change: 'dropping a symbol', versions: [avro(status('A', 'B'))], proposal: avro(status('A')), is: 'safe' },
    { change: 'adding a symbol', versions: [avro(status('A'))], proposal: avro(status('A', 'B')), is: 'unknown' },
    { change: 'making a field nullable', versions: [v1], proposal: avro(id, optional('total')), is: 'unknown' },
    { change: 'removing a nullable field', versions: [avro(id, optional('note'))], proposal: avro(id), is: 'unknown' },
    {
      change: 'going back to an earlier version',
      versions: [v1, avro(id, total, optional('note'))],
      proposal: v1,
      is: 'unknown',
    },
    {
      change: 'inventing a default',
      versions: [v1],
      proposal: avro(id, total, required('currency', 'string', { default: 'USD' })),
      is: 'needs-review',
    },
  ])('is not asked for: $change is $is with none at all', ({ versions, proposal, is }) => {
    expect(check(proposal, world(versions, NO_EVIDENCE)).verdict).toBe(is);
  });

  test('includes the schema of a reader that we cannot tell', () => {
    const readers = [reader({ kind: 'unknown', why: 'never published' })];
    expect(gist(check(avro(id, total, optional('note')), world([v1], { readers })))).toBe('safe');
  });
});

describe('only what a proposal introduces counts', () => {
  const [v2, unrelated] = [avro(id), avro(id, optional('note', 'string'))];
  const readers = [reader(v1)];

  test.each([{ records: [1, 2] }, { records: [2, 1] }, { records: [] }])(
    'a consumer that is stuck, with records $records, is a warning',
    ({ records }) => {
      const ruling = check(unrelated, world([v1, v2], { readers, unclaimedGroups, topics: [topic([records])] }));
      expect(gist(ruling)).toBe('safe');
      expect(ruling.warnings).toContainEqual(expect.objectContaining({ code: 'needs-field', service: 'billing' }));
    },
  );

  test('a breaking version that was never written excuses nothing', () => {
    expect(gist(check(unrelated, world([v1, v2], { readers, topics: [topic([[1]])] })))).toBe('blocked: needs-field');
  });

  test('nor do old records with the same fault', () => {
    expect(gist(check(unrelated, world([v2, v1], { readers, topics: [topic([[1, 2]])] })))).toBe(
      'blocked: needs-field',
    );
  });

  test('a second fault for a stuck consumer blocks', () => {
    expect(
      check(avro(optional('note')), world([v1, v2], { readers })).reasons.filter(
        ({ verdict }) => verdict === 'blocked',
      ),
    ).toMatchObject([{ field: 'id' }]);
  });
});

describe('readers without a fixed schema', () => {
  test('one on the latest must read, with the proposal, all that it will meet', () => {
    const ruling = check(avro(id, total, required('tax')), world([v1], { readers: [reader({ kind: 'latest' })] }));
    expect(ruling.reasons).toMatchObject([
      { code: 'needs-field', field: 'tax', problem: expect.stringContaining('as its latest') },
    ]);
  });

  test('one with none is unknown where a field that it uses becomes another kind of thing', () => {
    const verdictOf = (uses) =>
      check(avro(id, required('total', record('Money', id))), world([v1], { readers: [reader(undefined, { uses })] }));
    expect(verdictOf(['total']).reasons.map(({ code }) => code)).toContain('unknown-schema');
    expect(verdictOf(['id']).readers[0].verdict).toBe('safe');
  });
});

describe('who signs', () => {
  const priced = (doc, ...more) => avro(id, optional('amount', 'long', { doc }), ...more);
  const [cents, dollars] = [priced('In cents'), priced('In dollars')];
  const readers = [reader(cents, { uses: ['amount'] }), reader(cents, { service: 'lake', team: 'data', uses: ['id'] })];
  const given = { owner: 'shop', readers };
  const asked = check(dollars, world([cents], given));
  const signOffs = [signOff('shop', asked), signOff('payments', asked)];
  const findingIds = asked.asks.map(({ finding }) => finding.id);

  test('the owner, and each team with a reader of the field', () => {
    expect(gist(asked)).toBe('needs-review: unsigned-finding');
    expect(asked.asks).toMatchObject([{ teams: ['shop', 'payments'] }]);
    expect(asked.readers.map(({ service, verdict }) => `${service} ${verdict}`)).toEqual([
      'billing needs-review',
      'lake safe',
    ]);
    expect(check(dollars, world([cents], { ...given, signOffs: signOffs.slice(0, 1) })).reasons[0].nextStep).toBe(
      'Get the sign-off of payments.',
    );
    expect(gist(check(dollars, world([cents], { ...given, signOffs })))).toBe('safe');
  });

  test('a team whose reader may use it, or reaches it by another path', () => {
    const shared = (doc) =>
      avro(required('net', record('Money', optional('amount', 'long', { doc }))), required('tax', 'Money'));
    const teams = (each) => check(shared('In dollars'), world([shared('In cents')], { readers: [each] })).asks[0].teams;
    expect(teams(reader(shared('In cents'), { uses: ['tax.amount'] }))).toEqual(['payments']);
    expect(teams(reader(undefined))).toEqual(['payments']);
    expect(teams(reader(avro()))).toEqual([]);
  });

  test('every reader, for a finding on the whole record such as a new key version', () => {
    const finding = { ...asked.asks[0].finding, path: '', paths: [''] };
    const ruling = decide(
      { kind: 'proposal', schema: cents, findings: [finding], authors: [] },
      world([cents], { readers, unclaimedGroups }),
    );
    expect([ruling.verdict, ruling.asks[0].teams]).toEqual(['unknown', ['payments', 'data']]);
  });

  test('never an author, and two people where no author is known', () => {
    expect(
      check(
        dollars,
        world([cents], { ...given, signOffs, approvers: [{ email: 'other@example.com', teams: ['shop'] }] }),
        ['shop@example.com'],
      ).verdict,
    ).toBe('needs-review');
    const one = { readers: readers.slice(0, 1), signOffs: signOffs.slice(1) };
    expect(gist(check(dollars, world([cents], one)))).toBe('safe');
    expect(check(dollars, world([cents], one), []).reasons[0].nextStep).toContain('two people must sign');
  });

  test('a sign-off survives an unrelated edit, and does not cover another finding', () => {
    expect(gist(check(priced('In dollars', optional('note')), world([cents], { ...given, signOffs })))).toBe('safe');
    expect(check(priced('In milliseconds'), world([cents], { ...given, signOffs })).verdict).toBe('needs-review');
  });

  test('an unclaimed group may be a team that must sign, and the finding is asked all the same', () => {
    const ruling = check(dollars, world([cents], { ...given, unclaimedGroups }));
    expect([gist(ruling), ruling.asks.length]).toEqual(['unknown: unclaimed-group, unsigned-finding', 1]);
  });

  test('a sign-off never clears blocked', () => {
    const breaking = avro(optional('amount', 'long', { doc: 'In dollars' }));
    expect(gist(check(breaking, world([cents], { ...given, signOffs })))).toBe('blocked: needs-field');
  });

  test('a rejection blocks, also after an unrelated edit, and not once the finding is gone', () => {
    const objection = {
      kind: 'reject',
      signer: 'data@example.com',
      reason: 'Add a field',
      fingerprint: fingerprintOf(dollars),
      findingIds,
    };
    const evidence = world([cents], { ...given, signOffs, objections: [objection] });
    expect(gist(check(dollars, evidence))).toBe('blocked: rejected');
    expect(gist(check(priced('In dollars', optional('note')), evidence))).toBe('blocked: rejected');
    expect(gist(check(priced('In cents', optional('note')), evidence))).toBe('safe');
    const objections = [{ ...objection, kind: 'request-changes' }];
    expect(gist(check(dollars, world([cents], { ...given, signOffs, objections })))).toBe(
      'needs-review: changes-requested',
    );
  });

  test('"we must deploy first" lets it be registered, unless a producer follows the latest, whose team then signs', () => {
    const hold = signOff('payments', asked, {
      answer: 'deploy-first',
      awaitedVersions: [{ service: 'billing', version: '1' }],
    });
    const held = { ...given, signOffs: [signOffs[0], hold] };
    expect(gist(check(dollars, world([cents], held)))).toBe('safe');
    const ruling = check(dollars, world([cents], { ...held, writers: [writer({ kind: 'latest' }, { team: 'data' })] }));
    expect([gist(ruling), ruling.asks[0].teams]).toEqual([
      'blocked: deploy-first, unsigned-finding',
      ['shop', 'data', 'payments'],
    ]);
  });
});

describe('a waiver', () => {
  const waiver = {
    code: 'needs-field',
    service: 'billing',
    grantedBy: 'admin@example.com',
    reason: 'Being retired',
    expiresAt: daysFromNow(1),
  };
  const under = (more) => check(avro(id), world([v1], { readers: [reader(v1)], waivers: [{ ...waiver, ...more }] }));

  test('turns its reason into a warning', () => {
    const ruling = under({});
    expect([gist(ruling), ruling.readers[0].verdict]).toEqual(['safe', 'safe']);
    expect(ruling.warnings[0].message).toMatch(
      /^Waived by admin@example.com until 2030-06-02 12:00 UTC \("Being retired"\)/,
    );
  });

  test.each([
    { expiresAt: daysFromNow(0) },
    { grantedBy: 'author@example.com' },
    { code: 'uses-field' },
    { service: 'ledger' },
    { field: 'id' },
    { group: 'etl' },
  ])('does not hold with %o', (more) => expect(under(more).verdict).toBe('blocked'));
});
