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
      const there = await loadPartiesAt(walk.scene, destination, binding.side);
      const reads = there.placed.filter((each) => each.binding.direction === 'read');
      walk.followed.set(key, reads.length + there.unaccounted.length > 0);
      behind.unaccounted.push(...there.unaccounted);
      // Those that read the same records on another topic are readers in their own right already.
      for (const read of reads.filter(({ subject }) => subject !== walk.subject)) {
        const next = await readerBehind(walk, read, read.subject, shared, via);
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
