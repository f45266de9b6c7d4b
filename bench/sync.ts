import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { Pool } from 'undici';
import { parseConfig } from '@/lib/adapters/config/read-config';
import { openContext } from '@/lib/entry/server/open-context';
import { syncEnvironment } from '@/lib/features/sync/sync-environment';
import { ENV, VERSIONS } from './scale/estate';
import { startRegistry } from './scale/registry';

const SUBJECTS = 10_000;
const CONNECTIONS = 8;
const DELAY_MS = 2;

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** What a script would do: list the subjects, then fetch each one's versions. It parses no schema and stores nothing. */
async function fetchOneByOne(url: string): Promise<void> {
  const pool = new Pool(url, { connections: CONNECTIONS });
  const get = async <Body>(path: string) => (await pool.request({ method: 'GET', path })).body.json() as Promise<Body>;
  const subjects: string[] = [];
  while (subjects.length < SUBJECTS) subjects.push(...(await get<string[]>(`/subjects?offset=${subjects.length}`)));
  await pLimit(CONNECTIONS).map(subjects, async (subject) => {
    for (const version of await get<number[]>(`/subjects/${subject}/versions`))
      await get(`/subjects/${subject}/versions/${version}`);
  });
  await pool.close();
}

const registry = await startRegistry(SUBJECTS, DELAY_MS);
const folder = mkdtempSync(join(tmpdir(), 'readership-bench-'));
const config = parseConfig({ environments: { [ENV]: { registry: { url: registry.url, maxRequestsPerSecond: 0 } } } });
const context = await openContext({ config, store: { kind: 'sqlite', folder }, publicUrl: '' });
const sync = () => secondsOf(() => syncEnvironment.run(context, { env: ENV }));

const peer = await secondsOf(() => fetchOneByOne(registry.url));
const first = await sync();
const stored = await context.db.schemaVersion.count({ where: { fingerprint: { not: null } } });
if (stored !== SUBJECTS * VERSIONS) throw new Error(`The sync stored ${stored} versions.`);
const [, idle = NaN] = [await sync(), await sync(), await sync()].sort((a, b) => a - b);

const row = (name: string, ours: number, other: number, target: number) =>
  `| ${name} | ${ours.toFixed(2)} s | ${other.toFixed(2)} s | ${(other / ours).toFixed(1)}× | at least ${target}× |`;
console.log(
  '| 10,000 subjects and 50,000 versions, on SQLite | Ours | Against | Speed-up | Target |\n|---|--:|--:|--:|--:|',
);
console.log(row('The first sync, against fetching subject by subject', first, peer, 2));
console.log(row('A sync with nothing new, against the first', idle, first, 10));
await context.close();
registry.stop();
rmSync(folder, { recursive: true });
