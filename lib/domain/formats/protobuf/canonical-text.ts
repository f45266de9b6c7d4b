import { dataOptions, defaultOf, mergedRanges, statedOptions } from './annotations';
import { flattenOptions } from './flatten-options';
import { mapEntryOf } from './linked';
import type { Container, Enum, LinkedField, LinkedFile, Message, ProtobufSchema } from './linked';
import type { Scope } from './scope';
import type { OptionNode } from './syntax';

/**
 * Leaves out what registries, descriptors and code generators rewrite or drop: comments, imports, services, a file's
 * standard options, and the order of everything but the top-level messages, whose first is the root.
 */
export function canonicalText({ file, references }: ProtobufSchema): string {
  const imported = references.filter(({ isBuiltIn }) => !isBuiltIn).map((each) => JSON.stringify(describeFile(each)));
  return [JSON.stringify(describeFile(file)), ...new Set(imported.sort())].join('\n');
}

function describeFile(file: LinkedFile): unknown {
  const { syntax, edition, package: name, options } = file.node;
  const order = file.types.filter((type) => type.kind === 'message' && !type.entry).map(({ node }) => node.name);
  return [edition ?? syntax, name, describeOptions(dataOptions(options), file.scope), order, describeMembers(file)];
}

function describeMembers({ types, extends: extensions }: Container): unknown {
  const described = types
    .filter((type) => type.kind === 'enum' || !type.entry)
    .toSorted(byName(({ node }) => node.name))
    .map((type) => (type.kind === 'enum' ? describeEnum(type) : describeMessage(type)));
  const extended = extensions
    .flatMap(({ node, extendee, fields }) => fields.map((field) => ({ field, of: extendee?.name ?? node.extendee })))
    .sort(byName(({ field }) => field.name))
    .map(({ field, of }) => [of, describeField(field)]);
  return [described, extended];
}

function describeMessage(message: Message): unknown {
  const { node, scope } = message;
  const oneofs = node.oneofs.filter(({ options }) => options.length > 0).toSorted(byName(({ name }) => name));
  return [
    'message',
    node.name,
    describeOptions(node.options, scope),
    message.fields.toSorted((a, b) => a.number - b.number).map(describeField),
    oneofs.map(({ name, options }) => [name, describeOptions(options, scope)]),
    mergedRanges(node.reserved),
    mergedRanges(node.extensionRanges).numbers,
    describeMembers(message),
  ];
}

function describeField(field: LinkedField): unknown {
  const { node, scope, type } = field;
  const entry = mapEntryOf(field);
  // Some registries print a descriptor's proto3 `optional` as the oneof that protoc makes of it.
  const isSynthetic = node.oneof?.name === `_${node.name}`;
  const options = statedOptions(node).filter(({ name }) => name[0] !== 'default' && name[0] !== 'packed');
  return [
    node.number,
    node.name,
    entry ? [entry.key.type.name, entry.value.type.name] : [type.kind, type.name],
    field.cardinality,
    field.isPacked,
    field.isDelimited,
    isSynthetic ? undefined : node.oneof?.name,
    defaultOf(field),
    describeOptions(options, scope),
  ];
}

/** The first value is the default, and so keeps its place. */
function describeEnum({ node, scope }: Enum): unknown {
  const rest = node.values.slice(1).sort(byName(({ name }) => name));
  const values = [...node.values.slice(0, 1), ...rest];
  return [
    'enum',
    node.name,
    describeOptions(node.options, scope),
    values.map(({ name, number, options }) => [name, number, describeOptions(options, scope)]),
    mergedRanges(node.reserved),
  ];
}

function describeOptions(options: readonly OptionNode[], scope: Scope): unknown {
  return [...flattenOptions(options, scope)];
}

function byName<T>(nameOf: (item: T) => string): (a: T, b: T) => number {
  return (a, b) => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b));
}
