import { z } from 'zod';
import type { KnownVersions, ListedVersion } from '../schema-source';
import { bodyOf, find, subjectPath, versionRow } from './registry-answers';
import type { RegistryClient } from './registry-client';

const versionNumbers = z.array(z.int32());

export async function liveVersions(client: RegistryClient, subject: string): Promise<Set<number>> {
  return new Set(await find(client, `${subjectPath(subject)}/versions`, versionNumbers));
}

/** One subject's versions through the routes that every registry has. Only what is new is downloaded. */
export async function listSubject(
  client: RegistryClient,
  subject: string,
  known: KnownVersions,
): Promise<ListedVersion[]> {
  const path = `${subjectPath(subject)}/versions`;
  const all = await find(client, `${path}?deleted=true`, versionNumbers);
  if (all === undefined) return [];
  // After the whole list, so that a version registered in between isn't taken for deleted.
  const live = await liveVersions(client, subject);

  const versions: ListedVersion[] = [];
  let restIsKnown = false;
  for (const version of all.toSorted((a, b) => b - a)) {
    const before = known.get(subject)?.get(version);
    const deleted = !live.has(version);
    if (restIsKnown && before?.deleted === deleted) {
      versions.push({ version, deleted });
      continue;
    }
    const row = await find(client, `${path}/${version}?deleted=true`, versionRow);
    if (row === undefined) continue;
    versions.push({ version, deleted, body: bodyOf(row) });
    // A subject that was deleted for good and made again reuses its version numbers, so the newest is always read.
    restIsKnown ||= row.id === before?.schemaId;
  }
  return versions;
}
