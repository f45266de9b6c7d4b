import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { busyWorld } from './busy-world';
import { smallServers } from './small-servers';

const KILLS = 50;

test(
  `kill -9 at ${KILLS} moments loses nothing, counts nothing twice, and work resumes`,
  { timeout: 600_000 },
  async () => {
    const world = await busyWorld();
    const start = await smallServers(world);
    let cutShort = 0;
    for (const [isWarm, moment] of fc.sample(fc.noBias(fc.tuple(fc.boolean(), fc.nat(250))), {
      seed: 1,
      numRuns: KILLS,
    })) {
      await world.change();
      const server = await start();
      // However slow the machine, half of the moments come after a write that was acknowledged.
      if (isWarm) await world.write(server.url);
      const stopWriting = world.keepWriting(server.url);
      await sleep(moment);
      await server.kill();
      await stopWriting();
      await world.expectSound();
      const { syncStartedAt, syncEndedAt } = await world.db.environment.findFirstOrThrow();
      if (syncStartedAt! > syncEndedAt!) cutShort++;
    }
    expect(cutShort).toBeGreaterThan(0);

    const server = await start();
    await world.expectCaughtUp();
    await world.expectSound();
    await server.kill();

    // That one record was all that stood in the way.
    await world.change({ retainsV1: false });
    await start();
    await world.expectCaughtUp();
    expect(await world.deletion()).toBe('safe');
  },
);
