import { expect, onTestFinished, test, vi } from 'vitest';
import { PASSWORD } from '@/test/api';
import { runCli } from '@/test/cli';
import { busyWorld } from './busy-world';

test(
  'two replicas and two workers share one PostgreSQL, and carry on without one of each',
  { timeout: 180_000 },
  async () => {
    vi.stubEnv('READERSHIP_TEST_STORE', 'postgres');
    onTestFinished(() => void vi.unstubAllEnvs());
    const world = await busyWorld();
    const [one, other, worker] = await Promise.all(
      (['serve', 'serve', 'worker', 'worker'] as const).map((command) => world.start(command)),
    );
    const origin = world.context.publicUrl;
    const post = (url, headers, body) =>
      fetch(url, {
        method: 'POST',
        headers: { origin, 'content-type': 'application/json', ...headers },
        body: JSON.stringify(body),
      });
    const syncThrough = async ({ url }) => {
      await world.change();
      const env = { READERSHIP_URL: url, READERSHIP_TOKEN: world.pipeline.authorization.replace('Bearer ', '') };
      expect(await runCli(['sync', '--wait'], { env })).toMatchObject({ code: 0 });
      await world.expectAllRead();
    };

    const signedIn = await post(
      `${one.url}/api/auth/sign-in/email`,
      {},
      { email: 'signer@example.com', password: PASSWORD },
    );
    const session = { cookie: signedIn.headers.getSetCookie()[0].split(';')[0] };
    const reviewAt = ({ url }) => fetch(`${url}/api/reviews/${world.review}`, { headers: session });
    const decision = { decision: 'approve', reason: 'Signed on the other replica', findings: world.findings };
    expect((await post(`${other.url}/api/reviews/${world.review}/decisions`, session, decision)).status).toBe(200);
    expect(await (await reviewAt(one)).text()).toContain(decision.reason);
    await post(`${other.url}/api/auth/sign-out`, session, {});
    expect((await reviewAt(one)).status).toBe(401);

    await Promise.all([one, other, one, other].map(({ url }) => world.write(url)));
    await world.expectCaughtUp();
    await syncThrough(one);

    await Promise.all([one.stop('SIGKILL'), worker.stop()]);
    expect(worker.process.exitCode).toBe(0);
    await syncThrough(other);
    await world.expectCaughtUp();
    await world.expectSound();
    expect(other.log()).toBe('');
  },
);
