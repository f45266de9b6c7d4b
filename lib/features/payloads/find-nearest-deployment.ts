import type { Scene } from '@/lib/features/inventory/find-running';
import { loadReadership } from '@/lib/features/inventory/load-readership';

interface NearestDeployment {
  service: string;
  version: string;
  startedAt: Date;
}

/** Of all the deployments of a topic's producers, the one nearest to a moment, on either side of it. */
export async function findNearestDeployment(
  { db, environment, now }: Scene,
  { subject, topic, beganAt }: { subject: string; topic: string; beganAt: Date },
): Promise<NearestDeployment | undefined> {
  const { writers } = await loadReadership(db, environment, subject, now);
  const services = writers.filter((writer) => (writer.topic ?? topic) === topic).map(({ service }) => service);
  const where = { env: environment.name, serviceVersion: { service: { name: { in: services } } } };
  const include = { serviceVersion: { select: { version: true, service: { select: { name: true } } } } };
  const candidates = [
    await db.deployment.findFirst({
      where: { ...where, startedAt: { lte: beganAt } },
      orderBy: { startedAt: 'desc' },
      include,
    }),
    await db.deployment.findFirst({
      where: { ...where, startedAt: { gt: beganAt } },
      orderBy: { startedAt: 'asc' },
      include,
    }),
  ].flatMap((each) => each ?? []);
  const distanceOf = ({ startedAt }: { startedAt: Date }) => Math.abs(startedAt.getTime() - beganAt.getTime());
  const [nearest] = candidates.sort((a, b) => distanceOf(a) - distanceOf(b));
  return (
    nearest && {
      service: nearest.serviceVersion.service.name,
      version: nearest.serviceVersion.version,
      startedAt: nearest.startedAt,
    }
  );
}
