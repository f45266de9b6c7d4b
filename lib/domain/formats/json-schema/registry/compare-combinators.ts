import { identityOf, someWithin } from './identity-of';
import type { Judge } from './judge';
import { canPairEach } from './can-pair-each';
import type { RegistryNode } from './registry-node';

/** Past this many pairs of branches, only those that the answer needs are tried. */
const MAX_THOROUGH_PAIRS = 10_000;

export function compareCombinators(writer: RegistryNode, reader: RegistryNode, judge: Judge): void {
  if (!mayBecome(writer, reader)) {
    return judge.refuse(
      'COMBINED_TYPE_CHANGED',
      `the reader's schema counts as ${reader.kind}, and the writer's as ${writer.kind}`,
    );
  }
  const [written, read] = [distinctBranches(writer, judge), distinctBranches(reader, judge)];
  if (read.length > written.length && reader.kind === 'allOf') {
    judge.refuse('PRODUCT_TYPE_EXTENDED', "the reader's allOf has more branches than the writer's");
  } else if (read.length < written.length && writer.kind !== 'allOf') {
    judge.refuse('SUM_TYPE_NARROWED', `the reader's ${reader.kind} has fewer branches than the writer's`);
  }
  if (judge.isDone) return;

  if (judge.isThorough) {
    if ([...written, ...read].some((branch) => someWithin(branch, hasBothDependencies))) {
      judge.throws('a branch has "dependencies" beside "dependentRequired"');
    }
    if (written.length * read.length <= MAX_THOROUGH_PAIRS)
      for (const was of written) for (const is of read) judge.passes(was, is);
  }
  const isCovered =
    written.length <= read.length
      ? canPairEach(written, read, (was, is) => judge.passes(was, is))
      : canPairEach(read, written, (is, was) => judge.passes(was, is));
  if (!isCovered)
    judge.refuse(
      'COMBINED_TYPE_SUBSCHEMAS_CHANGED',
      "the reader's branches can't each be paired with one of the writer's",
    );
}

function mayBecome(writer: RegistryNode, reader: RegistryNode): boolean {
  const [isWriterSingle, isReaderSingle] = [writer.branches?.length === 1, reader.branches?.length === 1];
  return (
    writer.kind === reader.kind ||
    reader.kind === 'anyOf' ||
    (isWriterSingle && (isReaderSingle || reader.kind === 'oneOf')) ||
    (isReaderSingle && writer.kind === 'allOf')
  );
}

function distinctBranches({ branches = [] }: RegistryNode, judge: Judge): readonly RegistryNode[] {
  if (branches.length < 2 || (branches.length === 2 && branches[0]?.kind !== branches[1]?.kind)) return branches;
  const seen = new Set<string>();
  return branches.filter((branch) => {
    const identity = identityOf(branch);
    if (!seen.has(identity)) return seen.add(identity);
    return branch.joinsParts && judge.takesOtherWay('a repeated branch has several parts');
  });
}

function hasBothDependencies({ source: { json, file }, isOutermost, kind }: RegistryNode): boolean {
  const hasNames = kind === 'object' && json.dependentRequired !== undefined;
  return file.registryDraft >= 2019 && isOutermost && hasNames && json.dependencies !== undefined;
}
