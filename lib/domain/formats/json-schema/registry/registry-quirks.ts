import type { RuleDescription } from '@/lib/domain/formats/format';
import type { JsonObject, JsonValue } from '@/lib/domain/formats/json-text';
import { isKnownIn, KEYWORDS } from '../keywords';
import type { RegistryNode } from './registry-node';

// Where Confluent Schema Registry 8.3.1 departs from the sound rules. Those with a function are asked at the one place
// where they apply, so following a later release means changing a function here.

/** How a quirk decides: passes, fails with a code, or throws, so that the sound rule must decide. */
type QuirkAnswer = 'passes' | 'throws' | { code: string };

export const partsSpliced = {
  id: 'json-schema/parts-spliced',
  purpose:
    'From 2019-09 on, a branch with several parts, such as a type and an enum, counts as that many branches of its combinator.',
  branchesOf: (branch: RegistryNode): readonly RegistryNode[] =>
    branch.joinsParts ? (branch.branches ?? []) : [branch],
};

const LOADER_KNOWS = new Set(
  '$schema $vocabulary $id $anchor $dynamicAnchor title description default deprecated readOnly writeOnly'.split(' '),
);

export const unevaluatedLost = {
  id: 'json-schema/unevaluated-lost',
  purpose:
    'unevaluatedProperties, unevaluatedItems, minContains and maxContains are overlooked beside $defs or an unknown keyword.',
  applies: (json: JsonObject): boolean =>
    Object.keys(json).some((key) => {
      const facts = KEYWORDS.get(key);
      return facts ? !isKnownIn(2020, facts) : !LOADER_KNOWS.has(key);
    }),
};

const TAKEN_LAST = ['properties', 'patternProperties', 'unevaluatedItems', 'unevaluatedProperties'];

export const keywordOrderMatters = {
  id: 'json-schema/keyword-order-matters',
  purpose:
    'From 2019-09 on, whether a keyword belongs to a type in a list of types depends on the order in which a Java hash map holds the keywords.',
  orderOf(json: JsonObject): string[] {
    const keys = Object.keys(json);
    let buckets = 16;
    while (keys.length > buckets * 0.75) buckets *= 2;
    const rankOf = (key: string): number => {
      if (TAKEN_LAST.includes(key)) return buckets + TAKEN_LAST.indexOf(key);
      let hash = 0;
      for (let at = 0; at < key.length; at++) hash = (Math.imul(hash, 31) + key.charCodeAt(at)) | 0;
      return (hash ^ (hash >>> 16)) & (buckets - 1);
    };
    return keys.sort((a, b) => rankOf(a) - rankOf(b));
  },
  closesList: (key: string, value: JsonValue | undefined): boolean =>
    key === 'format' || ((key === 'readOnly' || key === 'writeOnly') && value === true),
};

export const defaultExcusesRequired = {
  id: 'json-schema/default-excuses-required',
  purpose: 'A property may become required if it has a default, though no validator fills one in.',
  excuses: (property: RegistryNode): boolean => property.hasDefault,
};

export const connectBytesMatch = {
  id: 'json-schema/connect-bytes-match',
  purpose: 'Two schemas of different kinds pass if both say "connect.type": "bytes".',
  applies: ({ isOutermost, kind, source }: RegistryNode): boolean =>
    isOutermost && kind !== 'ref' && source.json['connect.type'] === 'bytes',
};

export const exclusiveMaximumMisread = {
  id: 'json-schema/exclusive-maximum-misread',
  purpose:
    "A lowered exclusiveMaximum is compared with the reader's maximum instead, and the check throws if there is none.",
  answer(written: number, readerMaximum: number | undefined): QuirkAnswer {
    if (readerMaximum === undefined) return 'throws';
    return written > readerMaximum ? { code: 'EXCLUSIVE_MAXIMUM_DECREASED' } : 'passes';
  },
};

export const multipleOfTruncated = {
  id: 'json-schema/multiple-of-truncated',
  purpose: "A changed multipleOf is cut to whole numbers, and the check throws if the writer's is below 1.",
  answer(written: number, read: number): QuirkAnswer {
    const [writer, reader] = [written | 0, read | 0];
    if (writer === 0) return 'throws';
    if (reader % writer === 0) return { code: 'MULTIPLE_OF_EXPANDED' };
    return writer % reader === 0 ? 'passes' : { code: 'MULTIPLE_OF_CHANGED' };
  },
};

export const REGISTRY_QUIRKS: readonly RuleDescription[] = [
  partsSpliced,
  unevaluatedLost,
  keywordOrderMatters,
  defaultExcusesRequired,
  connectBytesMatch,
  exclusiveMaximumMisread,
  multipleOfTruncated,
  ...Object.entries({
    'kinds-must-match':
      'Schemas are compared by their form, so the same values in another form are refused: a const as an enum, a list of types as a oneOf, minimum 1 as exclusiveMinimum 0.',
    'open-content-refused':
      'An optional property may not be added to an open object, since a writer might have used its name for something else.',
    'digits-compared': 'In an enum, a const or a multipleOf, 1 and 1.0 are different values.',
    'type-unseen': 'Whether "type" is written is not compared, so a reader may add it.',
    'keywords-unseen':
      "format, if, then, else, propertyNames, the schema in contains, draft 4's exclusive bounds and one side's patternProperties against the other's are not compared.",
    'undeclared-required-unseen': 'A name in "required" is overlooked unless it is in "properties" too.',
    'overlap-unseen': "Branches of a reader's oneOf may overlap, though a value that matches two of them fails.",
    'ref-followed-once': 'A $ref that leads to another $ref passes unread against one that does the same.',
    'null-const-throws': 'The check throws where the writer\'s "const" is null and the reader has a const.',
  }).map(([name, purpose]) => ({ id: `json-schema/${name}`, purpose })),
].map(({ id, purpose }) => ({ id, purpose }));
