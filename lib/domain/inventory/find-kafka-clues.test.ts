import { expect, test } from 'vitest';
import { findKafkaClues } from './find-kafka-clues';

test.each([
  [
    'a.ts',
    `kafka.consumer({ groupId: 'billing' });\nawait consumer.subscribe({ topics: ['orders', 'refunds'] });`,
    { groups: ['billing'], reads: ['orders', 'refunds'] },
  ],
  ['a.ts', `await producer.send({\n  topic: 'invoices',\n  messages });`, { writes: ['invoices'] }],
  ['A.java', `@KafkaListener(topics = "orders", groupId = "billing")`, { groups: ['billing'], reads: ['orders'] }],
  [
    'A.java',
    `props.put(ConsumerConfig.GROUP_ID_CONFIG, "billing");\nc.subscribe(List.of("orders"));`,
    { groups: ['billing'], reads: ['orders'] },
  ],
  ['A.java', `new ProducerRecord<>("invoices", "key", value)`, { writes: ['invoices'] }],
  ['A.java', `builder.stream("products")\n  .to("totals");`, { reads: ['products'], writes: ['totals'] }],
  ['a.py', `Consumer({'group.id': 'billing'}).subscribe(['orders'])`, { groups: ['billing'], reads: ['orders'] }],
  [
    'a.go',
    `kafka.NewReader(kafka.ReaderConfig{\n  GroupID: "billing",\n  Topic: "orders",`,
    { groups: ['billing'], reads: ['orders'] },
  ],
  [
    'a.properties',
    `spring.kafka.consumer.group-id=billing\r\napp.topics=orders,refunds\r\n`,
    { groups: ['billing'], reads: ['orders', 'refunds'] },
  ],
  ['a.yml', `app:\n  topic: orders`, { undecided: ['orders'] }],
  ['a.ts', `consumer.subscribe({ topic: name });\n// groupId: 'old'`, {}],
])('%s: %s', (path, text, expected) => {
  const names = Object.entries(findKafkaClues([{ path, text }])).map(([kind, clues]) => [
    kind,
    clues.map(({ name }) => name),
  ]);
  expect(Object.fromEntries(names)).toEqual({ groups: [], reads: [], writes: [], undecided: [], ...expected });
});
