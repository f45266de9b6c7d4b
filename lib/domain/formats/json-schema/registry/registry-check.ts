import type { Pair, Refusal, RegistryAnswer } from '@/lib/domain/formats/format';
import { childPath } from '@/lib/domain/schema/field-path';
import type { JsonSchemaDocument } from '../json-schema-document';
import { Proofs } from '../proofs';
import { compareNodes, followed } from './compare-nodes';
import type { Judge } from './judge';
import { nodeOf } from './node-of';
import type { RegistryNode } from './registry-node';

type Documents = Pair<JsonSchemaDocument>;

/** Kinds that hold no other schema, so that a pair of them is not worth remembering. */
const LEAVES = new Set(['any', 'false', 'null', 'boolean', 'string', 'number', 'const', 'conditional', 'ref']);

const MAX_NESTING = 50;

/** Decides pairs of nodes, and keeps no reasons. */
class Decider implements Judge {
  /** Why the registry would throw. */
  thrown: string | undefined;
  /** Where it would choose by chance. */
  chance: string | undefined;
  private isRefused = false;
  private nesting = 0;
  private readonly proofs = new Proofs();

  constructor(
    readonly isThorough = false,
    private readonly isOtherWay = false,
  ) {}

  get isDone(): boolean {
    return this.isRefused && !this.isThorough;
  }

  accepts({ writer, reader }: Documents): boolean {
    return writer === reader || this.passes(nodeOf(writer.root), nodeOf(reader.root));
  }

  passes(writerOrRef: RegistryNode, readerOrRef: RegistryNode): boolean {
    const writer = followed(writerOrRef);
    const reader = followed(readerOrRef);
    const isPlain = writer.kind === reader.kind ? LEAVES.has(writer.kind) : !writer.branches && !reader.branches;
    if (isPlain) return this.check(writer, reader);
    return this.proofs.holds(`${writer.id} ${reader.id}`, () => this.check(writer, reader));
  }

  compare(writer: RegistryNode, reader: RegistryNode): boolean {
    if (this.isDone) return false;
    // What is written in place is reached only through its holder, so its answer need not be kept.
    const isInPlace = writer.kind !== 'ref' && reader.kind !== 'ref' && this.nesting < MAX_NESTING;
    if (!(isInPlace ? this.check(writer, reader) : this.passes(writer, reader))) this.isRefused = true;
    return !this.isRefused;
  }

  refuse(): void {
    this.isRefused = true;
  }

  throws(why: string): void {
    this.thrown ??= why;
  }

  takesOtherWay(why: string): boolean {
    this.chance ??= why;
    return this.isOtherWay;
  }

  private check(writer: RegistryNode, reader: RegistryNode): boolean {
    const outer = this.isRefused;
    this.isRefused = false;
    this.nesting++;
    compareNodes(writer, reader, this);
    this.nesting--;
    const passes = !this.isRefused;
    this.isRefused = outer;
    return passes;
  }
}

export function registryAccepts(pair: Documents): boolean {
  return new Decider().accepts(pair);
}

export function registryAnswer(pair: Documents): RegistryAnswer {
  const decider = new Decider(true);
  const compatible = decider.accepts(pair);
  const refusals = compatible ? [] : explain(pair, decider);
  const noVerdict = whyNoVerdict(pair, decider, compatible);
  return noVerdict === undefined ? { compatible, refusals } : { compatible, refusals, noVerdict };
}

export function proposalRefusals({ unloadable }: JsonSchemaDocument): Refusal[] {
  return unloadable === undefined
    ? []
    : [{ code: 'INVALID_SCHEMA', path: '', message: `the registry can't load it: ${unloadable}` }];
}

function whyNoVerdict(pair: Documents, { thrown, chance }: Decider, compatible: boolean): string | undefined {
  const unloadable = pair.reader.unloadable ?? pair.writer.unloadable;
  if (unloadable !== undefined) return `The registry can't load the schema: ${unloadable}.`;
  if (thrown !== undefined) return `The registry's check throws, because ${thrown}.`;
  if (chance === undefined || new Decider(false, true).accepts(pair) === compatible) return undefined;
  return `The registry's answer varies from run to run, because ${chance}.`;
}

/** Each failing pair of nodes is explained once, at its shortest path. */
function explain(pair: Documents, decider: Decider): Refusal[] {
  const refusals: Refusal[] = [];
  const failing = new Map<string, { writer: RegistryNode; reader: RegistryNode; path: string }>();
  function visit(writerOrRef: RegistryNode, readerOrRef: RegistryNode, path: string): boolean {
    if (decider.passes(writerOrRef, readerOrRef)) return true;
    const [writer, reader] = [followed(writerOrRef), followed(readerOrRef)];
    const key = `${writer.id} ${reader.id}`;
    if (!failing.has(key)) failing.set(key, { writer, reader, path });
    return false;
  }

  visit(nodeOf(pair.writer.root), nodeOf(pair.reader.root), '');
  for (const { writer, reader, path } of failing.values()) {
    const pathOf = (property?: string) => (property === undefined ? path : childPath(path, property));
    compareNodes(writer, reader, {
      isDone: false,
      isThorough: false,
      passes: (was, is) => decider.passes(was, is),
      compare: (was, is, property) => visit(was, is, pathOf(property)),
      refuse(code, why, property) {
        const at = pathOf(property);
        refusals.push({ code, path: at, message: at === '' ? why : `${at}: ${why}` });
      },
      throws: () => undefined,
      takesOtherWay: () => false,
    });
  }
  return refusals;
}
