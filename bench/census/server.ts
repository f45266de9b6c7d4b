import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { openDatabase } from '@/lib/adapters/db/open-database';
import { runCli, startCli } from '@/test/cli';
import { type Run, secondsOf, type Workload } from './peers';

const IDS = [1, 2, 3];
const CLOCK_TICKS_PER_SECOND = 100;

export interface Server {
  /** The seconds that `readership sync --wait` takes. */
  sync(): Promise<number>;
  /** Forgets a topic, and times the sync that reads it again. */
  census(workload: Workload): Promise<Run>;
  /** Of the worker, which takes the census. */
  peakMegabytes(): number;
  /** Of the server and its worker together. */
  cpuSeconds(): number;
  stop(): Promise<void>;
}

/** `readership serve` on these brokers, with no budgets. Memory and processor time are read from Linux's /proc. */
export async function startServer(brokers: string[], syncInterval = '24h'): Promise<Server> {
  const folder = mkdtempSync(join(tmpdir(), 'readership-bench-'));
  const [config, data] = [join(folder, 'readership.yaml'), join(folder, 'data')];
  const subject = join(folder, 'schemas', 'com.example.Event');
  mkdirSync(subject, { recursive: true });
  for (const id of IDS) {
    const fields = IDS.slice(0, id).map((n) => ({ name: `field${n}`, type: ['null', 'string'], default: null }));
    writeFileSync(join(subject, `${id}.avsc`), JSON.stringify({ type: 'record', name: 'com.example.Event', fields }));
    writeFileSync(join(subject, `${id}.meta.yaml`), stringify({ id }));
  }
  const kafka = [{ brokers, maxBytesPerSecond: 0, maxBytesPerDay: 0 }];
  const bench = { registry: { folder: 'schemas' }, kafka, syncInterval, policy: { maxEvidenceAge: '7d' } };
  writeFileSync(config, stringify({ environments: { bench } }));

  const server = await startCli(['serve', '--config', config, '--data', data, '--port', '0']);
  const token = (await runCli(['token', 'create', 'bench', '--data', data])).stdout.trim();
  const db = await openDatabase({ kind: 'sqlite', folder: data });
  const env = { READERSHIP_URL: server.url, READERSHIP_TOKEN: token };
  const proc = (pid: number | string | undefined, file: string) => readFileSync(`/proc/${pid}/${file}`, 'utf8');
  const { pid } = server.process;
  const children = proc(pid, `task/${pid}/children`).trim().split(' ');
  const worker = children.find((child) => proc(child, 'cmdline').includes('worker'));

  const sync = () =>
    secondsOf(async () => {
      const { code, stdout, stderr } = await runCli(['sync', '--wait'], { env });
      if (code !== 0) throw new Error(`The sync failed: ${stdout}${stderr}`);
    });
  await sync();

  return {
    sync,
    async census({ topic }) {
      await db.topic.deleteMany({ where: { name: topic } });
      const seconds = await sync();
      const spans = await db.span.findMany({ where: { partition: { topic: { name: topic } } } });
      const countOf = (id: string) =>
        spans.reduce((sum, span) => sum + (span.schemaRef === id ? Number(span.count) : 0), 0);
      return { seconds, tally: IDS.map(String).map(countOf) };
    },
    peakMegabytes: () => Number(/VmHWM:\s*(\d+)/.exec(proc(worker, 'status'))?.[1]) / 1024,
    cpuSeconds: () =>
      [pid, worker]
        .flatMap((each) => proc(each, 'stat').replace(/.*\) /, '').split(' ').slice(11, 13))
        .reduce((sum, ticks) => sum + Number(ticks) / CLOCK_TICKS_PER_SECOND, 0),
    async stop() {
      await db.$disconnect();
      await server.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
