import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import { nameSchema } from '@/lib/domain/inventory/manifest';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { requireOwnService } from '@/lib/features/inventory/ensure-service';
import { serviceVersionInput } from '@/lib/features/inventory/service-version-input';
import { procedure } from '@/lib/features/use-case';
import { loadMeetings } from './load-meetings';
import { loadStanding } from './load-verification';

export const recordVerification = procedure({
  summary: "Record the result of a service version's own tests on its fixtures",
  permission: 'inventory',
  input: serviceVersionInput.extend({
    env: name,
    passed: z.boolean(),
    /** From the fixtures' index. By default, what the service would meet now. */
    fixtures: z
      .object({ service: nameSchema, versions: z.array(z.object({ subject: name, fingerprint: name })).max(10_000) })
      .optional(),
    /** The test run's address. */
    link: z
      .url({ protocol: /^https?$/ })
      .max(2000)
      .optional(),
  }),
  async run(scope, input) {
    const { db, actor, now } = scope;
    const { env, version, passed, fixtures, link = null } = input;
    const { service, team, meetings } = await loadMeetings({ db, now, environment: environmentOf(scope, env) }, input);
    const known = await db.service.findUnique({ where: { name: service } });
    requireOwnService(actor, { name: service, team: known?.team ?? team ?? actor.onlyTeam ?? null });
    if (fixtures && fixtures.service !== service) {
      throw new Failure('bad-input', `These are the fixtures of "${fixtures.service}", not of "${service}".`);
    }
    const covers = (fixtures?.versions ?? meetings).map(({ subject, fingerprint }) => ({ subject, fingerprint }));

    await scope.transact(async ({ tx, audit }) => {
      const key = { service, version, env };
      const result = { passed, link, covers: JSON.stringify(covers), recordedAt: now };
      await tx.testResult.upsert({
        where: { service_version_env: key },
        create: { ...key, ...result },
        update: result,
      });
      const summary = `Recorded that the tests of ${service} ${version} ${passed ? 'passed' : 'failed'} on its fixtures`;
      audit({ action: 'verification.recorded', env, summary, details: { service, version, passed, link, covers } });
    });
    return { service, version, passed, verification: await loadStanding(db, { service, version }, meetings) };
  },
});
