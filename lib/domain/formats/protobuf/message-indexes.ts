import protobufjs from 'protobufjs/minimal.js';
import { MAX_SCHEMA_DEPTH } from '@/lib/domain/schema/limits';
import type { Container, Message, ProtobufSchema } from './linked';

// Between the schema id and the message, Confluent's serializers write the way to that message in its file: a count,
// then an index for each level of nesting. A count of 0 stands for the first message.

function messagesIn({ types }: Container): Message[] {
  return types.filter((type): type is Message => type.kind === 'message' && !type.entry);
}

export function writeMessageIndexes({ file, root }: ProtobufSchema): Uint8Array {
  const indexes: number[] = [];
  for (let within: Container | undefined = file; within && within !== root;) {
    const messages = messagesIn(within);
    const index = messages.findIndex((each) => each === root || root?.name.startsWith(`${each.name}.`));
    indexes.push(index);
    within = messages[index];
  }
  const writer = new protobufjs.Writer();
  for (const number of indexes.join() === '0' ? [0] : [indexes.length, ...indexes]) writer.sint32(number);
  return writer.finish();
}

/** Throws where the indexes are cut off, or name no message. */
export function readMessageIndexes(
  { file }: ProtobufSchema,
  bytes: Uint8Array,
): { message: Message; body: Uint8Array } {
  const reader = new protobufjs.Reader(bytes);
  const count = reader.sint32();
  let message = count === 0 ? messagesIn(file)[0] : undefined;
  for (let level = 0; level < count && count <= MAX_SCHEMA_DEPTH; level++) {
    message = messagesIn(message ?? file)[reader.sint32()];
    if (!message) break;
  }
  if (!message) throw new Error('Its message indexes name no message');
  return { message, body: bytes.subarray(reader.pos) };
}
