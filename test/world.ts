import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pg from 'pg';
import pino from 'pino';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import type { ConfigInput } from '@/lib/adapters/config/config';
import { parseConfig } from '@/lib/adapters/config/read-config';
import type { StoreLocation } from '@/lib/adapters/db/db';
import { openDatabase } from '@/lib/adapters/db/open-database';
import { writeSnapshot } from '@/lib/adapters/log/snapshot/write-snapshot';
import { tableQueue } from '@/lib/adapters/queue/table-queue';
import { SYSTEM, type Actor, type Role } from '@/lib/domain/access/permissions';
import { JOBS } from '@/lib/entry/worker/jobs';
import { addPerson } from '@/lib/features/access/add-person';
import { environmentOf, type Context } from '@/lib/features/context';
import { syncEnvironment } from '@/lib/features/sync/sync-environment';
import { transact } from '@/lib/features/transact';

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'readership-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** An empty store, of the kind that this test project runs on. It goes when the test ends. */
export async function emptyStore(): Promise<StoreLocation> {
  if (process.env.READERSHIP_TEST_STORE !== 'postgres') return { kind: 'sqlite', folder: scratchFolder() };
  const server = process.env.READERSHIP_TEST_POSTGRES;
  if (!server) throw new Error('Set READERSHIP_TEST_POSTGRES, which `npm run rig` prints.');
  const administer = async (sql: string) => {
    const client = new pg.Client(server);
    await client.connect();
    await client.query(sql).finally(() => client.end());
  };
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await administer(`CREATE DATABASE ${name}`);
  onTestFinished(() => administer(`DROP DATABASE ${name} WITH (FORCE)`));
  return { kind: 'postgresql', url: new URL(name, server).href };
}

interface VersionMeta {
  version?: number;
  id?: number;
  deleted?: boolean;
  extension?: string;
  references?: { name: string; subject: string; version: number }[];
  metadata?: object;
}

/**
 * A real store with one environment, `test`, whose registry is a folder and whose log is a snapshot. The clock moves
 * only with `advance`, and queued jobs run only with `runJobs`.
 */
export async function createWorld(
  settings: Partial<ConfigInput['environments'][string]> = {},
  more: Partial<ConfigInput> = {},
) {
  const folder = scratchFolder();
  const [schemas, log] = [join(folder, 'schemas'), join(folder, 'log')];
  mkdirSync(schemas);
  await writeSnapshot(log, { topics: {}, groups: {} });
  const test = { registry: { folder: schemas }, kafka: [{ snapshot: log }], ...settings };
  const config = parseConfig({ ...more, environments: { test, ...more.environments } });

  const store = await emptyStore();
  const db = await openDatabase(store);
  onTestFinished(() => db.$disconnect());
  const logger = pino({ level: 'error' });
  let time = Date.now();
  const context: Context = {
    db,
    config,
    queue: tableQueue(db, logger),
    log: logger,
    publicUrl: 'http://readership.test',
    now: () => new Date(time),
  };

  const versionCounts = new Map<string, number>();
  let lastId = 0;
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
    return join(folder, path);
  };

  return {
    env: 'test',
    context,
    db,
    store,
    folder,
    environment: environmentOf(context, 'test'),
    /** Writes a file under the world's folder, and gives its path. */
    write,
    advance: (milliseconds: number) => void (time += milliseconds),

    /** Puts the subject's next version in the registry's folder, and gives its id. An object is an Avro schema. */
    register(subject: string, schema: string | object, { extension = 'avsc', ...meta }: VersionMeta = {}): number {
      const { version = (versionCounts.get(subject) ?? 0) + 1, id = ++lastId, ...rest } = meta;
      versionCounts.set(subject, Math.max(version, versionCounts.get(subject) ?? 0));
      const stem = `schemas/${encodeURIComponent(subject)}/${version}`;
      write(`${stem}.${extension}`, typeof schema === 'string' ? schema : JSON.stringify(schema));
      write(`${stem}.meta.yaml`, stringify({ id, ...rest }));
      return id;
    },

    writeLog: (snapshot: Parameters<typeof writeSnapshot>[1]) => writeSnapshot(log, snapshot),
    sync: (env = 'test') => syncEnvironment.run(context, { env }),

    async runJobs(): Promise<void> {
      for (let job; (job = await db.job.findFirst({ orderBy: { id: 'asc' } }));) {
        const { id, name, data } = job;
        await db.job.delete({ where: { id } });
        const handler = JOBS.find((each) => each.name === name);
        if (!handler) throw new Error(`The worker has no job ${name}`);
        await handler.run(context, handler.data.parse(JSON.parse(data)));
      }
    },

    /** Someone with an account, who can't sign in. */
    async person(name: string, role: Role, teams: string[] = []): Promise<Actor> {
      const email = `${name}@example.com`;
      await transact(context, SYSTEM, (transaction) => addPerson(transaction, { email, role, teams }, ''));
      return { kind: 'person', name: email, email, role, teams };
    },
  };
}

export type World = Awaited<ReturnType<typeof createWorld>>;

/** A pipeline's token, which acts for nobody. */
export const PIPELINE: Actor = { kind: 'token', name: 'token pipeline', role: 'admin', teams: [], scopes: ['admin'] };
