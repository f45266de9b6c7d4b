import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { recordDeployment } from '@/lib/features/inventory/record-deployment';
import { createWorld, PIPELINE, type World } from '@/test/world';
import { auditField } from './audit-field';
import { canIDeploy } from './can-i-deploy';

export const SUBJECT = 'orders-value';
export const orderId = { name: 'order_id', type: 'string' };
export const totalCents = { name: 'total_cents', type: 'long' };
export const amount = (doc = 'In cents'): object => ({ name: 'amount', type: ['null', 'long'], default: null, doc });
export const order = (...fields: object[]): object => ({ type: 'record', name: 'OrderPlaced', fields });
export const [V1, V2] = [order(orderId, totalCents), order(orderId, totalCents, amount())];

interface Entry {
  schema?: object;
  [key: string]: unknown;
}

/** One read or write of `orders`, by a service whose group and team have its name. */
export function manifest(service: string, { schema, ...entry }: Entry, direction = 'reads'): object {
  const group = direction === 'reads' ? { group: service } : {};
  const file = schema && { schema: { format: 'AVRO', schema: JSON.stringify(schema) } };
  return { service, team: service, [direction]: [{ topic: 'orders', ...group, ...entry, ...file }] };
}

type Manifest = NonNullable<Parameters<typeof canIDeploy.execute>[2]['manifest']>;

/** Two versions of `orders-value`, and records of v1, v1 and v2 from ten days ago. Groups are given by their offsets. */
export async function ordersWorld(groups: Record<string, number>, settings?: Parameters<typeof createWorld>[0]) {
  const world: World = await createWorld(settings);
  const { context, env } = world;
  const ids = [world.register(SUBJECT, V1), world.register(SUBJECT, V2)];
  const timestamp = context.now().getTime() - 10 * 86_400_000;
  const writeOrders = async (offsets: Record<string, number>, records = [ids[0], ...ids]) => {
    await world.writeLog({
      topics: {
        orders: {
          config: { 'retention.ms': String(30 * 86_400_000) },
          partitions: [records.map((id = 0) => ({ value: framed(id), timestamp }))],
        },
      },
      groups: Object.fromEntries(
        Object.entries(offsets).map(([name, at]) => [name, { offsets: { orders: { 0: at } } }]),
      ),
    });
    await world.sync();
  };
  await writeOrders(groups);

  const asked = (version: string, sent: object) => ({ env, version, manifest: sent as Manifest });
  return {
    ...world,
    timestamp,
    writeOrders,
    deploy: (version: string, sent: object) => recordDeployment.execute(context, PIPELINE, asked(version, sent)),
    canDeploy: (version: string, sent: object, more = {}) =>
      canIDeploy.execute(context, PIPELINE, { ...asked(version, sent), ...more }),
    audit: (path: string, more = {}) => auditField.execute(context, PIPELINE, { env, subject: SUBJECT, path, ...more }),
    actions: async () =>
      (await world.db.auditEntry.findMany({ orderBy: { sequence: 'asc' } })).map(({ action }) => action),
  };
}
