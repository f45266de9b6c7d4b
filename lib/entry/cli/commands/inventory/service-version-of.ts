import { readManifest } from '@/lib/adapters/files/read-manifest';
import type { ManifestRequest } from '@/lib/domain/inventory/manifest';

export interface ServiceVersionOptions {
  version: string;
  manifest?: string | undefined;
  service?: string | undefined;
}

/** The part of a request that names a service version. With `--service` alone, no file is read. */
export function serviceVersionOf({ version, manifest, service }: ServiceVersionOptions): {
  version: string;
  service?: string | undefined;
  manifest?: ManifestRequest;
} {
  if (service !== undefined && manifest === undefined) return { version, service };
  return { version, service, manifest: readManifest(manifest) };
}
