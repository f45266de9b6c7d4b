import type { Pair } from '@/lib/domain/formats/format';
import type { Message, ProtobufSchema } from './linked';

/**
 * The messages that a whole record may be written and read as, the reader's root first. A record names any message of
 * the writer's file by index, and the reader takes it with its own message of that name. One that the reader lacks is
 * an event that it doesn't handle, and no breakage, unless the two roots are one message renamed.
 */
export function pairMessages({ reader, writer }: Pair<ProtobufSchema>): Pair<Message>[] {
  if (!reader.root || !writer.root) return [];
  const roots = { reader: reader.root, writer: writer.root };
  if (reader.isRootChosen && writer.isRootChosen) return [roots];
  const read = messagesByName(reader);
  const written = messagesByName(writer);

  const namesakes = [...written].flatMap(([name, message]) => {
    const namesake = read.get(name);
    return namesake ? [{ reader: namesake, writer: message }] : [];
  });
  const pairs = namesakes.filter(
    (pair) =>
      (!reader.isRootChosen || pair.reader === roots.reader) && (!writer.isRootChosen || pair.writer === roots.writer),
  );
  if (!read.has(roots.writer.localName) && !written.has(roots.reader.localName)) pairs.unshift(roots);
  return pairs.sort((a, b) => Number(b.reader === roots.reader) - Number(a.reader === roots.reader));
}

function messagesByName({ types }: ProtobufSchema): Map<string, Message> {
  return new Map(types.flatMap((type) => (type.kind === 'message' ? [[type.localName, type]] : [])));
}
