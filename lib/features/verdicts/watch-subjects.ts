import { fromJson } from '@/lib/adapters/db/db';
import { messageOf } from '@/lib/domain/failure';
import { bindingsOf } from '@/lib/domain/inventory/binding';
import type { PublishedManifest } from '@/lib/domain/inventory/manifest';
import type { Scene } from '@/lib/features/inventory/find-running';
import { subjectsOfBinding } from '@/lib/features/inventory/subjects-of-binding';
import { job } from '@/lib/features/job';
import { findDueSubjects } from './find-due-subjects';
import { WATCH_JOB } from './watch-job';
import { watchSubject } from './watch-subject';

/** Brings the stored troubles, blocker counts and unused fields up to date. Its cost follows what may have changed. */
export const watchSubjects = job({
  ...WATCH_JOB,
  async run(context, { env, services, subjects }) {
    const environment = context.config.environments.find(({ name }) => name === env);
    if (!environment) return;
    const scene = { db: context.db, environment, now: context.now() };
    const due =
      services || subjects
        ? [...(subjects ?? []), ...(await subjectsOfServices(scene, services ?? []))]
        : await findDueSubjects(scene);
    for (const subject of new Set(due)) {
      await watchSubject(context, environment, subject).catch((error: unknown) => {
        context.log.error({ env, subject, error: messageOf(error) }, 'Could not work out who is in trouble');
      });
    }
  },
});

/** What the services claim, and what their last few deployments read and write. */
async function subjectsOfServices({ db, environment }: Scene, services: readonly string[]): Promise<string[]> {
  const env = environment.name;
  const subjects: string[] = [];
  for (const name of services) {
    const deployments = await db.deployment.findMany({
      where: { env, serviceVersion: { service: { name } } },
      select: { serviceVersion: { select: { manifest: true } } },
      orderBy: { id: 'desc' },
      take: 5,
    });
    for (const { serviceVersion } of deployments) {
      for (const binding of bindingsOf(fromJson<PublishedManifest>(serviceVersion.manifest), env)) {
        subjects.push(...(await subjectsOfBinding(db, env, binding)));
      }
    }
    const claimed = await db.claimSubject.findMany({ where: { env, claim: { service: { name } } } });
    subjects.push(...claimed.map(({ subject }) => subject));
  }
  return subjects;
}
