import { Kafka, logLevel } from 'kafkajs';
import { describeOrder } from './describe-order.mjs';
import { orderReader } from './order-reader.mjs';

const {
  BROKERS = 'localhost:9092',
  REGISTRY_URL = 'http://localhost:8081',
  TOPIC = 'orders',
  GROUP = 'order-totals',
} = process.env;

const readOrder = orderReader(async (id) => {
  const response = await fetch(`${REGISTRY_URL}/schemas/ids/${id}`);
  if (!response.ok) throw new Error(`The registry answered ${response.status} for schema ${id}`);
  return (await response.json()).schema;
});

const consumer = new Kafka({ brokers: BROKERS.split(','), logLevel: logLevel.NOTHING }).consumer({ groupId: GROUP });
await consumer.subscribe({ topic: TOPIC, fromBeginning: true });
await consumer.run({
  async eachMessage({ message }) {
    if (message.value !== null) console.log(describeOrder(await readOrder(message.value)));
  },
});
