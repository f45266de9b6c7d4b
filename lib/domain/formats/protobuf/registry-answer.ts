import type { Pair, Refusal, RegistryAnswer } from '@/lib/domain/formats/format';
import { childPath } from '@/lib/domain/schema/field-path';
import { findBreakages, isReadable } from './breakages';
import { compareAsRegistry } from './compare-as-registry';
import type { Container, Message, ProtobufSchema } from './linked';

export function registryAccepts(pair: Pair<ProtobufSchema>): boolean {
  return hasEditions(pair) ? isReadable(pair) : compareAsRegistry(pair, 1).length === 0;
}

export function registryAnswer(pair: Pair<ProtobufSchema>): RegistryAnswer {
  if (hasEditions(pair)) {
    const refusals = findBreakages(pair).map(({ rule, path, message }) => ({ code: rule, path, message }));
    const noVerdict = 'Confluent Schema Registry 8.3.1 refuses to parse a Protobuf file that uses editions.';
    return { compatible: refusals.length === 0, refusals, noVerdict };
  }
  const differences = compareAsRegistry(pair);
  if (differences.length === 0) return { compatible: true, refusals: [] };
  const paths = shortestPaths(pair.reader);
  const refusals = differences.map(({ code, message, owner, field }) => {
    const path = owner ? (paths.get(owner) ?? owner.localName) : '';
    return { code, message, path: field && !owner?.entry ? childPath(path, field.name) : path };
  });
  return { compatible: false, refusals };
}

/** Names that no record depends on, so that parsing lets them pass, but that a new version must resolve. */
export function proposalRefusals({ file, types }: ProtobufSchema): Refusal[] {
  const containers: Container[] = [file, ...types.filter((type) => type.kind === 'message')];
  const extended = containers.flatMap((container) => container.extends).filter(({ extendee }) => !extendee);
  const exchanged = file.node.services
    .flatMap(({ methods }) => methods.flatMap(({ request, response }) => [request, response]))
    .map((name) => name.replace('stream ', ''))
    .filter((name) => !file.scope.findType(name));
  return Array.from(new Set([...extended.map(({ node }) => node.extendee), ...exchanged]), (name) => ({
    code: 'INVALID_SCHEMA',
    path: '',
    message: `the message ${name} is not defined in the schema or its references`,
  }));
}

function hasEditions({ reader, writer }: Pair<ProtobufSchema>): boolean {
  return usesEditions(reader) || usesEditions(writer);
}

function usesEditions({ file, references }: ProtobufSchema): boolean {
  return file.node.syntax === 'editions' || references.some(({ node }) => node.syntax === 'editions');
}

function shortestPaths({ root, types }: ProtobufSchema): Map<Message, string> {
  const paths = new Map<Message, string>();
  for (const start of [root, ...types]) {
    if (start?.kind !== 'message' || paths.has(start)) continue;
    const reached = new Map([[start, start === root ? '' : start.localName]]);
    for (const [message, path] of reached) {
      paths.set(message, path);
      for (const { type, name } of message.fields) {
        if (type.kind !== 'message' || paths.has(type) || reached.has(type)) continue;
        reached.set(type, message.entry ? path : childPath(path, name));
      }
    }
  }
  return paths;
}
