import { describe, expect, test } from 'vitest';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import { decide } from './decide';
import {
  avro,
  check,
  daysFromNow,
  deployWriter,
  gist,
  optional,
  reader,
  required,
  signOff,
  topic,
  world,
  writer,
} from './world.fixture';

const id = required('id');
const [full, slim] = [avro(id, required('total')), avro(id)];
const next = (schema, more) => writer(schema, { serviceVersion: '2', ...more });
const unclaimedGroups = [{ group: 'etl', topic: 'orders' }];

describe('a producer', () => {
  const before = { topics: [topic([[1]])] };

  test('is blocked by a reader that cannot read what it writes, and both are named', () => {
    const ruling = deployWriter(next(slim), world([full, slim], { ...before, readers: [reader(full)] }));
    expect(gist(ruling)).toBe('blocked: needs-field');
    expect(ruling.reasons[0].problem).toContain('billing 1 cannot read v2 as checkout 2 writes it');
  });

  test('is blocked on a topic that was never written, too', () => {
    expect(
      gist(deployWriter(next(slim), world([full, slim], { topics: [topic([[]])], readers: [reader(full)] }))),
    ).toBe('blocked: needs-field');
  });

  test('is unknown while a group is unclaimed, only if its change could hurt one', () => {
    const given = { ...before, readers: [reader(slim)], unclaimedGroups };
    expect(gist(deployWriter(next(slim), world([full, slim], given)))).toBe('unknown: unclaimed-group');
    expect(gist(deployWriter(next(full), world([full, slim], given)))).toBe('safe');
    const wider = avro(id, required('total'), optional('note'));
    expect(gist(deployWriter(next(wider), world([full, wider], given)))).toBe('safe');
  });

  test('is not stopped by a consumer that is stuck on what it writes already', () => {
    const ruling = deployWriter(next(slim), world([full, slim], { readers: [reader(full)], writers: [writer(slim)] }));
    expect([gist(ruling), ruling.warnings.length]).toEqual(['safe', 1]);
  });

  test("is not excused by another producer's fault", () => {
    const writers = [writer(full), writer(slim, { service: 'kiosk' })];
    expect(gist(deployWriter(next(slim), world([full, slim], { readers: [reader(full)], writers })))).toBe(
      'blocked: needs-field',
    );
  });

  test('whose schema is not known is unknown', () => {
    expect(gist(deployWriter(next({ kind: 'unknown', why: 'the registry has no v9' }), world([full])))).toBe(
      'unknown: unknown-schema',
    );
  });

  test('that names no schema is unknown, unless the topic has none', () => {
    expect([world([full]), world([])].map((evidence) => deployWriter(next(), evidence).verdict)).toEqual([
      'unknown',
      'safe',
    ]);
  });

  test('takes away a field that only its own unregistered schema had', () => {
    const noted = avro(id, optional('note'));
    const evidence = world([slim], { readers: [reader(noted, { uses: ['note'] })], writers: [writer(noted)] });
    expect(gist(deployWriter(next(avro(id, optional('tag', 'string'))), evidence))).toBe('blocked: uses-field');
    expect(gist(deployWriter(next(avro(id, optional('note'))), evidence))).toBe('safe');
  });

  test('that rolls back takes away a field that came since, while a second producer merely predates it', () => {
    const noted = avro(id, optional('note'));
    const evidence = world([slim, noted], { readers: [reader(noted, { uses: ['note'] })], writers: [writer(noted)] });
    expect(gist(deployWriter(next(slim), evidence))).toBe('blocked: uses-field');
    expect(gist(deployWriter(next(slim, { service: 'kiosk' }), evidence))).toBe('safe');
  });
});

describe('a producer and a change of meaning', () => {
  const priced = (doc, ...more) => avro(id, optional('amount', 'long', { doc }), ...more);
  const [cents, dollars] = [priced('In cents'), priced('In dollars')];
  const billing = reader(cents);
  const asked = check(dollars, world([cents], { readers: [billing] }));

  test('needs the sign-offs that its schema lacks', () => {
    const writes = [{ writer: next(dollars), findings: asked.asks.map(({ finding }) => finding) }];
    const verdictWith = (signOffs) =>
      gist(
        decide(
          { kind: 'deployment', reads: [], writes, authors: ['author@example.com'] },
          world([cents], { readers: [billing], signOffs }),
        ),
      );
    expect([verdictWith([]), verdictWith([signOff('payments', asked)])]).toEqual([
      'needs-review: unsigned-finding',
      'safe',
    ]);
  });

  describe('after "we must deploy first"', () => {
    const signOffs = [
      signOff('payments', asked, { answer: 'deploy-first', awaitedVersions: [{ service: 'billing', version: '1' }] }),
    ];
    const later = priced('In dollars', optional('note'));
    const upgraded = reader(dollars, { serviceVersion: '2' });

    test.each([
      { when: 'that version runs', schema: dollars, readers: [billing], is: 'blocked: deploy-first' },
      { when: 'it writes a later version', schema: later, readers: [billing], is: 'blocked: deploy-first' },
      {
        when: 'that version was only replaced',
        schema: dollars,
        readers: [{ ...billing, countsUntil: daysFromNow(1) }, upgraded],
        is: 'blocked: deploy-first',
      },
      { when: 'that version is gone', schema: dollars, readers: [upgraded], is: 'safe' },
      { when: 'it writes the old meaning', schema: cents, readers: [billing], is: 'safe' },
    ])('is $is when $when', ({ schema, readers, is }) => {
      for (const records of [[1], []]) {
        expect(
          gist(
            deployWriter(
              next(schema),
              world([cents, dollars, later], { readers, signOffs, topics: [topic([records])] }),
            ),
          ),
        ).toBe(is);
      }
    });
  });

  test('is held for a finding that a person marked, by the schema that was signed', () => {
    const marked = priced('In cents', optional('note'));
    const awaitedVersions = [{ service: 'billing', version: '1' }];
    const hold = signOff('payments', asked, {
      answer: 'deploy-first',
      awaitedVersions,
      findingIds: ['marked'],
      fingerprint: fingerprintOf(marked),
    });
    const evidence = world([cents, marked], { readers: [billing], signOffs: [hold], topics: [topic([[1]])] });
    expect([cents, marked].map((schema) => gist(deployWriter(next(schema), evidence)))).toEqual([
      'safe',
      'blocked: deploy-first',
    ]);
  });

  test('needs review to turn it back, where a reader uses the field', () => {
    const verdictFor = (uses) =>
      gist(
        deployWriter(
          next(cents),
          world([cents, dollars], { readers: [reader(dollars, { uses })], writers: [writer(dollars)] }),
        ),
      );
    expect([verdictFor(['amount']), verdictFor(['id'])]).toEqual(['needs-review: unsigned-finding', 'safe']);
  });
});
