import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startPostgresql } from '@/scripts/rig/postgresql';
import { eventually } from '@/test/kafka';
import { busyWorld } from './busy-world';
import { smallServers } from './small-servers';

vi.setConfig({ testTimeout: 180_000 });

async function underLoad() {
  const world = await busyWorld();
  await world.change();
  const server = await (await smallServers(world))();
  const stopWriting = world.keepWriting(server.url);
  onTestFinished(stopWriting);
  const statusOf = async (path) => (await fetch(server.url + path)).status;
  async function expectProgress() {
    const before = world.acknowledged.ticket;
    await eventually(async () => world.acknowledged.ticket > before + 2);
  }
  await expectProgress();
  return {
    server,
    statusOf,
    expectProgress,
    expectRefusal: () => eventually(() => expect(world.write(server.url)).rejects.toThrow(/answered 50\d/)),
    async expectRecovery() {
      await expectProgress();
      await stopWriting();
      await world.expectCaughtUp();
      await world.expectSound();
      expect(await statusOf('/api/health')).toBe(200);
    },
  };
}

test('PostgreSQL crashes, and then its disk fills', async () => {
  const postgresql = await startPostgresql();
  onTestFinished(() => postgresql.stop());
  vi.stubEnv('READERSHIP_TEST_STORE', 'postgres').stubEnv('READERSHIP_TEST_POSTGRES', postgresql.url);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { statusOf, expectProgress, expectRefusal, expectRecovery } = await underLoad();

  for (let crashes = 0; crashes < 3; crashes++) {
    await postgresql.crash(async () => {
      await expectRefusal();
      expect(await statusOf('/api/live')).toBe(200);
      expect(await statusOf('/api/health')).toBeGreaterThanOrEqual(500);
    });
    await expectProgress();
  }
  postgresql.fillDisk();
  await expectRefusal();
  await postgresql.crash(async () => undefined);
  await expectRecovery();
});

test("the embedded store's disk fills, and is cleared", async () => {
  const { server, statusOf, expectProgress, expectRefusal, expectRecovery } = await underLoad();
  const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${server.process.pid}`, `--fsize=${bytes}:`]);
  for (let times = 0; times < 3; times++) {
    limitFiles(0);
    await expectRefusal();
    expect(await statusOf('/api/health')).toBe(200);
    limitFiles('unlimited');
    await expectProgress();
  }
  await expectRecovery();
});
