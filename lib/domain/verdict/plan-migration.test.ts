import { expect, test } from 'vitest';
import { planMigration } from './plan-migration';
import { sceneOf } from './scene';
import { avro, daysFromNow, optional, proto, reader, removal, required, topic, world, writer } from './world.fixture';

const id = required('id');
const [old, both, last] = [
  avro(id, required('total')),
  avro(id, required('total'), optional('amount')),
  avro(id, optional('amount')),
];

function plan(evidence, migration, successor) {
  return planMigration(
    { field: 'total', ...migration },
    sceneOf(evidence),
    removal('total', evidence),
    successor && sceneOf(successor),
  );
}

const nextOf = (steps) => steps.find(({ done }) => !done);

test('a rename ticks itself off, step by step', () => {
  const moved = reader(last, { serviceVersion: '2' });
  const log = (offset, ...records) => [topic([records], { billing: [offset] })];
  const stages = [
    world([old], { readers: [reader(old)], writers: [writer(old)] }),
    world([old, both], { readers: [reader(old)], writers: [writer(old)], topics: log(0, 1) }),
    world([old, both], {
      readers: [reader(old)],
      writers: [writer(both)],
      topics: log(0, 1, 2),
      unclaimedGroups: [{ group: 'etl', topic: 'orders' }],
    }),
    world([old, both], { readers: [reader(old)], writers: [writer(both)], topics: log(0, 1, 2) }),
    world([old, both], { readers: [reader(old)], writers: [writer(both)], topics: log(1, 1, 2) }),
    world([old, both], { readers: [reader(old, { countsUntil: daysFromNow(1) }), moved], topics: log(1, 1, 2) }),
    world([old, both], { readers: [moved], topics: log(1, 1, 2) }),
    world([old, both, last], { readers: [moved], writers: [writer(both)], topics: log(1, 1, 2) }),
    world([old, both, last], { readers: [moved], writers: [writer(last)], topics: log(1, 1, 2, 3) }),
  ].map((evidence) => nextOf(plan(evidence, { kind: 'rename', replacement: 'amount' })));

  expect(
    stages.map((step) => step && [step.title, ...step.waitsFor.map(({ service, group }) => service ?? group)]),
  ).toEqual([
    ['Add amount'],
    ['Write both', 'checkout'],
    ['Find every reader', 'etl'],
    ['Read past the records without amount', 'billing'],
    ['Move the readers off total', 'billing'],
    ['Let the replaced versions go', 'billing'],
    ['Remove total'],
    ['Stop writing it', 'checkout'],
    undefined,
  ]);
  expect(stages[3].detail).toContain('2030-06-11 12:00 UTC');
  expect(stages[5].detail).toContain('billing 1 may be rolled back to until 2030-06-02 12:00 UTC');
});

test('no step about readers is done while one may be unknown', () => {
  const steps = plan(world([old, both]), { kind: 'rename', replacement: 'amount' });
  expect(steps.filter(({ done }) => done).map(({ title }) => title)).toEqual(['Add amount', 'Write both']);
});

test('a forward mode has a required field made optional first', () => {
  const titleUnder = (mode, ...versions) =>
    nextOf(plan(world(versions, { mode, readers: [reader(last)] }), { kind: 'removal' })).title;
  expect(titleUnder('BACKWARD', old)).toBe('Remove total');
  expect(titleUnder('FULL', old)).toBe('Make total optional');
  expect(titleUnder('FULL', old, avro(id, optional('total')))).toBe('Remove total');
});

test('a Protobuf field is done with only once its number is reserved', () => {
  const next = (after) =>
    nextOf(
      plan(world([proto('int64 id = 1; int64 total = 2;'), proto(after)], { confirmedUnread: true }), {
        kind: 'removal',
      }),
    );
  expect(next('int64 id = 1;').detail).toContain('reserved 2; reserved "total";');
  expect(next('int64 id = 1; reserved 2;')).toBeUndefined();
});

test('a successor topic names who still reads the old one', () => {
  const migration = { kind: 'successor', replacement: 'orders2-value' };
  const evidence = world([old], { readers: [reader(old)], writers: [writer(old)] });
  const written = world([last], { writers: [writer(last)] });
  expect(nextOf(plan(evidence, migration, world([]))).title).toBe('Register orders2-value');
  expect(nextOf(plan(evidence, migration, world([last], { topics: [] })))).toMatchObject({
    title: 'Write to both topics',
    waitsFor: [{ service: 'checkout' }],
  });
  expect(nextOf(plan(evidence, migration, written))).toMatchObject({
    title: 'Move the readers to orders2-value',
    waitsFor: [{ service: 'billing' }],
  });
  expect(nextOf(plan(world([old], { topics: [topic([[[1, 2]]])] }), migration, written)).title).toBe(
    'Stop writing orders-value',
  );
  expect(nextOf(plan(world([old]), migration, written))).toBeUndefined();
});
