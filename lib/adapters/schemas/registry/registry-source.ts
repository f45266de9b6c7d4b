import pLimit from 'p-limit';
import { z } from 'zod';
import { MODES } from '@/lib/domain/compatibility/modes';
import { Failure, messageOf } from '@/lib/domain/failure';
import { contextOf } from '@/lib/domain/schema/subject-context';
import type { KnownVersions, ListedVersion, Listing, SchemaSource } from '../schema-source';
import { listInBulk } from './list-in-bulk';
import { listNames } from './list-names';
import { listSubject, liveVersions } from './list-subject';
import { recordReads } from './record-reads';
import { find } from './registry-answers';
import type { RegistryClient } from './registry-client';

const SUBJECTS_AT_ONCE = 8;
const modeAnswer = z.object({ compatibilityLevel: z.enum(MODES).nullish() });

/** A Confluent-compatible registry. */
export function registrySource(client: RegistryClient): SchemaSource {
  // Apicurio 2 alone has the error code 0.
  let isOldApicurio: Promise<boolean> | undefined;
  const askIfOldApicurio = async () =>
    z.object({ error_code: z.literal(0) }).safeParse((await client.get('/schemas?limit=1')).body).success;

  return {
    list: (known) => list(client, known),
    listSubject: (subject, known) => listSubject(client, subject, known),
    globalMode: async () => (await find(client, '/config', modeAnswer))?.compatibilityLevel ?? 'BACKWARD',
    async ownMode(subject) {
      const modeOf = async (name: string) =>
        (await find(client, `/config/${encodeURIComponent(name)}`, modeAnswer))?.compatibilityLevel ?? undefined;
      const context = contextOf(subject);
      const mode = (await modeOf(subject)) ?? (context === undefined ? undefined : await modeOf(context));
      // It says NONE of a subject with no mode of its own, and enforces the global one all the same.
      return mode === 'NONE' && (await (isOldApicurio ??= askIfOldApicurio())) ? undefined : mode;
    },
    modesPerSync: 200,
  };
}

async function list(client: RegistryClient, known: KnownVersions): Promise<Listing> {
  const lists = recordReads(client);
  const names = await listNames(lists.client);
  const subjects = await listInBulk(lists.client);
  const askedByName = new Set<string>();
  const failures = new Map<string, string>();

  // A list may be short, so a subject or a version that we knew is gone only once the registry says so of it by name.
  async function complete(subject: string): Promise<void> {
    const listed = subjects.get(subject);
    const before = [...(known.get(subject) ?? [])];
    const isMissing = ([version]: [number, unknown]) => !listed?.some((each) => each.version === version);
    const lostLiveVersion = before.filter(([, { deleted }]) => !deleted).some(isMissing);
    if (lostLiveVersion || (!listed && names.all.has(subject))) {
      askedByName.add(subject);
      subjects.set(subject, await listSubject(client, subject, known));
    } else if (listed?.some((each) => isNewlyDeleted(each, subject))) {
      // It may only have been registered between the two bulk listings.
      askedByName.add(subject);
      const live = await liveVersions(client, subject);
      subjects.set(
        subject,
        listed.map((each) => ({ ...each, deleted: !live.has(each.version) })),
      );
    }
  }
  const isNewlyDeleted = ({ version, deleted }: ListedVersion, subject: string) =>
    deleted && known.size > 0 && !known.get(subject)?.get(version)?.deleted;

  const limit = pLimit(SUBJECTS_AT_ONCE);
  await limit
    .map([...new Set([...names.all.keys(), ...subjects.keys(), ...known.keys()])], (subject) =>
      complete(subject).catch((error: unknown) => {
        if (error instanceof Failure && error.code !== 'bad-input') throw error;
        subjects.delete(subject);
        failures.set(subject, messageOf(error));
      }),
    )
    .finally(() => limit.clearQueue());

  const isCut = names.cut && subjects.size <= names.all.size;
  if (isCut) return { subjects, failures, gap: 'The registry lists only its first 1,000 subjects.' };
  return { subjects, failures, isCurrent: askedByName.size === 0 ? lists.areUnchanged : undefined };
}
