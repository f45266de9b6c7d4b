import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { claimGroups } from '@/lib/features/inventory/claim-groups';
import { loadReadership } from '@/lib/features/inventory/load-readership';
import { recordDeployment } from '@/lib/features/inventory/record-deployment';
import { recordUndeployment } from '@/lib/features/inventory/record-undeployment';
import type { UseCase } from '@/lib/features/use-case';
import { createWorld, PIPELINE } from './world';

export const HOUR = 3_600_000;

export function record(name: string, ...fields: string[]) {
  return { type: 'record', name, fields: fields.map((field) => ({ name: field, type: 'string' })) };
}

export const ORDER = record('Order', 'order_id', 'customer_id', 'total_cents');

/** A schema as a manifest sends it. */
export function avro(schema: object) {
  return { format: 'AVRO', schema: JSON.stringify(schema) };
}

interface GroupSetting {
  on: string[];
  clientIds?: string[];
  offset?: number;
}

/** A world with the topics `orders` and `payments`, three records in each, and short ways to keep its inventory. */
export async function createInventoryWorld(
  groups: Record<string, GroupSetting> = {},
  ...settings: Parameters<typeof createWorld>
) {
  const world = await createWorld(...settings);
  const topics: Record<string, number[]> = {
    orders: [world.register('orders-value', ORDER)],
    payments: [world.register('payments-value', record('Payment', 'payment_id', 'amount'))],
  };
  const run = <Output>(useCase: UseCase<never, Output> | UseCase, input: object = {}, actor = PIPELINE) =>
    (useCase as UseCase).execute(world.context, actor, { env: world.env, ...input }) as Promise<Output>;
  const readership = (subject = 'orders-value') =>
    loadReadership(world.db, world.environment, subject, world.context.now());

  async function showGroups(now: Record<string, GroupSetting>) {
    const partitionOf = (ids: number[]) => ids.flatMap((id) => [0, 1, 2].map(() => ({ value: framed(id) })));
    const groupOf = ({ on, clientIds, offset = 1 }: GroupSetting) => ({
      state: clientIds ? 'Stable' : 'Empty',
      clientIds,
      offsets: Object.fromEntries(on.map((topic) => [topic, { 0: offset }])),
    });
    await world.writeLog({
      topics: Object.fromEntries(
        Object.entries(topics).map(([name, ids]) => [name, { partitions: [partitionOf(ids)] }]),
      ),
      groups: Object.fromEntries(Object.entries(now).map(([name, group]) => [name, groupOf(group)])),
    });
    world.advance(1000);
    await world.sync();
  }
  await showGroups(groups);

  return {
    ...world,
    /** The schema ids in each topic, as `showGroups` will write them. */
    topics,
    run,
    showGroups,
    readership,
    deploy: (service: string, version: string, reads: object[], more: object = {}) =>
      run(recordDeployment, { version, manifest: { service, reads }, ...more }),
    undeploy: (service: string, version?: string) => run(recordUndeployment, { service, version }),
    claim: (group: string, service: string, more: object = {}) =>
      run(claimGroups, { groups: [group], service, ...more }),
    /** Each reader as "service version", and each unclaimed group as "? group". */
    async names(subject?: string) {
      const { readers, unclaimedGroups } = await readership(subject);
      return [
        ...readers.map(({ service, serviceVersion }) => [service, serviceVersion ?? []].flat().join(' ')),
        ...unclaimedGroups.map(({ group }) => `? ${group}`),
      ];
    },
  };
}
