import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import type { Actor } from '@/lib/domain/access/permissions';
import { sha256 } from '@/lib/domain/hash';
import { verifyAudit } from '@/lib/features/audit/verify-audit';
import { order, reviewWorld, SUBJECT } from '@/lib/features/reviews/reviews.fixture';
import { listNotifications, markNotificationsRead } from './list-notifications';
import { deliver } from './notify';
import { queueAuditHead } from './queue-audit-head';

const SECRET = `whsec_${btoa('a secret of enough length')}`;

/** With a real SMTP server, and a receiver that stands for Slack and for a webhook. */
async function notifiedWorld() {
  const mails: { to: string; text: string }[] = [];
  const smtp = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    async onData(stream: Readable, { envelope }: { envelope: { rcptTo: { address: string }[] } }, done: () => void) {
      mails.push({ to: envelope.rcptTo.map(({ address }) => address).join(), text: await text(stream) });
      done();
    },
  });
  const posts: { path: string; headers: IncomingHttpHeaders; body: string }[] = [];
  const receiver = { status: 200 };
  const http = createServer(async (request, response) => {
    posts.push({ path: request.url!, headers: request.headers, body: await text(request) });
    response.writeHead(receiver.status).end();
  });
  const [mailPort, httpPort] = await Promise.all(
    [smtp.listen(0, '127.0.0.1'), http.listen(0, '127.0.0.1')].map(async (server) => {
      await once(server, 'listening');
      onTestFinished(() => void server.close());
      return (server.address() as AddressInfo).port;
    }),
  );
  const notifications = {
    smtp: { url: `smtp://127.0.0.1:${mailPort}`, from: 'readership@example.com' },
    routes: [
      { teams: ['payments'], slack: `http://127.0.0.1:${httpPort}/payments` },
      { teams: ['insights'], slack: `http://127.0.0.1:${httpPort}/insights` },
      { webhook: { url: `http://127.0.0.1:${httpPort}/hook`, secret: SECRET } },
    ],
  };
  const world = await reviewWorld({}, { notifications });
  const inbox = async (actor: Actor) =>
    (await listNotifications.execute(world.context, actor, {})).rows.map(({ kind }) => kind).sort();
  const hooks = () =>
    posts
      .filter(({ path }) => path === '/hook')
      .map(({ body, headers }) => new Webhook(SECRET).verify(body, headers as Record<string, string>));
  return { ...world, mails, posts, receiver, inbox, hooks };
}

test('those who must sign hear once, on every channel, and the author hears of decisions', async () => {
  const { propose, decide, sync, runJobs, mails, posts, hooks, inbox, context, author, owner, reader, bystander } =
    await notifiedWorld();
  const id = await propose(order('dollars'));
  await propose(order('dollars'));
  await sync();
  await runJobs();
  expect(mails.map(({ to }) => to).sort()).toEqual([owner.email, reader.email]);
  expect(mails[0]?.text).toContain(`http://readership.test/test/reviews/${id}`);
  expect(posts.map(({ path }) => path).sort()).toEqual(['/hook', '/payments']);
  expect(hooks()).toMatchObject([
    { kind: 'sign-off-needed', subject: SUBJECT, teams: expect.arrayContaining(['payments']) },
  ]);

  await decide(reader, id, { decision: 'reject', reason: '<!channel> *no*\r\nBcc: eve@example.com' });
  await runJobs();
  expect(await Promise.all([author, reader, bystander].map(inbox))).toEqual([['decision'], ['sign-off-needed'], []]);
  expect(mails.at(-1)?.to).toBe(author.email);
  const { text, blocks } = JSON.parse(posts.findLast(({ path }) => path === '/payments')!.body);
  expect([text, blocks[1].text.text].join()).not.toContain('channel');
  expect(blocks[0].text).toMatchObject({ type: 'plain_text', text: expect.stringContaining('<!channel>') });

  await markNotificationsRead.execute(context, author, {});
  expect((await listNotifications.execute(context, author, {})).unread).toBe(0);
  expect((await listNotifications.execute(context, reader, {})).unread).toBe(1);
});

test("a subject's owners hear of an unreviewed version and of break-glass, once however many syncs follow", async () => {
  const { register, check, sync, runJobs, inbox, owner, bystander } = await notifiedWorld();
  register(SUBJECT, order('dollars'));
  await sync();
  await check(order('cents', { name: 'till', type: 'string' }), { breakGlass: 'Outage' });
  await sync();
  await runJobs();
  const alarms = async (actor: Actor) => (await inbox(actor)).filter((kind) => kind !== 'sign-off-needed');
  expect([await alarms(owner), await alarms(bystander)]).toEqual([['break-glass', 'unreviewed-version'], []]);
});

test('a delivery that fails is left to be tried again, and one that succeeded is not repeated', async () => {
  const { context, db, runJobs, receiver, hooks, owner, advance, posts } = await notifiedWorld();
  await queueAuditHead(context);
  receiver.status = 503;
  await expect(runJobs()).rejects.toThrow('answered 503');
  receiver.status = 200;
  const { id } = await db.notification.findFirstOrThrow();
  const again = () =>
    deliver.run(context, { id, destination: sha256(context.config.notifications!.routes[2]!.webhook!.url) });
  await again();
  await again();
  await queueAuditHead(context);
  await runJobs();
  const { head } = await verifyAudit.execute(context, owner, {});
  expect(hooks()).toMatchObject(Array(2).fill({ id, kind: 'audit-head', details: { hash: head } }));

  advance(24 * 3600 * 1000);
  await queueAuditHead(context);
  await runJobs();
  expect(posts).toHaveLength(3);
});
