import { expect, test } from 'vitest';
import { Failure } from '@/lib/domain/failure';
import { seededRandom } from '@/lib/domain/formats/seeded-random';
import { createInventoryWorld, HOUR } from '@/test/inventory-world';
import { computeInventory } from './digest-inventory';
import { loadInventory } from './load-inventory';
import { releaseGroups } from './release-groups';
import { retireGroups } from './retire-groups';

const GROUPS = ['billing-a', 'billing-b', 'search'];
const SERVICES = ['billing', 'ledger', 'search'];
const READS = [
  [{ topic: 'orders', group: 'billing-a' }],
  [{ topic: 'payments', group: 'billing-*' }],
  [{ topic: 'orders', group: 'search' }],
];

test('the digest, with what has changed since, is always what working everything out would give', async () => {
  const { below, pick } = seededRandom(7);
  const someGroups = () =>
    Object.fromEntries(
      GROUPS.slice(below(2)).map((group) => [
        group,
        { on: ['orders', 'payments'].slice(below(2)), clientIds: below(3) ? undefined : [`${pick(SERVICES)}@1`] },
      ]),
    );
  const world = await createInventoryWorld(someGroups(), {
    clientIdPattern: '^(?<service>.+)@(?<version>.+)',
    policy: { rollbackWindow: '10m' },
  });
  const deploy = (version = below(READS.length)) => world.deploy(pick(SERVICES), String(version), READS[version]!);
  const steps = [
    deploy,
    deploy,
    () => world.undeploy(pick(SERVICES)),
    () => world.claim(pick(GROUPS), pick(SERVICES)),
    () => world.run(releaseGroups, { groups: [pick(GROUPS)] }),
    () => world.run(retireGroups, { groups: [pick(GROUPS)], reason: 'Gone' }),
    async () => world.advance(HOUR / 5),
    () => world.showGroups(someGroups()),
  ];
  const unordered = ({ groups, disagreements }) => [
    groups.map((group) => ({ ...group, declaredBy: group.declaredBy.toSorted() })),
    disagreements.map((each) => JSON.stringify(each)).sort(),
  ];

  const standings = new Set();
  for (let step = 0; step < 80; step++) {
    await pick(steps)().catch((error) => expect(error).toBeInstanceOf(Failure));
    const scene = { db: world.db, environment: world.environment, now: world.context.now() };
    const inventory = await loadInventory(scene);
    expect(unordered(inventory), `step ${step}`).toEqual(unordered(await computeInventory(scene)));
    for (const { standing } of inventory.groups) standings.add(standing);
  }
  expect([standings.size, await world.db.inventoryDigest.count()]).toEqual([4, 1]);
});
