import { expect, test } from 'vitest';
import { busyWorld } from './busy-world';

test('a second server on one embedded store is refused until the first has gone, even by kill -9', async () => {
  const world = await busyWorld();
  const first = await world.start('serve');
  await expect(world.start('serve')).rejects.toThrow('Another server is using the store');
  await world.write(first.url);
  await first.stop('SIGKILL');

  await world.write((await world.start('serve')).url);
  await world.expectCaughtUp();
  await world.expectSound();
});
