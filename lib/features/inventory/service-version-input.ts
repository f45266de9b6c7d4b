import { z } from 'zod';
import { fromJson, type Db } from '@/lib/adapters/db/db';
import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure } from '@/lib/domain/failure';
import { manifestRequestSchema, nameSchema, type PublishedManifest } from '@/lib/domain/inventory/manifest';
import { prepareManifest, type PreparedManifest } from './prepare-manifest';

/** A service version, given by its manifest, or by name if it was published. */
export const serviceVersionInput = z.object({
  service: nameSchema.optional(),
  version: nameSchema,
  manifest: manifestRequestSchema.optional(),
});
export type ServiceVersionInput = z.output<typeof serviceVersionInput>;

export async function resolveServiceVersion(
  db: Db,
  { service, version, manifest }: ServiceVersionInput,
): Promise<PreparedManifest> {
  if (manifest && service !== undefined && service !== manifest.service) {
    throw new Failure('bad-input', `The manifest is that of "${manifest.service}", not of "${service}".`);
  }
  if (manifest) return prepareManifest(manifest);
  if (service === undefined)
    throw new Failure('bad-input', 'Give a manifest, or the name of a service that has published this version.');
  const { id } = await requireService(db, service);
  const published = await db.serviceVersion.findUnique({ where: { serviceId_version: { serviceId: id, version } } });
  if (published) return { manifest: fromJson<PublishedManifest>(published.manifest), schemas: new Map() };
  throw new Failure(
    'not-found',
    `${service} has not published version "${version}". Run readership publish, or send its manifest.`,
  );
}

export async function requireService(db: Db, name: string): Promise<{ id: number; name: string; team: string | null }> {
  const service = await db.service.findUnique({ where: { name } });
  if (service) return service;
  const names = (await db.service.findMany({ select: { name: true } })).map((each) => each.name);
  throw new Failure('not-found', `There is no service "${name}".${didYouMean(name, names)}`);
}
