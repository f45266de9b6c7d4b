import type { Pair, RuleDescription } from '@/lib/domain/formats/format';
import { scalarEncoding } from './field-values';
import type { LinkedField, Message, ProtobufSchema } from './linked';

/** Where Confluent Schema Registry 8.3.1 departs from what happens on the wire, each with the code that copies it. */
export const quirks = {
  packageMustStay: {
    id: 'protobuf/package-must-stay',
    purpose: 'Refuses a change of package, although no record holds it.',
    refuses: ({ reader, writer }: Pair<ProtobufSchema>): boolean =>
      reader.file.node.package !== writer.file.node.package,
  },
  messagesMustStay: {
    id: 'protobuf/messages-must-stay',
    purpose: "Refuses a reader that lacks any message of the writer's file, used or not, so adding one breaks FORWARD.",
    covers: (message: Message): boolean => !message.entry,
  },
  messageNamesMustMatch: {
    id: 'protobuf/message-names-must-match',
    purpose: 'Refuses a field whose message type is renamed, even with the same shape.',
    refuses: ({ reader, writer }: Pair<Message>): boolean => reader.localName !== writer.localName,
  },
  requiredFieldsMustStay: {
    id: 'protobuf/required-fields-must-stay',
    purpose: 'Refuses a reader that lacks a required field of the writer, although it would skip it.',
    covers: (field: LinkedField): boolean => field.node.label === 'required',
  },
  groupsAreIgnored: {
    id: 'protobuf/groups-are-ignored',
    purpose: 'Passes any change to a group or an extension.',
    hides: ({ node }: LinkedField | Message): boolean => node.isGroup === true,
  },
  varintsAreOneType: {
    id: 'protobuf/varints-are-one-type',
    purpose: 'Passes any change among int32, int64, uint32, uint64, bool and enums, and any change to an enum.',
    groupOf: scalarEncoding,
  },
  onlySpeltLabelsCount: {
    id: 'protobuf/only-spelt-labels-count',
    purpose: 'Compares labels only on numbers, booleans and enums, and only where both sides spell one out.',
    refuses({ reader, writer }: Pair<LinkedField>): boolean {
      const labels = [reader, writer].map((field) => (isNumeric(field) ? field.node.label : undefined));
      return labels[0] !== undefined && labels[1] !== undefined && labels[0] !== labels[1];
    },
  },
  writerInProgressPasses: {
    id: 'protobuf/writer-in-progress-passes',
    purpose: "Passes a writer's message that is already being compared, even against another message of the reader.",
  },
  movedFieldsGoUnchecked: {
    id: 'protobuf/moved-fields-go-unchecked',
    purpose: 'Passes a single field that moves into a new oneof, whatever its type or label becomes.',
  },
  oneofsPairByName: {
    id: 'protobuf/oneofs-pair-by-name',
    purpose: 'Refuses a member that leaves a oneof, and passes any change within a oneof that is renamed or removed.',
  },
} satisfies Record<string, RuleDescription & Record<string, unknown>>;

function isNumeric(field: LinkedField): boolean {
  const { type } = field;
  return type.kind !== 'message' && scalarEncoding(type) !== 'text';
}
