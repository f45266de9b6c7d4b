import { buffer } from 'node:stream/consumers';
import avsc from 'avsc';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { publishVersion } from '@/lib/features/inventory/publish-version';
import { canIDeploy } from '@/lib/features/verdicts/can-i-deploy';
import { createWorld, PIPELINE } from '@/test/world';
import { downloadFixtures, getFixtures } from './get-fixtures';
import { manifestOf, payoutSchema, payoutWriter } from './payouts.fixture';
import { recordVerification } from './record-verification';

const subject = 'payouts-value';
const MONTH_MS = 30 * 24 * 3600 * 1000;
const NOTES = ['a', 'b', 'c', 'd'].map((name) => ({ name, type: ['null', 'string'], default: null }));
const schemaOf = (version: number) => payoutSchema(...NOTES.slice(0, version - 1));
const manifest = manifestOf('ledger', 'reads', { group: 'ledger', uses: ['id'] });

/** One old record each of v1, v2 and v3, with the group past the first. */
async function setUp(policy = {}) {
  const world = await createWorld({ policy });
  const { context, env } = world;
  const records: { value: Buffer; timestamp: number }[] = [];
  async function produce(version: number) {
    const value = payoutWriter(world.register(subject, schemaOf(version), { id: 100 + version }), schemaOf(version))(
      0,
      { a: null, b: null, c: null },
    );
    records.push({ value, timestamp: Date.now() - MONTH_MS });
    await world.writeLog({
      topics: { payouts: { partitions: [records] } },
      groups: { ledger: { offsets: { payouts: { 0: 1 } } } },
    });
    await world.sync();
  }
  for (const version of [1, 2, 3]) await produce(version);
  const asked = { env, version: '1.0', manifest };
  return {
    ...world,
    produce,
    fixtures: (own = manifest) => getFixtures.execute(context, PIPELINE, { env, manifest: own }),
    verify: (result: { passed: boolean; fixtures?: { service: string; versions: [] } }, actor = PIPELINE) =>
      recordVerification.execute(context, actor, { ...asked, ...result }),
    async standing() {
      const { verdict, verification, warnings } = await canIDeploy.execute(context, PIPELINE, asked);
      return [verdict, verification?.status, ...warnings.map(({ code }) => code)].join(' ');
    },
  };
}

test('fixtures are of the versions that the service will meet, or may', async () => {
  const world = await setUp();
  world.register(subject, schemaOf(4), { id: 104 });
  await world.sync();
  const versionsOf = async (own = manifest) =>
    (await world.fixtures(own)).versions.map(({ version, certain }) => `${version}${certain ? '' : '?'}`);
  expect(await versionsOf()).toEqual(['2', '3', '4?']);
  expect(await versionsOf(manifestOf('ledger', 'reads', { group: 'ledger', replays: true }))).toEqual([
    '1',
    '2',
    '3',
    '4?',
  ]);
  expect(
    (
      await world.fixtures({ ...manifest, ...manifestOf('ledger', 'reads', { topic: 'typo', subject }) })
    ).warnings.join(),
  ).toContain("We can't see typo");
});

test('the download has each record in wire format, which a stock library reads as its JSON', async () => {
  const { context, env } = await setUp();
  await publishVersion.execute(context, PIPELINE, { version: '1.0', manifest });
  const { body } = await downloadFixtures.execute(context, PIPELINE, { env, service: 'ledger', version: '1.0' });
  const files = unzipSync(await buffer(body));
  const read = (name: string) => Buffer.from(files[name] ?? []);
  const { versions } = JSON.parse(read('index.json').toString());
  expect(versions.map(({ records }: { records: [] }) => records.length)).toEqual([3, 3]);
  const long = avsc.types.LongType.__with({
    fromBuffer: (bytes: Buffer) => Number(bytes.readBigInt64LE()),
    toBuffer: Buffer.from,
    fromJSON: Number,
    toJSON: Number,
    isValid: () => true,
    compare: () => 0,
  });
  for (const { version, schema, records } of versions) {
    const type = avsc.Type.forSchema(JSON.parse(schema), { registry: { long } });
    for (const { bin, json } of records) {
      expect([read(bin)[0], read(bin).readInt32BE(1)]).toEqual([0, 100 + version]);
      expect(JSON.parse(type.toString(type.fromBuffer(read(bin).subarray(5))))).toEqual(
        JSON.parse(read(json).toString()),
      );
    }
  }
});

test('by default a result is shown, and stops nothing', async () => {
  const world = await setUp();
  expect(await world.standing()).toBe('safe missing');
  await world.verify({ passed: false });
  expect(await world.standing()).toBe('safe failed verification-failed');
});

test('a policy can require a pass on every version that the service is sure to meet', async () => {
  const world = await setUp({ requireVerification: true });
  expect(await world.standing()).toBe('unknown missing');
  await world.verify({ passed: false });
  expect(await world.standing()).toBe('blocked failed');
  await world.verify({ passed: true, fixtures: { service: 'ledger', versions: [] } });
  expect(await world.standing()).toBe('unknown outdated');
  await world.verify({ passed: true });
  expect(await world.standing()).toBe('safe passed');
  await world.produce(4);
  expect(await world.standing()).toBe('unknown outdated');
});

test("another service's fixtures, and another team's token, are refused", async () => {
  const world = await setUp();
  await expect(world.verify({ passed: true, fixtures: { service: 'mailer', versions: [] } })).rejects.toThrow(
    '"mailer"',
  );
  await expect(world.verify({ passed: true }, { ...PIPELINE, onlyTeam: 'growth' })).rejects.toMatchObject({
    code: 'forbidden',
  });
});
