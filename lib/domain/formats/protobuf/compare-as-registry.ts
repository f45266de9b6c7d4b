import type { Pair } from '@/lib/domain/formats/format';
import { mapEntryOf, typeLabel } from './linked';
import type { Container, FieldType, LinkedField, Message, ProtobufSchema } from './linked';
import { pairFields } from './registry-oneofs';
import { quirks } from './registry-quirks';

/** One of the registry's refusals, at a field of the reader's message `owner`, or at that message, or at the file. */
export interface Difference {
  code: string;
  message: string;
  owner?: Message | undefined;
  field?: LinkedField | undefined;
}

interface Visit extends Pair<Message> {
  parent: Visit | undefined;
  /** The reader's field that leads here, into an import. */
  through?: LinkedField | undefined;
  hasFailed?: true;
}

/** What Confluent Schema Registry 8.3.1 refuses. `upTo` stops the search once so many are found. */
export function compareAsRegistry(pair: Pair<ProtobufSchema>, upTo = Infinity): Difference[] {
  return new Comparison(pair).run(upTo);
}

class Comparison {
  private readonly differences: Difference[] = [];
  private readonly visits: Visit[] = [];
  private readonly readersMet = new Map<Message, Set<Message>>();

  constructor(private readonly schemas: Pair<ProtobufSchema>) {}

  run(upTo: number): Difference[] {
    const { reader, writer } = this.schemas;
    if (quirks.packageMustStay.refuses(this.schemas)) {
      const [read, written] = [reader, writer].map(({ file }) => file.node.package || 'none');
      this.refuse(undefined, 'PACKAGE_CHANGED', `the reader's package is ${read}, and the writer's is ${written}`);
    }
    this.compareNested({ reader: reader.file, writer: writer.file }, undefined);
    for (const visit of this.visits) {
      if (this.differences.length >= upTo) break;
      this.compareMessages(visit);
    }
    return this.differences;
  }

  private compareNested({ reader, writer }: Pair<Container>, parent: Visit | undefined): void {
    if (writer.types.length === 0) return;
    const known = messagesIn(reader);
    for (const [name, written] of messagesIn(writer)) {
      const read = known.get(name);
      if (read) this.enqueue({ reader: read, writer: written, parent });
      else if (quirks.messagesMustStay.covers(written)) {
        this.refuse(parent, 'MESSAGE_REMOVED', `the reader lacks the writer's message ${written.localName}`);
      }
    }
  }

  private enqueue(visit: Visit): void {
    const met = this.readersMet.get(visit.writer);
    if (!met) this.readersMet.set(visit.writer, new Set([visit.reader]));
    else if (met.has(visit.reader) || isWriterInProgress(visit)) return;
    else met.add(visit.reader);
    this.visits.push(visit);
  }

  private compareMessages(visit: Visit): void {
    pairFields(visit, {
      refuse: (code, field, message) => this.refuse(visit, code, message, field),
      pair: ({ reader, writer }) => {
        if (reader && writer) this.compareFields(visit, { reader, writer });
        else if (reader?.cardinality === 'required') {
          this.refuse(
            visit,
            'REQUIRED_FIELD_ADDED',
            `the reader requires ${reader.name}, which the writer lacks`,
            reader,
          );
        } else if (writer && quirks.requiredFieldsMustStay.covers(writer)) {
          this.refuse(
            visit,
            'REQUIRED_FIELD_REMOVED',
            `the reader lacks ${writer.name}, which the writer requires`,
            writer,
          );
        }
      },
    });
    this.compareNested(visit, visit);
  }

  private compareFields(visit: Visit, fields: Pair<LinkedField>): void {
    const { reader, writer } = fields;
    if (reader.node.label !== writer.node.label && quirks.onlySpeltLabelsCount.refuses(fields)) {
      const message = `${reader.name} is ${reader.node.label} for the reader and ${writer.node.label} for the writer`;
      this.refuse(visit, 'FIELD_NUMERIC_LABEL_CHANGED', message, reader);
    }
    const read = mapEntryOf(reader);
    const written = mapEntryOf(writer);
    if (read && written) {
      this.compareTypes(visit, fields, read.key.type, written.key.type);
      this.compareTypes(visit, fields, read.value.type, written.value.type);
    } else if (read || written) this.refuseType(visit, 'FIELD_KIND_CHANGED', fields);
    else this.compareTypes(visit, fields, reader.type, writer.type);
  }

  private compareTypes(visit: Visit, fields: Pair<LinkedField>, reader: FieldType, writer: FieldType): void {
    if (reader === writer) return;
    if (reader.kind !== 'message' && writer.kind !== 'message') {
      const { groupOf } = quirks.varintsAreOneType;
      if (groupOf(reader) !== groupOf(writer)) this.refuseType(visit, 'FIELD_SCALAR_KIND_CHANGED', fields);
    } else if (reader.kind !== 'message' || writer.kind !== 'message') {
      this.refuseType(visit, 'FIELD_KIND_CHANGED', fields);
    } else if (quirks.messageNamesMustMatch.refuses({ reader, writer })) {
      this.refuseType(visit, 'FIELD_NAMED_TYPE_CHANGED', fields);
    } else if (reader.file !== this.schemas.reader.file || writer.file !== this.schemas.writer.file) {
      this.enqueue({ reader, writer, parent: visit, through: fields.reader });
    }
  }

  private refuseType(visit: Visit, code: string, { reader, writer }: Pair<LinkedField>): void {
    const message = `${reader.name} is ${typeLabel(reader)} for the reader and ${typeLabel(writer)} for the writer`;
    this.refuse(visit, code, message, reader);
  }

  private refuse(visit: Visit | undefined, code: string, message: string, field?: LinkedField): void {
    this.differences.push({ code, message, owner: visit?.reader, field });
    // A failure inside an import is also one of each field that leads there.
    for (let inner = visit; inner && !inner.hasFailed; inner = inner.parent) {
      inner.hasFailed = true;
      if (!inner.through) continue;
      this.differences.push({
        code: 'FIELD_NAMED_TYPE_CHANGED',
        message: `the reader's ${inner.reader.localName}, in ${inner.through.name}, can't take the writer's`,
        owner: inner.parent?.reader,
        field: inner.through,
      });
    }
  }
}

/** The quirk `writerInProgressPasses`. */
function isWriterInProgress({ writer, parent }: Visit): boolean {
  for (let outer = parent; outer; outer = outer.parent) if (outer.writer === writer) return true;
  return false;
}

const messagesByContainer = new WeakMap<Container, Map<string, Message>>();

function messagesIn(container: Container): Map<string, Message> {
  const known = messagesByContainer.get(container);
  if (known) return known;
  const messages = new Map<string, Message>();
  for (const type of container.types) {
    if (type.kind === 'message' && !quirks.groupsAreIgnored.hides(type)) messages.set(type.node.name, type);
  }
  messagesByContainer.set(container, messages);
  return messages;
}
