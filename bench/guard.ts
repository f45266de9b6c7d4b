import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { request } from 'undici';
import { runCli, startCli } from '@/test/cli';
import { subjectName } from './scale/estate';
import { startRegistry } from './scale/registry';

const SUBJECTS = 100;
const WARM_UP = 500;
const READS = 2000;

const registry = await startRegistry(SUBJECTS, 0);
const data = mkdtempSync(join(tmpdir(), 'readership-bench-'));
const server = await startCli(['serve', '--registry', registry.url, '--data', data, '--port', '0']);
const token = (await runCli(['token', 'create', 'bench', '--data', data])).stdout.trim();
await runCli(['sync', '--wait'], { env: { READERSHIP_URL: server.url, READERSHIP_TOKEN: token } });

async function timeOf(url: string): Promise<number> {
  const start = performance.now();
  const { statusCode, body } = await request(url, { headers: { authorization: `Bearer ${token}` } });
  const text = await body.text();
  if (statusCode !== 200) throw new Error(`${url} answered ${statusCode}: ${text}`);
  return performance.now() - start;
}

const direct: number[] = [];
const guarded: number[] = [];
try {
  // In turns, so that a busy moment weighs on both.
  for (let n = 0; n < WARM_UP + READS; n++) {
    const path = `/subjects/${subjectName(n % SUBJECTS)}/versions/latest`;
    direct.push(await timeOf(registry.url + path));
    guarded.push(await timeOf(`${server.url}/registry/default${path}`));
  }
} finally {
  await server.stop();
  registry.stop();
  rmSync(data, { recursive: true });
}

const medianOf = (times: number[]) => times.slice(WARM_UP).sort((a, b) => a - b)[READS / 2] ?? NaN;
const cells = [medianOf(guarded), medianOf(direct), medianOf(guarded) - medianOf(direct)];
console.log('| Median | Through the guard | Direct | Added | Target |\n|---|--:|--:|--:|--:|');
console.log(`| A read | ${cells.map((time) => `${time.toFixed(2)} ms`).join(' | ')} | at most 2 ms |`);
