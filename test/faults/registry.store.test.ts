import fc from 'fast-check';
import { expect, test } from 'vitest';
import { record, statusOf, subjectsOf, worldOnDouble } from '@/lib/features/schemas/sync-schemas.fixture';
import { loadSubject } from '@/lib/features/schemas/load-subject';

const HALF_A_BODY = '[{"subject":';
const FAULTS = [
  () => new Response('', { status: 429 }),
  () => Response.json({ error_code: 50001, message: 'Error in the backend data store' }, { status: 500 }),
  () => new Response('<h1>Gateway Timeout</h1>', { status: 504 }),
  () => new Response(HALF_A_BODY),
  () => new Response(HALF_A_BODY, { headers: { 'content-length': '1000', connection: 'close' } }),
];

test.each(['confluent-8', 'redpanda'] as const)(
  'under 429s, 500s and cut-off bodies from a %s registry, a subject is either current or known to be old',
  async (flavour) => {
    const world = await worldOnDouble({ flavour, pageSize: 4 });
    const names = ['a-value', 'b-value', 'c-value'];
    const addVersions = (version) =>
      names.forEach((name) => world.double.add(name, { schema: record('A', `f${version}`) }));
    addVersions(1);
    await world.sync();

    const rounds = 5;
    const draws = fc.sample(fc.noBias(fc.nat(FAULTS.length * 4)), { seed: 1, numRuns: 1000 });
    let faults = 0;
    world.double.intercept = () => {
      const answer = FAULTS[draws.pop()!]?.();
      if (answer) faults++;
      return answer;
    };
    for (let version = 2; version <= rounds; version++) {
      addVersions(version);
      world.advance(60_000);
      await world.sync();
      const { evidenceAt } = await statusOf(world);
      for (const name of names) {
        const { versions, staleSince } = await loadSubject(world.db, world.env, name);
        expect(versions.filter(({ deleted }) => deleted)).toEqual([]);
        if ((staleSince ?? evidenceAt!) >= world.context.now()) expect(versions).toHaveLength(version);
      }
    }
    expect(faults).toBeGreaterThan(0);

    world.double.intercept = undefined;
    await world.sync();
    expect(Object.values(await subjectsOf(world))).toEqual(names.map(() => 'BACKWARD 1 2 3 4 5'));
    expect((await statusOf(world)).error).toBeNull();
  },
);
