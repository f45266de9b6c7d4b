import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '@/test/kafka';
import { startRegistryDouble } from '@/test/registry-double';
import { busyWorld } from './busy-world';

test(
  'SIGTERM in the middle of work stops it cleanly, and the next start finishes the work',
  { timeout: 180_000 },
  async () => {
    const world = await busyWorld();
    await world.change();
    const server = await world.start('serve');
    const stopWriting = world.keepWriting(server.url);
    await eventually(async () => world.acknowledged.reasons.length > 3);
    await server.stop();
    await stopWriting();
    expect([server.process.exitCode, server.log()]).toEqual([0, '']);
    await world.expectSound();

    await world.start('serve');
    await world.expectCaughtUp();
    await world.expectSound();
  },
);

test('no secret reaches the log or a status, when every source fails', async () => {
  const secret = 'hunter2-hunter2';
  const registry = await startRegistryDouble();
  onTestFinished(() => registry.stop());
  registry.intercept = () => new Response('', { status: 500 });
  const world = await busyWorld();
  const { host } = new URL(registry.url);
  const server = await world.start(
    'serve',
    {
      registry: { url: `http://reader:${secret}@${host}`, headers: { 'x-key': secret } },
      kafka: [{ brokers: [host], sasl: { mechanism: 'plain', username: 'reader', password: secret } }],
    },
    'url' in world.store ? world.store.url.replace('@', `:${secret}@`) : undefined,
  );
  await eventually(async () => (await world.db.sourceStatus.count({ where: { error: { not: null } } })) === 2);
  const status = await (await fetch(`${server.url}/api/environments/test/sync`, { headers: world.pipeline })).text();

  // A failure that is nobody's fault is logged whole, with its causes.
  await world.db.$executeRaw`ALTER TABLE "Decision" RENAME TO "Gone"`;
  await expect(world.write(server.url)).rejects.toThrow('answered 500');
  await server.stop();
  expect(server.log()).toContain('A request failed');
  const basic = Buffer.from(`reader:${secret}`).toString('base64');
  for (const each of [secret, basic, world.pipeline.authorization.slice(7), world.signer.cookie.split('=')[1]]) {
    expect(server.log() + status).not.toContain(each);
  }
  for (const line of server.log().trim().split('\n')) expect(JSON.parse(line)).toHaveProperty('msg');
});
