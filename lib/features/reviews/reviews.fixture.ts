import { expect } from 'vitest';
import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import type { Actor } from '@/lib/domain/access/permissions';
import { claimGroups } from '@/lib/features/inventory/claim-groups';
import { createWorld, PIPELINE } from '@/test/world';
import { checkSchema } from './check-schema';
import { decideReview } from './decide-review';
import { getReview } from './get-review';
import { findingIdsOf, loadReview } from './stored-review';

export const SUBJECT = 'orders-value';

export const NOTE = { name: 'note', type: ['null', 'string'], default: null };

export const order = (unit: string, ...more: object[]) => ({
  type: 'record',
  name: 'OrderPlaced',
  fields: [
    { name: 'order_id', type: 'string' },
    { name: 'amount', type: 'long', doc: `The total, in ${unit}.` },
    ...more,
  ],
});

/** Checkout owns `orders`, in cents. Payments reads the amount, and insights doesn't. */
export async function reviewWorld(...settings: Parameters<typeof createWorld>) {
  const world = await createWorld({ owners: [{ pattern: '*', team: 'checkout' }], ...settings[0] }, settings[1]);
  const { context, env, db } = world;
  const id = world.register(SUBJECT, order('cents'));
  const atEnd = { offsets: { orders: { 0: 1 } } };
  await world.writeLog({
    topics: { orders: { partitions: [[{ value: framed(id) }]] } },
    groups: { billing: atEnd, analytics: atEnd },
  });
  await world.sync();
  await claimGroups.execute(context, PIPELINE, {
    env,
    groups: ['billing'],
    service: 'billing',
    team: 'payments',
    uses: ['amount'],
  });
  await claimGroups.execute(context, PIPELINE, {
    env,
    groups: ['analytics'],
    service: 'analytics',
    team: 'insights',
    uses: ['order_id'],
  });

  const check = (schema: object, input: Partial<Parameters<typeof checkSchema.execute>[2]> = {}, actor = PIPELINE) =>
    checkSchema.execute(context, actor, {
      env,
      subject: SUBJECT,
      schema: JSON.stringify(schema),
      authors: ['author@example.com'],
      ...input,
    });
  const decide = async (actor: Actor, id: number, input: Partial<Parameters<typeof decideReview.execute>[2]> = {}) => {
    const findings = findingIdsOf(await loadReview(db, id));
    return decideReview.execute(context, actor, {
      id,
      decision: 'approve',
      reason: 'Looked at it',
      findings,
      ...input,
    });
  };
  const people = {
    author: await world.person('author', 'approver', ['checkout']),
    owner: await world.person('owner', 'approver', ['checkout']),
    reader: await world.person('reader', 'approver', ['payments']),
    bystander: await world.person('bystander', 'approver', ['insights']),
  };
  return {
    ...world,
    ...people,
    check,
    decide,
    show: (id: number, actor = PIPELINE) => getReview.execute(context, actor, { id }),
    claim: (service: string, team: string, uses: string[]) =>
      claimGroups.execute(context, PIPELINE, { env, groups: [service], service, team, uses }),
    async approve(id: number): Promise<void> {
      await decide(people.owner, id);
      await decide(people.reader, id);
    },
    /** The actions of the audit entries that name a review. */
    async trailOf(id: number): Promise<string[]> {
      const entries = await db.auditEntry.findMany({ orderBy: { sequence: 'asc' } });
      return entries
        .filter(({ details }) => (JSON.parse(details) as { review?: number }).review === id)
        .map(({ action }) => action);
    },
    /** Checks the schema, and gives the review that it must open. */
    async propose(...args: Parameters<typeof check>): Promise<number> {
      const { review } = await check(...args);
      expect(review).toBeDefined();
      return review?.id ?? 0;
    },
  };
}
