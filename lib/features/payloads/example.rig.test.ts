import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { serve } from '@hono/node-server';
import avsc from 'avsc';
import { expect, onTestFinished, test } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { apiOf } from '@/test/api';
import { connectKafka, testBrokers, uniqueName } from '@/test/kafka';
import { createWorld } from '@/test/world';

const ROOT = resolve(import.meta.dirname, '../../..');
const EXAMPLE = join(ROOT, 'examples/kafkajs-consumer');

test("the example's pipeline passes only while its code handles every fixture, and its consumer reads the topic", async () => {
  const kafka = await connectKafka();
  onTestFinished(() => kafka.disconnect());
  const topic = uniqueName('orders');
  await kafka.createTopic(topic);
  const world = await createWorld({
    kafka: [{ brokers: testBrokers(), include: [topic] }],
    policy: { requireVerification: true },
  });

  const registry = process.env.READERSHIP_TEST_REGISTRY;
  const v1 = JSON.parse(readFileSync(join(EXAMPLE, 'schemas/order-placed.avsc'), 'utf8'));
  const v2 = { ...v1, fields: [...v1.fields, { name: 'coupon', type: ['null', 'string'], default: null }] };
  for (const [index, schema] of [v1, v2].entries()) {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ schema: JSON.stringify(schema) }),
    };
    const { id } = await (await fetch(`${registry}/subjects/${topic}-value/versions`, request)).json();
    world.register(`${topic}-value`, schema, { id });
    const body = avsc.Type.forSchema(schema).toBuffer({ order_id: `ord-${index}`, total_cents: 1250 });
    await kafka.produce(topic, [{ value: framed(id, body) }]);
  }
  await world.sync();

  const { api, token } = await apiOf(world);
  const server = serve({ fetch: api.fetch, hostname: '127.0.0.1', port: 0 });
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const cwd = join(world.folder, 'service');
  cpSync(EXAMPLE, cwd, { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'));
  const edit = (file: string, from: string, to: string) =>
    writeFileSync(join(cwd, file), readFileSync(join(cwd, file), 'utf8').replace(from, to));
  edit('readership.service.yaml', 'topic: orders', `topic: ${topic}`);
  chmodSync(world.write('bin/readership', `#!/bin/sh\nexec node "${ROOT}/dist/cli.js" "$@"\n`), 0o755);
  const env = {
    ...process.env,
    PATH: `${world.folder}/bin:${process.env.PATH}`,
    READERSHIP_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    READERSHIP_TOKEN: (await token('check', 'inventory')).authorization.replace('Bearer ', ''),
  };
  const pipeline = (version: string) =>
    new Promise((done) =>
      execFile('./pipeline.sh', [version], { cwd, env }, (error, stdout, stderr) =>
        done({ code: error?.code ?? 0, output: stdout + stderr }),
      ),
    );

  const consumer = spawn('node', ['src/main.mjs'], {
    cwd,
    env: {
      ...env,
      BROKERS: testBrokers().join(),
      REGISTRY_URL: registry,
      TOPIC: topic,
      GROUP: uniqueName('order-totals'),
    },
  });
  onTestFinished(() => void consumer.kill());
  const lines = createInterface(consumer.stdout)[Symbol.asyncIterator]();
  expect([(await lines.next()).value, (await lines.next()).value]).toEqual(['ord-0: $12.50', 'ord-1: $12.50']);

  expect(await pipeline('1.0')).toMatchObject({
    code: 0,
    output: expect.stringMatching(/orders_[\w~-]+\.v1\.1\.bin[^]*\.v2\.1\.bin[^]*Verification: Its own tests passed/),
  });
  edit('src/describe-order.mjs', "padStart(3, '0')", "concat('00')");
  expect(await pipeline('1.1')).toMatchObject({
    code: 3,
    output: expect.stringContaining('order-totals 1.1 is not verified'),
  });
  expect(await world.db.deployment.count()).toBe(1);
});
