import type { PlacedParties, PlacedParty } from '@/lib/domain/inventory/place-parties';
import type { Reader } from '@/lib/domain/inventory/readership';
import { usesBehindSink } from '@/lib/domain/inventory/uses-behind-sink';
import { readerOf } from './describe-placement';
import type { Scene } from './find-running';
import { loadPartiesAt } from './load-parties-at';
import type { SchemaShelf } from './schema-shelf';

interface Walk {
  scene: Scene;
  shelf: SchemaShelf;
  /** The subject whose fields are being passed on. */
  subject: string;
}

interface Behind {
  readers: Reader[];
  unaccounted: PlacedParties['unaccounted'];
}

/** A sink, and everyone behind it. The sink uses no field itself, once it is known who reads what it passes on. */
export async function followSink(walk: Walk, first: PlacedParty): Promise<Behind> {
  const behind: Behind = { readers: [], unaccounted: [] };
  const readsAt = new Map<string, PlacedParty[]>();

  async function follow(sink: PlacedParty, reader: Reader): Promise<void> {
    const { forwardsTo, uses, schema } = sink.binding;
    const position = behind.readers.push(reader) - 1;
    for (const destination of forwardsTo) {
      if (readsAt.has(destination)) continue;
      const there = await loadPartiesAt(walk.scene, destination, first.binding.side);
      const reads = there.placed.filter(({ binding }) => binding.direction === 'read');
      readsAt.set(destination, reads);
      behind.unaccounted.push(...there.unaccounted);
      // Those that read the same records on another topic are readers in their own right already.
      for (const read of reads.filter(({ subject }) => subject !== walk.subject)) {
        const next = await readerBehind(walk, read, read.subject, first.shared, [
          ...(reader.via ?? []),
          reader.service,
        ]);
        if (read.binding.forwardsTo.length === 0) behind.readers.push(next);
        else await follow(read, next);
      }
    }
    const unread = forwardsTo.filter((destination) => readsAt.get(destination)?.length === 0);
    if (unread.length > 0) behind.readers[position] = { ...reader, uses: undefined, forwardsTo: unread };
    else if (uses === undefined && !(reader.via && schema)) behind.readers[position] = { ...reader, uses: [] };
  }

  const reader = await readerOf(walk.shelf, walk.subject, first);
  await follow(first, reader);
  // Sinks that only feed each other explain nothing.
  const ends = [...readsAt.values()].some(
    (reads) => reads.length === 0 || reads.some(({ binding }) => binding.forwardsTo.length === 0),
  );
  if (!ends) behind.readers[0] = { ...reader, uses: undefined, forwardsTo: first.binding.forwardsTo };
  return behind;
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
