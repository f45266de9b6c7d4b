import { fromJson } from '@/lib/adapters/db/db';
import { messageOf } from '@/lib/domain/failure';
import { bindingsOf } from '@/lib/domain/inventory/binding';
import type { PublishedManifest } from '@/lib/domain/inventory/manifest';
import type { Scene } from '@/lib/features/inventory/find-running';
import { subjectsOfBinding } from '@/lib/features/inventory/subjects-of-binding';
import { job } from '@/lib/features/job';
import { WATCH_JOB } from './watch-job';
import { watchSubject } from './watch-subject';

/** Quiet subjects that each run looks at again, the longest unseen first, for changes that nothing announces. */
const QUIET_SUBJECTS_A_RUN = 50;
const QUIET_FOR_MS = 10 * 60 * 1000;

/** Brings the stored troubles, blocker counts and unused fields up to date. Its cost follows what may have changed. */
export const watchSubjects = job({
  ...WATCH_JOB,
  async run(context, { env, services, subjects }) {
    const environment = context.config.environments.find(({ name }) => name === env);
    if (!environment) return;
    const scene = { db: context.db, environment, now: context.now() };
    const named = [...(subjects ?? []), ...(await subjectsOfServices(scene, services ?? []))];
    for (const subject of new Set([...named, ...(await findDue(scene))])) {
      await watchSubject(context, environment, subject).catch((error: unknown) => {
        context.log.error({ env, subject, error: messageOf(error) }, 'Could not work out who is in trouble');
      });
    }
  },
});

async function findDue({ db, environment, now }: Scene): Promise<string[]> {
  const env = environment.name;
  const select = { subject: true } as const;
  const changed = await db.$queryRaw<{ subject: string }[]>`
    SELECT s.name AS subject FROM "Subject" s
    LEFT JOIN "SubjectWatch" w ON w.env = s.env AND w.subject = s.name
    WHERE s.env = ${env} AND (w."changedAt" IS NULL OR w."changedAt" <> s."changedAt")`;
  const atRisk = await db.subjectWatch.findMany({ where: { env, atRisk: true }, select });
  const deprecated = await db.deprecation.findMany({ where: { env, state: { not: 'removed' } }, select });
  const quiet = await db.subjectWatch.findMany({
    where: { env, watchedAt: { lt: new Date(now.getTime() - QUIET_FOR_MS) } },
    orderBy: { watchedAt: 'asc' },
    take: QUIET_SUBJECTS_A_RUN,
    select,
  });
  return [...atRisk, ...deprecated, ...changed, ...quiet].map(({ subject }) => subject);
}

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
