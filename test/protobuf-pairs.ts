import fc from 'fast-check';
import type { Pair } from '@/lib/domain/formats/format';

const SCALARS =
  'int32 int64 uint32 uint64 sint32 sint64 fixed32 fixed64 sfixed32 sfixed64 float double bool string bytes'.split(' ');
const MESSAGES = ['Root', 'Part', 'Leaf'];

const field = fc.record({
  type: fc.oneof(fc.constantFrom(...SCALARS), fc.constantFrom('int32', 'int64', 'Kind', ...MESSAGES)),
  shape: fc.constantFrom('absent', 'plain', 'plain', 'optional', 'required', 'repeated', 'map', 'first', 'second'),
  key: fc.constantFrom('string', 'int32', 'int64', 'bool'),
  /** Turns packing or the encoding of a message from its usual setting, or declares a default. */
  isUnusual: fc.constantFrom(false, false, true),
});
type FieldPlan = typeof field extends fc.Arbitrary<infer Plan> ? Plan : never;

const FIELDS_A_MESSAGE = 3;
const FIELDS = MESSAGES.length * FIELDS_A_MESSAGE;
const heading = fc.record({
  syntax: fc.constantFrom('proto2', 'proto3', 'editions'),
  symbols: fc.subarray([1, 2, 3]),
});
const edit = fc.record({
  index: fc.nat(FIELDS - 1),
  to: field,
  part: fc.constantFrom<keyof FieldPlan>('type', 'type', 'shape', 'shape', 'key', 'isUnusual'),
});

/** Two small schemas that differ by a few edits, and sometimes in syntax or in their enum's values. */
export const protobufPairs: fc.Arbitrary<Pair<string>> = fc
  .record({
    written: heading,
    read: fc.option(heading, { freq: 2 }),
    fields: fc.array(field, { minLength: FIELDS, maxLength: FIELDS }),
    edits: fc.array(edit, { minLength: 1, maxLength: 3 }),
  })
  .map(({ written, read, fields, edits }) => {
    const edited = edits.reduce(
      (plans, { index, to, part }) => plans.map((plan, at) => (at === index ? { ...plan, [part]: to[part] } : plan)),
      fields,
    );
    return { writer: fileText(written, fields), reader: fileText(read ?? written, edited) };
  });

function fileText({ syntax, symbols }: { syntax: string; symbols: number[] }, fields: FieldPlan[]): string {
  const messages = MESSAGES.map((name, index) => {
    const own = fields.slice(index * FIELDS_A_MESSAGE, (index + 1) * FIELDS_A_MESSAGE);
    const lines = (isWanted: (shape: string) => boolean): string =>
      own.flatMap((plan, at) => (isWanted(plan.shape) ? fieldText(plan, at + 1, syntax) : [])).join(' ');
    const oneofs = ['first', 'second'].map((oneof) => `oneof ${oneof} { ${lines((shape) => shape === oneof)} }`);
    return `message ${name} { ${lines((shape) => !/absent|first|second/.test(shape))} ${oneofs.join(' ')} }`;
  });
  return [
    syntax === 'editions' ? 'edition = "2023";' : `syntax = "${syntax}";`,
    ...messages,
    `enum Kind { ${[0, ...symbols].map((number) => `KIND_${number} = ${number};`).join(' ')} }`,
  ].join('\n');
}

function fieldText({ type, shape, key, isUnusual }: FieldPlan, number: number, syntax: string): string {
  if (shape === 'map') return `map<${key}, ${type}> f${number} = ${number};`;
  const isMessage = MESSAGES.includes(type);
  // A message that requires a message may have no record at all.
  const presence = shape === 'required' && isMessage ? 'optional' : shape;
  const labels: Record<string, Record<string, string>> = {
    proto2: { plain: 'optional', optional: 'optional', required: 'required', repeated: 'repeated' },
    proto3: { optional: 'optional', repeated: 'repeated' },
    editions: { repeated: 'repeated' },
  };
  const options: string[] = [];
  if (syntax === 'editions') {
    if (presence === 'required') options.push('features.field_presence = LEGACY_REQUIRED');
    if (presence === 'plain' && !isMessage) options.push('features.field_presence = IMPLICIT');
    if (isUnusual && isMessage) options.push('features.message_encoding = DELIMITED');
  } else if (isUnusual && shape === 'repeated') options.push(`packed = ${syntax === 'proto2'}`);
  if (isUnusual && shape === 'optional' && syntax !== 'proto3' && type.includes('int')) options.push('default = 7');
  const brackets = options.length > 0 ? ` [${options.join(', ')}]` : '';
  return `${labels[syntax]?.[presence] ?? ''} ${type} f${number} = ${number}${brackets};`;
}
