import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { reportCommitStatuses } from './report-commit-statuses';
import { NOTE, order, reviewWorld, SUBJECT } from './reviews.fixture';

const HASH = 'a1'.repeat(20);
const commit = { repository: 'shop/checkout', commit: HASH };

async function forgeWorld(kind: 'github' | 'gitlab') {
  const received: Record<string, unknown>[] = [];
  const answers: [status: number, body: string][] = [];
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      received.push({ path: request.url, authorization: request.headers.authorization, ...(body as object) });
      const [status, text] = answers.shift() ?? [201, '{}'];
      response.writeHead(status).end(text);
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/`;
  const world = await reviewWorld({}, { commitStatuses: [{ kind, url, token: 'secret', repositories: ['shop/*'] }] });
  return { ...world, received, answers, states: () => received.map(({ state }) => state) };
}

test.each([
  { kind: 'github' as const, path: `/api/repos/shop/checkout/statuses/${HASH}`, key: 'context', failed: 'failure' },
  { kind: 'gitlab' as const, path: `/api/projects/shop%2Fcheckout/statuses/${HASH}`, key: 'name', failed: 'failed' },
])("decisions update a commit's status on $kind, once for each change", async ({ kind, path, key, failed }) => {
  const { propose, decide, runJobs, sync, received, states, owner, reader } = await forgeWorld(kind);
  const id = await propose(order('dollars'), { commit });
  await runJobs();
  expect(received).toEqual([
    {
      path,
      authorization: 'Bearer secret',
      [key]: 'readership/test/orders-value',
      state: 'pending',
      description: 'Needs review: one finding waits for sign-off',
      target_url: `http://readership.test/test/reviews/${id}`,
    },
  ]);
  for (const step of [
    () => decide(owner, id),
    sync,
    () => decide(reader, id, { decision: 'reject' }),
    () => decide(reader, id),
  ]) {
    await step();
    await runJobs();
  }
  expect(states()).toEqual(['pending', failed, 'success']);
});

test("an outage is retried, while a commit that the server doesn't know is given up, with an audit entry", async () => {
  const { context, env, db, propose, approve, answers, states } = await forgeWorld('gitlab');
  const run = () => reportCommitStatuses.run(context, { env, subject: SUBJECT });
  const id = await propose(order('dollars'), { commit });
  answers.push([503, ''], [400, 'Cannot transition status via :enqueue from :pending'], [404, 'Commit Not Found']);
  await expect(run()).rejects.toThrow("Can't set the status");
  await run();
  await approve(id);
  await run();
  await run();
  expect(states()).toEqual(['pending', 'pending', 'success']);
  expect(await db.auditEntry.count({ where: { action: 'commit-status.refused' } })).toBe(1);
});

test("a harmless schema doesn't pass a commit for another, and only configured repositories can be named", async () => {
  const { check, runJobs, states } = await forgeWorld('github');
  await check(order('dollars'), { commit });
  await check(order('cents', NOTE), { commit });
  await runJobs();
  expect(states()).toEqual(['pending']);
  const inRepository = (repository: string) => check(order('cents'), { commit: { ...commit, repository } });
  await expect(inRepository('other/checkout')).rejects.toThrow('No entry of commitStatuses');
  await expect(inRepository('shop/../other')).rejects.toThrow('owner/name');
});
