import { isNamed, type AvroEnum, type AvroType, type AvroUnion } from './avro-type';

/** Up to this many branches, looking at each is quicker than an index. */
const MAX_SCANNED_BRANCHES = 4;
/** Trying every branch for each of the writer's is quadratic. In a wider union, only namesakes are tried. */
const MAX_TRIED_BRANCHES = 128;
const UNNAMED = '.';
const indexes = new WeakMap<AvroUnion, Map<string, AvroType[]>>();

/** Whether the specification lets a reader of one primitive take another. */
export function isPromotion(reader: AvroType['kind'], writer: AvroType['kind']): boolean {
  switch (reader) {
    case 'long':
      return writer === 'int';
    case 'float':
      return writer === 'int' || writer === 'long';
    case 'double':
      return writer === 'int' || writer === 'long' || writer === 'float';
    case 'string':
      return writer === 'bytes';
    case 'bytes':
      return writer === 'string';
    default:
      return false;
  }
}

/** The writer's symbols for which the reader has neither a symbol nor a default. */
export function unreadableSymbols(reader: AvroEnum, writer: AvroEnum): string[] {
  return reader.fallback === undefined ? writer.symbols.filter((symbol) => !reader.symbolSet.has(symbol)) : [];
}

/** In order, at least those branches that have this short name as name or alias; with no name, the unnamed ones. */
export function candidateBranches(union: AvroUnion, shortName: string | undefined): readonly AvroType[] {
  if (union.branches.length <= MAX_SCANNED_BRANCHES) return union.branches;
  let index = indexes.get(union);
  if (!index) {
    index = new Map();
    for (const branch of union.branches) {
      const keys = isNamed(branch) ? [branch.name, ...branch.aliases].map((name) => name.shortName) : [UNNAMED];
      for (const key of new Set(keys)) {
        const branches = index.get(key) ?? [];
        branches.push(branch);
        index.set(key, branches);
      }
    }
    indexes.set(union, index);
  }
  return index.get(shortName ?? UNNAMED) ?? [];
}

/** The branches that Java tries in turn for a record, whatever their names. */
export function triedBranches(union: AvroUnion, shortName: string): readonly AvroType[] {
  return union.branches.length <= MAX_TRIED_BRANCHES ? union.branches : candidateBranches(union, shortName);
}
