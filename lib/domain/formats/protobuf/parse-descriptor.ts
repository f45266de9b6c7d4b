import { messageOf } from '@/lib/domain/failure';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import { findOption, findOptionText, optionText } from './flatten-options';
import type { Message } from './linked';
import { bytesOf, textOf, unescaped } from './literals';
import { readWire } from './read-wire';
import { emptyEnum, emptyFile, emptyMessage, MAX_FIELD_NUMBER } from './syntax';
import type { Body, EnumNode, ExtendNode, FieldNode, FileNode, MessageNode, OneofNode } from './syntax';
import type { OptionNode, RangesNode, ServiceNode } from './syntax';

type Entries = OptionNode[];
type Syntax = FileNode['syntax'];

/** `.proto` text has spaces or punctuation, and these letters begin the tags of a descriptor's first four fields. */
export function isDescriptor(text: string): boolean {
  return /^[CEGI][A-Za-z0-9+/\r\n]{3,}={0,2}$/.test(text.trim());
}

/**
 * Reads a base64 `FileDescriptorProto`, as Python's client sends. Custom options are read only if `descriptorType`
 * comes from files that declare them.
 */
export function parseDescriptor(text: string, descriptorType: Message, reference?: string): FileNode {
  try {
    const bytes = Uint8Array.from(atob(text.trim()), (character) => character.charCodeAt(0));
    return fileOf(readWire(bytes, descriptorType));
  } catch (error) {
    const problem =
      error instanceof SchemaError
        ? error.problem
        : `This is neither .proto text nor a base64 FileDescriptorProto: ${messageOf(error)}`;
    throw new SchemaError(problem, undefined, reference);
  }
}

function fileOf(file: Entries): FileNode {
  const stated = findOptionText(file, 'syntax');
  const syntax = stated === 'proto3' || stated === 'editions' ? stated : 'proto2';
  const modifiers = new Map(
    ['public', 'weak'].flatMap((word) => texts(file, `${word}_dependency`).map((index) => [Number(index), word])),
  );
  return {
    ...emptyFile(),
    ...bodyOf(file, 'message_type', syntax),
    syntax,
    edition: syntax === 'editions' ? (findOptionText(file, 'edition')?.replace('EDITION_', '') ?? '2023') : undefined,
    package: findOptionText(file, 'package') ? nameIn(file, 'package') : '',
    imports: texts(file, 'dependency').map((path, index) => ({ path, modifier: modifiers.get(index) })),
    services: children(file, 'service').map(serviceOf),
  };
}

function bodyOf(owner: Entries, messagesKey: string, syntax: Syntax): Body {
  const messages = children(owner, messagesKey).map((message) => messageNodeOf(message, syntax));
  const groups = new Set(
    [...children(owner, 'field'), ...children(owner, 'extension')]
      .filter((field) => isGroup(field, syntax))
      .map((field) => nameIn(field, 'type_name').split('.').at(-1)),
  );
  for (const message of messages) message.isGroup = groups.has(message.name);
  const extendsByName = new Map<string, ExtendNode>();
  for (const field of children(owner, 'extension')) {
    const extendee = nameIn(field, 'extendee');
    const extend = extendsByName.get(extendee) ?? { extendee, fields: [], comments: [] };
    extend.fields.push(fieldOf(field, syntax, []));
    extendsByName.set(extendee, extend);
  }
  return {
    comments: [],
    options: optionsOf(owner),
    types: [...messages, ...children(owner, 'enum_type').map(enumOf)],
    extends: [...extendsByName.values()],
  };
}

function messageNodeOf(message: Entries, syntax: Syntax): MessageNode {
  const oneofs = children(message, 'oneof_decl').map(declarationOf);
  const fields = children(message, 'field').map((field) => fieldOf(field, syntax, oneofs));
  const used = new Set(fields.map(({ oneof }) => oneof));
  // A message's ranges end before their `end`, and an enum's at it.
  const rangeOf = (range: Entries): [number, number] =>
    checkedRange(Math.max(1, numberIn(range, 'start')), Math.min(numberIn(range, 'end') - 1, MAX_FIELD_NUMBER));
  return {
    ...emptyMessage(nameIn(message)),
    ...bodyOf(message, 'nested_type', syntax),
    visibility: visibilityOf(message),
    fields,
    oneofs: oneofs.filter((oneof) => used.has(oneof)),
    reserved: reservedOf(message, rangeOf),
    extensionRanges: children(message, 'extension_range').map((range) => {
      return { ranges: [rangeOf(range)], names: [], comments: [], options: optionsOf(range) };
    }),
  };
}

function fieldOf(field: Entries, syntax: Syntax, oneofs: readonly OneofNode[]): FieldNode {
  const { name, options } = declarationOf(field);
  const number = numberIn(field, 'number');
  if (number < 1 || number > MAX_FIELD_NUMBER) throw new Error(`the field "${name}" has the number ${number}`);
  const type = findOptionText(field, 'type')?.replace('TYPE_', '').toLowerCase() ?? '';
  const typeName = findOptionText(field, 'type_name') ? nameIn(field, 'type_name') : type;
  const isProto3Optional = findOptionText(field, 'proto3_optional') === 'true';
  const oneof = isProto3Optional ? undefined : oneofs[Number(findOptionText(field, 'oneof_index'))];

  const stated = findOptionText(field, 'label');
  let label: FieldNode['label'] = isProto3Optional || (syntax === 'proto2' && !oneof) ? 'optional' : undefined;
  if (stated === 'LABEL_REPEATED') label = 'repeated';
  else if (stated === 'LABEL_REQUIRED' && syntax === 'proto2') label = 'required';

  const text = findOptionText(field, 'default_value');
  if (text !== undefined) {
    const bytes = type === 'bytes' ? unescaped([text]) : bytesOf(text);
    const isWord = type !== 'string' && type !== 'bytes' && /^-?(?:\w+|\d[\d.]*(?:e[+-]?\d+)?)$/.test(text);
    options.unshift({ name: ['default'], value: isWord ? { kind: 'word', text } : { kind: 'string', bytes } });
  }
  const jsonName = findOption(field, 'json_name');
  if (jsonName) options.push({ name: ['json_name'], value: jsonName });
  return { name, number, label, typeName, oneof, isGroup: isGroup(field, syntax), offset: 0, options, comments: [] };
}

function enumOf(type: Entries): EnumNode {
  return {
    ...emptyEnum(nameIn(type)),
    options: optionsOf(type),
    visibility: visibilityOf(type),
    values: children(type, 'value').map((value) => ({ ...declarationOf(value), number: numberIn(value, 'number') })),
    reserved: reservedOf(type, (range) => checkedRange(numberIn(range, 'start'), numberIn(range, 'end'))),
  };
}

function serviceOf(service: Entries): ServiceNode {
  const methods = children(service, 'method').map((method) => {
    const side = (type: string, streams: string): string =>
      (findOptionText(method, streams) === 'true' ? 'stream ' : '') + nameIn(method, type);
    const request = side('input_type', 'client_streaming');
    return { ...declarationOf(method), request, response: side('output_type', 'server_streaming') };
  });
  return { ...declarationOf(service), methods };
}

function reservedOf(type: Entries, rangeOf: (range: Entries) => [number, number]): RangesNode[] {
  const ranges = children(type, 'reserved_range').map(rangeOf);
  return [{ ranges, names: texts(type, 'reserved_name'), comments: [], options: [] }];
}

function checkedRange(from: number, to: number): [number, number] {
  if (from > to) throw new Error(`the range from ${from} to ${to} is empty`);
  return [from, to];
}

function isGroup(field: Entries, syntax: Syntax): boolean {
  return syntax === 'proto2' && findOptionText(field, 'type') === 'TYPE_GROUP';
}

function visibilityOf(type: Entries): string | undefined {
  return /^VISIBILITY_(LOCAL|EXPORT)$/.exec(findOptionText(type, 'visibility') ?? '')?.[1]?.toLowerCase();
}

function declarationOf(entries: Entries): OneofNode {
  return { name: nameIn(entries), comments: [], options: optionsOf(entries) };
}

function optionsOf(owner: Entries): OptionNode[] {
  return children(owner, 'options').flat();
}

function children(entries: Entries, key: string): Entries[] {
  return entries.flatMap(({ name, value }) => (name[0] === key && value.kind === 'message' ? [value.entries] : []));
}

function texts(entries: Entries, key: string): string[] {
  return entries.filter(({ name }) => name[0] === key).map(({ value }) => optionText(value));
}

function numberIn(entries: Entries, key: string): number {
  return Number(findOptionText(entries, key) ?? 0);
}

/** A descriptor may hold any text, and what is printed from it must parse again. */
function nameIn(entries: Entries, key = 'name'): string {
  const value = findOption(entries, key);
  const name = value?.kind === 'string' ? textOf(value.bytes) : '';
  const segments = key === 'name' ? [name] : name.replace(/^\./, '').split('.');
  if (segments.every((segment) => /^[A-Za-z_]\w*$/.test(segment))) return name;
  throw new Error(`"${name.slice(0, 80)}" is not a valid ${key}`);
}
