import { compareCombinators } from './compare-combinators';
import { compareArrays, compareObjects } from './compare-containers';
import { compareConsts, compareEnums, compareNumbers, compareStrings } from './compare-scalars';
import type { Judge } from './judge';
import { nodeOf } from './node-of';
import type { RegistryNode } from './registry-node';
import { connectBytesMatch } from './registry-quirks';

/** Follows a reference once, as the registry does. */
export function followed(node: RegistryNode): RegistryNode {
  const target = node.kind === 'ref' && node.source.targets?.$ref;
  return target ? nodeOf(target) : node;
}

/** The registry's rules for one pair, whose references have been followed. */
export function compareNodes(writer: RegistryNode, reader: RegistryNode, judge: Judge): void {
  if (writer.branches && reader.branches) return compareCombinators(writer, reader, judge);
  if (reader.branches && (reader.branches.length === 1 || reader.kind !== 'allOf')) {
    if (reader.branches.some((branch) => judge.passes(writer, branch))) return;
  } else if (writer.branches && (writer.branches.length === 1 || writer.kind === 'allOf')) {
    if (writer.branches.some((branch) => judge.passes(branch, reader))) return;
  }

  if (writer.kind !== reader.kind) {
    if (writer.kind === 'false' || reader.kind === 'any') return;
    if (connectBytesMatch.applies(writer) && connectBytesMatch.applies(reader)) return;
    return judge.refuse('TYPE_CHANGED', `the reader has ${describe(reader)} where the writer has ${describe(writer)}`);
  }
  switch (writer.kind) {
    case 'string':
      return compareStrings(writer, reader, judge);
    case 'number':
      return compareNumbers(writer, reader, judge);
    case 'enum':
      return compareEnums(writer, reader, judge);
    case 'const':
      return compareConsts(writer, reader, judge);
    case 'object':
      return compareObjects(writer, reader, judge);
    case 'array':
      return compareArrays(writer, reader, judge);
    case 'not': {
      const inner = ({ source, keywords }: RegistryNode) => nodeOf(source.child(keywords.not ?? true));
      if (!judge.passes(inner(reader), inner(writer))) {
        judge.refuse('NOT_TYPE_EXTENDED', 'the reader\'s "not" rules out more than the writer\'s');
      }
      return;
    }
    default:
  }
}

function describe(node: RegistryNode): string {
  if (node.kind === 'any') return 'any value';
  if (node.kind === 'false') return 'no value';
  const parts = node.joinsParts ? (node.branches ?? []) : [node];
  return parts.map(({ kind, type }) => type ?? kind).join(' with ');
}
