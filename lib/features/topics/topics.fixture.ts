import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { recordDeployment } from '@/lib/features/inventory/record-deployment';
import { ORDER, record } from '@/test/inventory-world';
import { createWorld, PIPELINE } from '@/test/world';

export const JUNK = Buffer.from('not a record');

/** `orders-value` has the ids 1 and 2. Records are an hour old unless they say otherwise. */
export async function createTopicWorld(...settings: Parameters<typeof createWorld>) {
  const world = await createWorld(...settings);
  world.register('orders-value', ORDER);
  world.register('orders-value', record('Order', 'order_id'));
  const writtenAt = world.context.now().getTime() - 3_600_000;
  const recordOf = (item) => {
    const fields =
      typeof item === 'number' ? { value: framed(item) } : item?.constructor === Object ? item : { value: item };
    return { timestamp: writtenAt, ...fields };
  };
  const run = (useCase, input = {}) => useCase.execute(world.context, PIPELINE, { env: world.env, ...input });

  return {
    ...world,
    writtenAt,
    run,
    ask: (useCase, input = {}) => run(useCase, { topic: 'orders', ...input }),
    /** Writes the log and syncs. A topic is its partitions, or has them; a record is an id, a value or a whole record. */
    async show(topics, groups = {}) {
      const written = Object.entries(topics).map(([name, topic]) => {
        const { partitions, ...rest } = Array.isArray(topic) ? { partitions: topic } : topic;
        return [name, { ...rest, partitions: partitions.map((records) => records.map(recordOf)) }];
      });
      await world.writeLog({ topics: Object.fromEntries(written), groups });
      world.advance(1000);
      await world.sync();
    },
    deploy: (service, team, more) => run(recordDeployment, { version: '1', manifest: { service, team, ...more } }),
    async audited(action) {
      const entries = await world.db.auditEntry.findMany({ where: { action }, orderBy: { sequence: 'asc' } });
      return entries.map(({ details }) => JSON.parse(details));
    },
  };
}
