import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseConfig } from '@/lib/adapters/config/read-config';
import { framed, writeSnapshot } from '@/lib/adapters/log/snapshot/write-snapshot';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { openContext } from '@/lib/entry/server/open-context';
import { publishVersion } from '@/lib/features/inventory/publish-version';
import { recordRunning } from '@/lib/features/inventory/record-running';
import { syncEnvironment } from '@/lib/features/sync/sync-environment';
import { auditField } from '@/lib/features/verdicts/audit-field';
import { canIDeploy } from '@/lib/features/verdicts/can-i-deploy';

const RUNS = 41;
const env = 'bench';
const FIELDS = Array.from({ length: 20 }, (_, n) => ({ name: `field_${n}`, type: ['null', 'long'], default: null }));
const schemaOf = (fields: object[], doc = '') => JSON.stringify({ type: 'record', name: 'Event', doc, fields });
const VERSIONS = [18, 19, 20].map((count) => schemaOf(FIELDS.slice(0, count)));
const root = mkdtempSync(join(tmpdir(), 'readership-bench-'));

/** Every reader has a schema file and `uses` of its own, so that none shares another's work. */
function readerOf(topic: string, n: number) {
  const [service, first] = [`${topic}-reader-${n}`, n % 10];
  const fields = FIELDS.slice(first, first + 10);
  const schema = { format: 'AVRO', schema: schemaOf(fields, service) } as const;
  const uses = fields.slice(0, 1 + (n % 4)).map(({ name }) => name);
  return { service, team: `team-${n % 20}`, reads: [{ topic, group: service, schema, uses }] };
}

/** `few` has 5 readers and `many` has `crowd`. Each other service reads a topic of its own. */
async function buildEstate({ subjects, services, crowd }: Record<'subjects' | 'services' | 'crowd', number>) {
  const folder = join(root, String(subjects));
  const topics = ['few', 'many', ...Array.from({ length: subjects - 2 }, (_, n) => `topic-${n}`)];
  const idOf = (index: number, version: number) => index * VERSIONS.length + version + 1;
  topics.forEach((topic, index) => {
    const subject = join(folder, 'schemas', `${topic}-value`);
    mkdirSync(subject, { recursive: true });
    VERSIONS.slice(0, index < 2 ? undefined : 1).forEach((text, version) => {
      writeFileSync(join(subject, `${version + 1}.avsc`), text);
      writeFileSync(join(subject, `${version + 1}.meta.yaml`), `id: ${idOf(index, version)}`);
    });
  });
  const counts = [5, crowd, ...Array.from({ length: services - 5 - crowd }, () => 1)];
  const manifests = counts.flatMap((count, index) =>
    Array.from({ length: count }, (_, n) => readerOf(topics[index] ?? '', n)),
  );
  const partitionsOf = (index: number) =>
    index < 2
      ? Array.from({ length: 6 }, () => VERSIONS.map((_, version) => ({ value: framed(idOf(index, version)) })))
      : [[{ value: framed(idOf(index, 0)) }]];
  await writeSnapshot(join(folder, 'log'), {
    topics: Object.fromEntries(
      topics.slice(0, counts.length).map((topic, index) => [topic, { partitions: partitionsOf(index) }]),
    ),
    groups: Object.fromEntries(
      manifests.flatMap(({ reads }) => reads).map(({ group, topic }) => [group, { offsets: { [topic]: { 0: 1 } } }]),
    ),
  });

  const settings = { registry: { folder: join(folder, 'schemas') }, kafka: [{ snapshot: join(folder, 'log') }] };
  const config = parseConfig({ environments: { [env]: settings } });
  const context = await openContext({ config, store: { kind: 'sqlite', folder: join(folder, 'data') }, publicUrl: '' });
  await syncEnvironment.run(context, { env });
  for (const manifest of manifests) await publishVersion.execute(context, SYSTEM, { version: '1', manifest });
  await recordRunning.execute(context, SYSTEM, {
    env,
    deployments: manifests.map(({ service }) => ({ service, version: '1' })),
  });
  return context;
}

type Estate = Awaited<ReturnType<typeof buildEstate>>;

const QUESTIONS = {
  '`blockers`': (estate: Estate, topic: string) =>
    auditField.execute(estate, SYSTEM, { env, subject: `${topic}-value`, path: 'field_3' }),
  '`can-i-deploy`, a consumer': (estate: Estate, topic: string) =>
    canIDeploy.execute(estate, SYSTEM, { env, version: '2', manifest: readerOf(topic, 0) }),
  '`can-i-deploy`, a producer': (estate: Estate, topic: string) => {
    const schema = { format: 'AVRO', schema: schemaOf(FIELDS.filter(({ name }) => name !== 'field_3')) } as const;
    return canIDeploy.execute(estate, SYSTEM, {
      env,
      version: '2',
      manifest: { service: 'writer', writes: [{ topic, schema }] },
    });
  },
};

/** Taken in turns, so that a busy moment weighs on all. */
async function mediansOf(asks: (() => Promise<unknown>)[]): Promise<number[]> {
  const times = asks.map((): number[] => []);
  for (let run = 0; run < RUNS; run++) {
    for (const [index, ask] of asks.entries()) {
      const start = performance.now();
      await ask();
      times[index]?.push(performance.now() - start);
    }
  }
  return times.map((each) => each.sort((a, b) => a - b)[RUNS >> 1] ?? NaN);
}

const small = await buildEstate({ subjects: 100, services: 20, crowd: 5 });
const large = await buildEstate({ subjects: 10_000, services: 2000, crowd: 500 });
const row = (name: string, ours: number, base: number, target: number) =>
  console.log(
    `| ${name} | ${ours.toFixed(1)} ms | ${base.toFixed(1)} ms | ${(ours / base).toFixed(2)}× | at most ${target}× |`,
  );

console.log('| Verdict, on SQLite | Large | Small | Ratio | Target |\n|---|--:|--:|--:|--:|');
for (const [name, ask] of Object.entries(QUESTIONS)) {
  const [base = NaN, among = NaN, crowded = NaN] = await mediansOf([
    () => ask(small, 'few'),
    () => ask(large, 'few'),
    () => ask(large, 'many'),
  ]);
  row(`${name}: among 10,000 subjects and 2,000 services, or 100 and 20`, among, base, 2);
  row(`${name}: with 500 readers, or 5`, crowded, among, 10);
}
await Promise.all([small.close(), large.close()]);
rmSync(root, { recursive: true });
