import type { Pair, RuleDescription } from '@/lib/domain/formats/format';
import type { JsonValue } from '@/lib/domain/formats/json-text';
import { encodingOf, firstTooWide, firstUnlisted, nonZeroDefault } from './field-values';
import { mapEntryOf, typeLabel, wireTypeOf, type LinkedField, type Message } from './linked';
import { isAlwaysWritten } from './record-json';
import type { Sampler, Written } from './sampler';
import { WIRE } from './scalars';

export interface Harm {
  /** The reader's. */
  field: LinkedField;
  message: string;
  fails: boolean;
  missingField?: true;
  /** What the writer writes to bring it about, and what the reader then does. */
  witness(sampler: Sampler): { written: Written; error: string };
}

/** Two messages that meet on the wire, and how a sentence names the reader's fields. */
export interface Meeting extends Pair<Message> {
  nameOf: (field: LinkedField) => string;
}

export interface WireRule extends RuleDescription {
  check(meeting: Meeting): Harm[];
}

interface FieldMeeting extends Pair<LinkedField> {
  name: string;
  owners: Pair<Message>;
}

interface FieldHarm {
  message: string;
  fails?: boolean;
  /** The reader takes the field for absent, which fails if it requires it. */
  isDropped?: boolean;
  values(sampler: Sampler): JsonValue[];
  error: string;
}

const missingRequired = (name: string): string => `Message missing required field: ${name}`;

/** A rule about two fields with one number. */
function fieldRule(id: string, purpose: string, check: (fields: FieldMeeting) => FieldHarm | undefined): WireRule {
  const harmsOf = (meeting: Meeting, reader: LinkedField): Harm[] => {
    const writer = meeting.writer.byNumber.get(reader.number);
    const harm = writer && check({ reader, writer, name: meeting.nameOf(reader), owners: meeting });
    if (!harm) return [];
    const goesMissing = harm.isDropped === true && reader.cardinality === 'required';
    const error = goesMissing ? missingRequired(reader.name) : harm.error;
    const witness: Harm['witness'] = (sampler) => ({ written: [[writer, harm.values(sampler)]], error });
    return [{ field: reader, message: harm.message, fails: goesMissing || harm.fails === true, witness }];
  };
  return { id, purpose, check: (meeting) => fieldsOf(meeting.reader).flatMap((field) => harmsOf(meeting, field)) };
}

const requiredFieldMissing: WireRule = {
  id: 'protobuf/required-field-missing',
  purpose: 'A reader fails on a record that lacks a field which it requires.',
  check: ({ reader, writer, nameOf }) =>
    fieldsOf(reader)
      .filter(({ cardinality, number }) => cardinality === 'required' && !writer.byNumber.has(number))
      .map((field) => ({
        field,
        message: `the reader requires ${nameOf(field)}, and the writer has no field ${field.number}`,
        fails: true,
        missingField: true,
        witness: () => ({ written: [], error: missingRequired(field.name) }),
      })),
};

const requiredFieldOptional = fieldRule(
  'protobuf/required-field-may-be-absent',
  'A field that the reader requires must be required of the writer too.',
  ({ reader, writer, name, owners }) => {
    if (reader.cardinality !== 'required' || isAlwaysWritten(writer, owners.writer)) return undefined;
    const message = `the reader requires ${name}, and the writer may leave it out`;
    return { message, fails: true, values: () => [], error: missingRequired(reader.name) };
  },
);

const encodingChanged = fieldRule(
  'protobuf/encoding-changed',
  'A field number must keep a type that is written the same way, or its value is skipped or misread.',
  (fields) => {
    if (haveOneEncoding(fields)) return undefined;
    const { reader, writer, name } = fields;
    const message = typesDiffer(fields);
    const values = (sampler: Sampler): JsonValue[] => [sampler.nonZero(writer)];
    const sent = writer.isPacked ? WIRE.length : wireTypeOf(writer);
    const isTakenAsPacked = sent === WIRE.length && reader.cardinality === 'repeated' && isPackable(reader);
    if (sent !== wireTypeOf(reader) && !isTakenAsPacked) {
      return { message, values, isDropped: true, error: `The reader skips ${name} as an unknown field.` };
    }
    const isChecked = reader.type.kind === 'message' || (reader.type.name === 'string' && reader.checksUtf8);
    if (isTakenAsPacked || isChecked) {
      const error = `The reader parses the bytes of ${name} as ${typeLabel(reader)}, and fails or gets nonsense.`;
      return { message, values, fails: true, error };
    }
    const error = `The reader takes the bits of ${name} for ${typeLabel(reader)}, and gets another value.`;
    return { message, values, fails: reader.dropsUnknownNumbers && reader.cardinality === 'required', error };
  },
);

const integerNarrowed = fieldRule(
  'protobuf/integer-narrowed',
  "A reader's integer, boolean or enum must be as wide as the writer's, or large values are cut short.",
  (fields) => {
    const { reader, name } = fields;
    if (!haveOneEncoding(fields) || reader.dropsUnknownNumbers) return undefined;
    const value = firstTooWide(fields);
    if (value === undefined) return undefined;
    const error = `The reader cuts ${name} short, and takes ${value} for ${reader.type.name === 'bool' ? 'true' : '0'}.`;
    return { message: `${typesDiffer(fields)}, so large values are cut short`, values: () => [value], error };
  },
);

const closedEnumLacksValue = fieldRule(
  'protobuf/closed-enum-lacks-value',
  'A closed enum, as in proto2, drops a number that it does not list.',
  (fields) => {
    const { reader, name } = fields;
    if (reader.type.kind !== 'enum' || !reader.dropsUnknownNumbers || !haveOneEncoding(fields)) return undefined;
    const value = firstUnlisted(reader.type, fields.writer);
    if (value === undefined) return undefined;
    return {
      message: `the writer may put ${value} in ${name}, a number that the reader's closed enum ${reader.type.localName} lacks`,
      isDropped: true,
      values: () => [value],
      error: `The reader sets ${value} aside as an unknown field, and ${name} goes without it.`,
    };
  },
);

const listCollapsed = fieldRule(
  'protobuf/list-collapsed',
  'A repeated field loses items where the reader holds a single value, or a map with one value a key.',
  (fields) => {
    const { reader, writer, name } = fields;
    const keepsAll = reader.cardinality === 'repeated' && (!mapEntryOf(reader) || mapEntryOf(writer));
    if (writer.cardinality !== 'repeated' || keepsAll || !haveOneEncoding(fields)) return undefined;
    return {
      message: `${typesDiffer(fields)}, so items are lost`,
      isDropped: writer.isPacked,
      values: (sampler) => sampler.two(writer),
      error: writer.isPacked
        ? `The reader skips the packed list in ${name} as an unknown field.`
        : `The reader is left with one of the two items of ${name}.`,
    };
  },
);

const zeroReadAsDefault = fieldRule(
  'protobuf/zero-read-as-default',
  'A writer without field presence leaves zero out, and a reader with another default takes it for that.',
  (fields) => {
    const { reader, writer, name, owners } = fields;
    if (writer.cardinality !== 'implicit' || reader.cardinality !== 'optional' || owners.writer.entry) return undefined;
    const fallback = nonZeroDefault(reader);
    if (fallback === undefined || !haveOneEncoding(fields)) return undefined;
    return {
      message: `the writer leaves ${name} out when it is zero, and the reader then takes it for ${fallback}`,
      values: () => [],
      error: `The writer's zero in ${name} is not written, and the reader takes it for ${fallback}.`,
    };
  },
);

const oneofKeepsOne: WireRule = {
  id: 'protobuf/oneof-keeps-one',
  purpose: "Fields that the writer may set together must not share a oneof of the reader's, which keeps only the last.",
  check({ reader, writer, nameOf }) {
    const members = new Map<string, Pair<LinkedField>[]>();
    for (const field of fieldsOf(reader)) {
      const written = writer.byNumber.get(field.number);
      if (!field.node.oneof || !written) continue;
      const shared = members.get(field.node.oneof.name) ?? [];
      shared.push({ reader: field, writer: written });
      members.set(field.node.oneof.name, shared);
    }
    // Writers go in order of number, but need not: any member that has a rival may be the one that is lost.
    return [...members].flatMap(([oneof, shared]) => {
      const [first] = shared;
      const rivalOfFirst = first && shared.find((other) => canCoexist(first.writer, other.writer));
      if (!rivalOfFirst) return [];
      return shared.map((member): Harm => {
        const rival = canCoexist(member.writer, first.writer) ? first : rivalOfFirst;
        const both = `${nameOf(member.reader)} and ${nameOf(rival.reader)}`;
        return {
          field: member.reader,
          message: `the writer may set both ${both}, and the reader's oneof ${oneof} keeps only one`,
          fails: false,
          witness: (sampler) => ({
            written: [member, rival].map((each) => [each.writer, [sampler.nonZero(each.writer)]]),
            error: `The reader keeps only the later of ${both}.`,
          }),
        };
      });
    });
  },
};

/**
 * Changes that keep every bit are not here: signedness, bytes read as a string, swapped numbers and renumbered open
 * enums. Only a person can say whether those hurt, so they are findings.
 */
export const wireRules: readonly WireRule[] = [
  requiredFieldMissing,
  requiredFieldOptional,
  encodingChanged,
  integerNarrowed,
  closedEnumLacksValue,
  listCollapsed,
  zeroReadAsDefault,
  oneofKeepsOne,
];

function fieldsOf(message: Message): LinkedField[] {
  return [...message.byNumber.values()];
}

function typesDiffer({ reader, writer, name }: FieldMeeting): string {
  return `the writer writes ${name} as ${typeLabel(writer)}, and the reader expects ${typeLabel(reader)}`;
}

function haveOneEncoding({ reader, writer }: Pair<LinkedField>): boolean {
  return encodingOf(reader) === encodingOf(writer);
}

function isPackable(field: LinkedField): boolean {
  return field.type.kind !== 'message' && wireTypeOf(field) !== WIRE.length;
}

function canCoexist(a: LinkedField, b: LinkedField): boolean {
  return a !== b && (!a.node.oneof || a.node.oneof !== b.node.oneof);
}
