import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hashPassword } from 'better-auth/crypto';
import { request } from 'undici';
import type { Db } from '@/lib/adapters/db/db';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { addPerson } from '@/lib/features/access/add-person';
import type { Context } from '@/lib/features/context';
import { queueSync } from '@/lib/features/sync/request-sync';
import { transact } from '@/lib/features/transact';
import { startCli } from '@/test/cli';
import type { Site } from './build-estate';
import { ENV, type Size } from './estate';

export const PASSWORD = 'only for the benchmark';

/** Two admins, since nobody signs their own change. */
export type Person = 'author' | 'signer';

export interface Served {
  size: Size;
  db: Db;
  url: string;
  cookies: Record<Person, string>;
  /** Resolves when a sync that began after the call has ended. */
  sync(): Promise<void>;
  /** Resident now, as Linux's /proc has it. */
  megabytes(): Record<'server' | 'worker', number>;
  stop(): Promise<void>;
}

/** `readership serve` from the build, with its worker. */
export async function serveSite(context: Context, { size, folder, store }: Site): Promise<Served> {
  const { db } = context;
  const place = store.kind === 'sqlite' ? { READERSHIP_DATA: store.folder } : { DATABASE_URL: store.url };
  const server = await startCli(['serve', '--config', join(folder, 'readership.yaml'), '--port', '0'], { env: place });
  process.once('exit', () => server.process.kill());
  const { url } = server;

  async function signIn(person: Person): Promise<string> {
    const [email, hash] = [`${person}@example.com`, await hashPassword(PASSWORD)];
    await transact(context, SYSTEM, (each) => addPerson(each, { email, role: 'admin', teams: ['team-0'] }, hash));
    const { headers, body } = await request(`${url}/api/auth/sign-in/email`, {
      method: 'POST',
      headers: { origin: url, 'content-type': 'application/json' },
      body: JSON.stringify({ email, password: PASSWORD }),
    });
    await body.dump();
    return [headers['set-cookie'] ?? []]
      .flat()
      .map((cookie) => cookie.split(';')[0])
      .join('; ');
  }

  async function waitForSync(ticket: number): Promise<void> {
    for (; ; await sleep(100)) {
      const { syncCompleted, syncError } = await db.environment.findUniqueOrThrow({ where: { name: ENV } });
      if (syncError !== null) throw new Error(`${syncError}\n${server.log()}`);
      if (syncCompleted >= ticket) return;
    }
  }

  const { pid } = server.process;
  const proc = (id: unknown, file: string) => readFileSync(`/proc/${String(id)}/${file}`, 'utf8');
  const residentOf = (id: unknown) => Number(/VmRSS:\s*(\d+)/.exec(proc(id, 'status'))?.[1]) / 1024;
  const children = proc(pid, `task/${pid}/children`).trim().split(' ');
  const worker = children.find((child) => proc(child, 'cmdline').includes('worker'));
  return {
    size,
    db,
    url,
    cookies: { author: await signIn('author'), signer: await signIn('signer') },
    sync: async () => waitForSync(await transact(context, SYSTEM, (each) => queueSync(each, ENV))),
    megabytes: () => ({ server: residentOf(pid), worker: residentOf(worker) }),
    stop: () => server.stop(),
  };
}

/** The most that was resident while `work` ran. */
export async function peakDuring(site: Served, work: Promise<unknown>): Promise<ReturnType<Served['megabytes']>> {
  const samples = [site.megabytes()];
  const timer = setInterval(() => samples.push(site.megabytes()), 100);
  await work.finally(() => clearInterval(timer));
  const most = (which: 'server' | 'worker') => Math.max(...samples.map((sample) => sample[which]));
  return { server: most('server'), worker: most('worker') };
}
