import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import type { StoreLocation } from '@/lib/adapters/db/db';
import { startPostgresql } from '@/scripts/rig/postgresql';
import { buildEstate, openSite } from './build-estate';
import { sizeOf } from './estate';
import { startRegistry } from './registry';
import { serveSite, type Served } from './serve-site';

// On PostgreSQL, or on the embedded store where the benchmark's argument is `sqlite`.
const postgresql = process.argv[2] === 'sqlite' ? undefined : await startPostgresql();
const root = mkdtempSync(join(tmpdir(), 'readership-bench-'));
const stops: (() => unknown)[] = [() => postgresql?.stop(), () => rmSync(root, { recursive: true })];

async function emptyStore(name: string): Promise<StoreLocation> {
  if (!postgresql) return { kind: 'sqlite', folder: join(root, name, 'data') };
  const client = new pg.Client(postgresql.url);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
  return { kind: 'postgresql', url: new URL(name, postgresql.url).href };
}

async function start(name: string, subjects: number): Promise<Served> {
  const registry = await startRegistry(subjects, 0);
  stops.push(() => registry.stop());
  const site = {
    size: sizeOf(subjects),
    folder: join(root, name),
    store: await emptyStore(name),
    registry: registry.url,
  };
  const context = await openSite(site);
  stops.push(() => context.close());
  await buildEstate(context, site);
  const served = await serveSite(context, site);
  stops.push(() => served.stop());
  await served.sync();
  return served;
}

/** Serves an estate of 100 subjects and one of 10,000 while `measure` runs. A process can call it once. */
export async function withEstates(measure: (small: Served, large: Served) => Promise<void>): Promise<void> {
  try {
    const [small, large] = [await start('small', 100), await start('large', 10_000)];
    const seconds = process.uptime().toFixed(0);
    console.log(`On ${postgresql ? 'PostgreSQL' : 'SQLite'}. The estates took ${seconds} s to build.\n`);
    await measure(small, large);
  } finally {
    for (const stop of stops.reverse()) await stop();
  }
}
