import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import type { Db } from '@/lib/adapters/db/db';
import { placeParties } from '@/lib/domain/inventory/place-parties';
import type { Reader, Readership, Writer } from '@/lib/domain/inventory/readership';
import { readerOf, writerOf } from './describe-placement';
import { findExcusedGroups } from './find-excused-groups';
import { followSink } from './follow-sink';
import { loadSubjectFacts } from './load-subject-facts';
import { SchemaShelf } from './schema-shelf';

/** Who reads and writes a subject now. The registry need not have the subject. */
export async function loadReadership(
  db: Db,
  environment: EnvironmentConfig,
  subject: string,
  now: Date,
): Promise<Readership> {
  const scene = { db, environment, now };
  const shelf = new SchemaShelf(db, environment.name);
  const { placed, unaccounted } = placeParties(await loadSubjectFacts(scene, subject));
  const readers: Reader[] = [];
  const writers: Writer[] = [];
  // Two versions of one sink have the same readers behind them.
  const followed = new Map<string, Reader>();

  for (const each of placed) {
    if (each.binding.direction === 'write') writers.push(await writerOf(shelf, subject, each));
    else if (each.binding.forwardsTo.length === 0) readers.push(await readerOf(shelf, subject, each));
    else {
      const behind = await followSink({ scene, shelf, subject }, each);
      for (const reader of behind.readers) {
        const { service, serviceVersion, via, uses, schema } = reader;
        if (via) followed.set(JSON.stringify([service, serviceVersion, via, uses, schema.kind]), reader);
        else readers.push(reader);
      }
      unaccounted.push(...behind.unaccounted);
    }
  }

  const excused = await findExcusedGroups(
    scene,
    unaccounted.map(({ group }) => group),
  );
  const distinct = new Map(unaccounted.map((each) => [JSON.stringify([each.group, each.topic]), each]));
  const confirmation = await db.unreadConfirmation.findUnique({
    where: { env_subject: { env: environment.name, subject } },
  });
  return {
    readers: [...readers, ...followed.values()],
    writers,
    unclaimedGroups: [...distinct.values()].filter(({ group }) => !excused.has(group)),
    confirmedUnread: confirmation !== null,
  };
}
