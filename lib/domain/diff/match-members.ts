import { shortName } from '@/lib/domain/schema/describe-type';
import type { SchemaType } from '@/lib/domain/schema/model';
import { isNull } from '@/lib/domain/schema/nullability';
import type { BeforeAndAfter } from './alignment';
import { type Matcher, type Matching, matchUp } from './match-up';

type TypePair = BeforeAndAfter<SchemaType>;

const isNamed = (type: SchemaType) => type.kind === 'record' || type.kind === 'enum';

const BRANCH_KEYS: ((type: SchemaType) => (string | undefined)[])[] = [
  (type) => [type.kind === 'scalar' ? `${type.name} ${type.logicalType}` : undefined],
  (type) => (isNamed(type) && type.name !== '' ? [type.name] : []),
  (type) => (isNamed(type) && type.name !== '' ? [type.name, ...type.aliases].map(shortName) : []),
  (type) => [type.kind === 'record' ? `{${type.fields.map(({ name }) => name).join()}}` : undefined],
  (type) => [type.kind === 'enum' ? `{${type.symbols.map(({ name }) => name).join()}}` : undefined],
  (type) => [type.kind === 'scalar' ? type.name : undefined],
  (type) => [type.kind === 'scalar' ? type.family : isNamed(type) && type.name !== '' ? undefined : type.kind],
  // What is left may be a promotion: an integer to a float, or a string to bytes.
  (type) => [type.kind === 'scalar' ? PROMOTION_GROUPS[type.family] : undefined],
];
const PROMOTION_GROUPS: Partial<Record<string, string>> = {
  integer: 'number',
  float: 'number',
  string: 'text',
  bytes: 'text',
};
const BRANCH_MATCHERS: Matcher<SchemaType, undefined>[] = BRANCH_KEYS.map((keys) => ({ by: undefined, keys }));

/** The branches, other than null, that correspond. A type that is no union is its own one branch. */
export function matchBranches(pair: TypePair): Matching<SchemaType, undefined> {
  const branches = { before: valueBranches(pair.before), after: valueBranches(pair.after) };
  const [before, after] = [branches.before[0], branches.after[0]];
  if (before && after && branches.before.length === 1 && branches.after.length === 1) {
    return { matched: [{ before, after, by: undefined }], removed: [], added: [] };
  }
  return matchUp(branches, BRANCH_MATCHERS);
}

function valueBranches(type: SchemaType): SchemaType[] {
  return (type.kind === 'union' ? type.branches : [type]).filter((branch) => !isNull(branch));
}

/** The types within two containers that correspond. One value stands against the items of an array. */
export function matchMembers({ before, after }: TypePair): TypePair[] {
  if (before.kind === 'union' || after.kind === 'union') return matchBranches({ before, after }).matched;
  if (before.kind === 'array' || after.kind === 'array') {
    return [
      { before: before.kind === 'array' ? before.items : before, after: after.kind === 'array' ? after.items : after },
    ];
  }
  if (before.kind === 'map' && after.kind === 'map') {
    return [
      { before: before.keys, after: after.keys },
      { before: before.values, after: after.values },
    ];
  }
  return [];
}
