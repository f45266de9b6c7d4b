import { expect, onTestFinished, test } from 'vitest';
import type { ConfigInput } from '@/lib/adapters/config/config';
import { parseConfig } from '@/lib/adapters/config/read-config';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { freePort } from '@/scripts/rig/kafka';
import { connectKafka, testBrokers, uniqueName } from '@/test/kafka';
import { emptyStore } from '@/test/world';
import { diagnose } from './diagnose';

async function diagnosesOf(config: ConfigInput) {
  const all = [];
  for await (const each of diagnose(parseConfig(config), await emptyStore())) all.push(each);
  return all;
}

test('a real registry and broker pass', async () => {
  const kafka = await connectKafka();
  onTestFinished(() => kafka.disconnect());
  const topic = uniqueName('doctor');
  await kafka.createTopic(topic);
  await kafka.produce(topic, [{ value: framed(1) }]);
  const live = {
    registry: { url: process.env.READERSHIP_TEST_REGISTRY! },
    kafka: [{ brokers: testBrokers(), include: [topic] }],
  };
  expect(await diagnosesOf({ environments: { live } })).toMatchObject([
    { what: 'The store', problems: [] },
    { what: 'live: the registry', found: expect.stringContaining('in mode Backward'), problems: [] },
    {
      what: 'live: kafka',
      found: expect.stringMatching(/^\d+ topics/),
      problems: expect.not.arrayContaining([expect.stringContaining(topic)]),
    },
  ]);
});

test('each connection that fails is named, and stops no other', async () => {
  const closed = `127.0.0.1:${await freePort()}`;
  const diagnoses = await diagnosesOf({
    environments: { down: { registry: { url: `http://${closed}` }, kafka: [{ brokers: [closed] }] } },
    oidc: { issuer: `http://${closed}`, clientId: 'a', clientSecret: 'b', roles: {} },
    notifications: { smtp: { url: `smtp://${closed}`, from: 'readership@example.com' } },
  });
  expect(diagnoses.slice(1)).toMatchObject(
    ['down: the registry', 'down: kafka', 'Single sign-on', 'E-mail'].map((what) => ({
      what,
      problems: [expect.stringContaining(closed)],
    })),
  );
});
