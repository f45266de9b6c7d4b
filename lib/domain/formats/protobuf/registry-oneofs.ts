import type { Pair } from '@/lib/domain/formats/format';
import type { LinkedField, Message } from './linked';
import { quirks } from './registry-quirks';

type ByNumber = Map<number, LinkedField>;

/** A message's fields as the registry holds them. Of two with one number in one place, the last counts. */
interface Members {
  plain: ByNumber;
  oneofs: Map<string, ByNumber>;
  inOneofs: Set<number>;
}

export interface PairingReport {
  pair(fields: Partial<Pair<LinkedField | undefined>>): void;
  refuse(code: string, field: LinkedField, message: string): void;
}

/**
 * Says which fields of two messages the registry compares, and what it refuses about oneofs. The quirks
 * `movedFieldsGoUnchecked` and `oneofsPairByName` live here alone: the release after 8.3.1 pairs members by number.
 */
export function pairFields(messages: Pair<Message>, report: PairingReport): void {
  const reader = membersOf(messages.reader);
  const writer = membersOf(messages.writer);
  const moved = reader.oneofs.size > 0 ? moveIntoOneofs({ reader, writer }, report) : undefined;

  for (const [name, written] of writer.oneofs) {
    const read = reader.oneofs.get(name);
    if (!read) continue;
    for (const [number, field] of written) {
      if (read.has(number)) report.pair({ reader: read.get(number), writer: field });
      else
        report.refuse(
          'ONEOF_FIELD_REMOVED',
          field,
          `the reader's oneof ${name} lacks the writer's member ${field.name}`,
        );
    }
  }
  for (const [number, field] of writer.plain) {
    if (!moved?.has(number)) report.pair({ reader: reader.plain.get(number), writer: field });
  }
  for (const [number, field] of reader.plain) {
    if (!writer.plain.has(number) || moved?.has(number)) report.pair({ reader: field });
  }
}

/** Returns the numbers of the writer's plain fields that the reader has in a oneof. */
function moveIntoOneofs({ reader, writer }: Pair<Members>, report: PairingReport): Set<number> {
  const moved = new Set<number>();
  for (const [name, members] of reader.oneofs) {
    const arrivals = [...members.values()].filter(({ number }) => writer.plain.has(number) && !moved.has(number));
    const [first] = arrivals;
    if (!first) continue;
    for (const { number } of arrivals) moved.add(number);
    if (arrivals.length > 1) {
      const names = arrivals.map((field) => field.name).join(', ');
      report.refuse(
        'MULTIPLE_FIELDS_MOVED_TO_ONEOF',
        first,
        `the writer's fields ${names} share the reader's oneof ${name}`,
      );
    } else if ([...members.keys()].some((number) => number !== first.number && writer.inOneofs.has(number))) {
      const message = `the writer's field ${first.name} joins members of a oneof in the reader's oneof ${name}`;
      report.refuse('FIELD_MOVED_TO_EXISTING_ONEOF', first, message);
    }
  }
  return moved;
}

const membersByMessage = new WeakMap<Message, Members>();

function membersOf(message: Message): Members {
  const known = membersByMessage.get(message);
  if (known) return known;
  const members: Members = {
    plain: new Map(),
    oneofs: new Map(message.node.oneofs.map(({ name }) => [name, new Map<number, LinkedField>()])),
    inOneofs: new Set(),
  };
  for (const field of message.fields) {
    if (quirks.groupsAreIgnored.hides(field)) continue;
    const { oneof } = field.node;
    (oneof ? members.oneofs.get(oneof.name) : members.plain)?.set(field.number, field);
    if (oneof) members.inOneofs.add(field.number);
  }
  membersByMessage.set(message, members);
  return members;
}
