import { placeParties, type PlacedParties, type PlacedParty } from '@/lib/domain/inventory/place-parties';
import type { Reader } from '@/lib/domain/inventory/readership';
import { usesBehindSink } from '@/lib/domain/inventory/uses-behind-sink';
import { readerOf } from './describe-placement';
import type { Scene } from './find-running';
import { loadSubjectFacts } from './load-subject-facts';
import type { SchemaShelf } from './schema-shelf';

interface Walk {
  scene: Scene;
  shelf: SchemaShelf;
  /** The subject whose fields are being passed on. */
  subject: string;
  /** The destinations already visited, and whether anyone was found there. */
  followed: Map<string, boolean>;
}

interface Behind {
  readers: Reader[];
  unaccounted: PlacedParties['unaccounted'];
}

/** A sink, and everyone behind it. The sink uses no field itself, once it is known who reads what it passes on. */
export async function followSink(walk: Walk, sink: PlacedParty): Promise<Behind> {
  const behind: Behind = { readers: [], unaccounted: [] };
  await follow(walk, sink, await readerOf(walk.shelf, walk.subject, sink), sink.shared, behind);
  return behind;
}

async function follow(walk: Walk, sink: PlacedParty, reader: Reader, shared: boolean, behind: Behind): Promise<void> {
  const { binding } = sink;
  const via = [...(reader.via ?? []), reader.service];
  const unread: string[] = [];
  const position = behind.readers.push(reader) - 1;

  for (const destination of binding.forwardsTo) {
    const key = `${binding.side} ${destination}`;
    if (!walk.followed.has(key)) {
      const found = await readsAt(walk, destination, binding.side);
      walk.followed.set(key, found.reads.length + found.unaccounted.length > 0 || found.isRead);
      behind.unaccounted.push(...found.unaccounted);
      for (const { read, subject } of found.reads) {
        const next = await readerBehind(walk, read, subject, shared, via);
        if (read.binding.forwardsTo.length === 0) behind.readers.push(next);
        else await follow(walk, read, next, shared, behind);
      }
    }
    if (!walk.followed.get(key)) unread.push(destination);
  }

  if (unread.length > 0) behind.readers[position] = { ...reader, uses: undefined, forwardsTo: unread };
  else if (binding.uses === undefined && !(reader.via && binding.schema))
    behind.readers[position] = { ...reader, uses: [] };
}

/** A destination is a topic, a subject, or any other name that a read gives as its subject. */
async function readsAt(
  { scene, subject: origin }: Walk,
  destination: string,
  side: string,
): Promise<{ reads: { read: PlacedParty; subject: string }[]; unaccounted: Behind['unaccounted']; isRead: boolean }> {
  const ties = await scene.db.topicSubject.findMany({
    where: { side, topic: { env: scene.environment.name, name: destination } },
  });
  const reads: { read: PlacedParty; subject: string }[] = [];
  const unaccounted: Behind['unaccounted'] = [];
  let isRead = false;
  for (const subject of new Set([destination, `${destination}-${side}`, ...ties.map((tie) => tie.subject)])) {
    const isThere = (topic: string | undefined): boolean =>
      subject === destination || topic === destination || (topic === undefined && subject === `${destination}-${side}`);
    const parties = placeParties(await loadSubjectFacts(scene, subject));
    const there = parties.placed.filter(({ binding, topic }) => binding.direction === 'read' && isThere(topic));
    isRead ||= there.length > 0;
    // Those that read the same records on another topic are readers in their own right already.
    if (subject === origin) continue;
    reads.push(...there.map((read) => ({ read, subject })));
    unaccounted.push(...parties.unaccounted.filter(({ topic }) => isThere(topic)));
  }
  return { reads, unaccounted, isRead };
}

/** The sink writes its own records, so a reader behind it meets the subject's fields and never its bytes. */
async function readerBehind(
  { shelf, subject }: Walk,
  read: PlacedParty,
  ownSubject: string,
  shared: boolean,
  via: string[],
): Promise<Reader> {
  const { party, binding, replays } = read;
  const own = await readerOf(shelf, ownSubject, read);
  const stated = own.schema.kind === 'fixed' ? usesBehindSink(own.schema.schema.model, own.uses) : binding.uses;
  const found = await shelf.pathsIn(subject, stated ?? []);
  const isSound = own.schema.kind === 'fixed' || own.uses !== undefined || shared || found.length === stated?.length;
  return {
    ...party,
    schema: own.schema.kind === 'unknown' ? own.schema : { kind: 'none' },
    uses: stated && isSound ? found : undefined,
    replays,
    via,
  };
}
