import { execFile } from 'node:child_process';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { serve } from '@hono/node-server';
import { SchemaRegistry, SchemaType } from '@kafkajs/confluent-schema-registry';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { FormatName } from '@/lib/domain/formats/format';
import { checkSchema } from '@/lib/features/reviews/check-schema';
import { decideReview } from '@/lib/features/reviews/decide-review';
import { pythonWithConfluentClient } from '@/scripts/rig/python';
import { apiOf } from '@/test/api';
import { uniqueName } from '@/test/kafka';
import { createWorld } from '@/test/world';

/** The same schemas as stock-client.py makes, as a person would write them. */
const SCHEMAS: Record<FormatName, (field: string) => string> = {
  AVRO: (name) =>
    JSON.stringify({ type: 'record', name: 'Paid', fields: [{ name, type: 'long', default: 0 }] }, null, 2),
  JSON: (name) =>
    JSON.stringify({ title: 'Paid', type: 'object', properties: { [name]: { type: 'integer' } } }, null, 2),
  PROTOBUF: (name) => `syntax = "proto3";\n\nmessage Paid {\n  int64 ${name} = 1;\n}\n`,
};

interface Attempt {
  url: string;
  token: string;
  topic: string;
  format: FormatName;
  field: string;
}

let python: string;
beforeAll(() => void (python = pythonWithConfluentClient()), 300_000);

/** Each gives "200", or the status and message of the refusal. */
const CLIENTS: Record<string, (attempt: Attempt) => Promise<string>> = {
  async "Confluent's Python client"({ url, token, topic, format, field }) {
    const script = join(import.meta.dirname, 'stock-client.py');
    return (await promisify(execFile)(python, [script, url, token, topic, format, field])).stdout.trim();
  },
  '@kafkajs/confluent-schema-registry': ({ url, token, topic, format, field }) =>
    new SchemaRegistry({ host: url, auth: { username: 'pipeline', password: token }, retry: { retries: 0 } })
      .register({ type: SchemaType[format], schema: SCHEMAS[format](field) }, { subject: `${topic}-value` })
      .then(
        () => '200',
        (error) => `${error.status} ${error.message}`,
      ),
};

describe.each(Object.entries(CLIENTS))('%s', (_name, register) => {
  test.each(['AVRO', 'PROTOBUF', 'JSON'] as const)(
    'registers %s through the guard only once it is signed',
    async (format) => {
      const world = await createWorld({
        registry: { url: process.env.READERSHIP_TEST_REGISTRY!, maxRequestsPerSecond: 0 },
        policy: { signOff: 'every-change' },
      });
      await world.sync();
      const { api, token } = await apiOf(world);
      const server = serve({ fetch: api.fetch, hostname: '127.0.0.1', port: 0 });
      await once(server, 'listening');
      onTestFinished(() => void server.close());
      const attempt = {
        url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/registry/test`,
        token: (await token('registry')).authorization.slice(7),
        topic: uniqueName('paid'),
        format,
        field: 'amount_cents',
      };
      expect(await register(attempt)).toMatch(/^409 .*Readership refused.*\/test\/reviews\/1/);

      const [author, approver] = [await world.person('author', 'member'), await world.person('approver', 'approver')];
      const proposal = {
        env: world.env,
        subject: `${attempt.topic}-value`,
        format,
        schema: SCHEMAS[format](attempt.field),
      };
      const { review, findings } = await checkSchema.execute(world.context, author, proposal);
      const decision = {
        id: review!.id,
        decision: 'approve',
        reason: 'Read it',
        findings: findings.map(({ id }) => id),
      } as const;
      await decideReview.execute(world.context, approver, decision);
      expect(await register(attempt)).toBe('200');
      await world.sync();
      expect(await world.db.review.findMany({ where: { subject: proposal.subject } })).toMatchObject([
        { state: 'approved', version: 1 },
      ]);
    },
  );
});
