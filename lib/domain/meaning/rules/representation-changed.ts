import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import type { ScalarType, UnionType } from '@/lib/domain/schema/model';
import { type Concern, type MeaningRule, NEW_FIELD } from '../rule';
import { familyOf, typeWord, type ValueEdit } from '../value';

export const lossyNumber: MeaningRule<ValueEdit> = {
  id: 'meaning/lossy-number',
  purpose: 'A number does not pass between integer and floating point, nor into a type that silently cuts it short.',
  check(edit) {
    const types = scalarsOf(edit);
    if (!types) return undefined;
    const { before, after } = types;
    const families = `${before.family} ${after.family}`;
    if (families === 'integer float')
      return concern(edit, promotionEffect(types), { before: before.name, after: after.name });
    if (families === 'float integer')
      return concern(edit, '12.5 can no longer be written: it is rounded, or moves to a smaller unit.');
    if (before.bits !== 64 || after.bits !== 32) return undefined;
    if (families === 'float float') return concern(edit, '1234567.89 will be written as 1234567.875.');
    return families === 'integer integer' && isNumbered(edit)
      ? concern(edit, '4294967297 will be read as 1.')
      : undefined;
  },
};

export const integerEncodingChanged: MeaningRule<ValueEdit> = {
  id: 'meaning/integer-encoding-changed',
  purpose: 'An integer keeps its sign and its encoding: varint, zigzag or fixed.',
  check(edit) {
    const types = scalarsOf(edit);
    if (types?.before.family !== 'integer' || types.after.family !== 'integer') return undefined;
    const { before, after } = types;
    if (before.encoding !== after.encoding) {
      if (before.encoding === 'fixed' || after.encoding === 'fixed')
        return concern(edit, '1250 will be skipped as an unknown field, and read as 0.');
      return concern(edit, `1250 will be read as ${after.encoding === 'zigzag' ? 625 : 2500}.`);
    }
    const bits = BigInt(after.bits ?? 64);
    if (after.unsigned && !before.unsigned) return concern(edit, `-1 will be read as ${2n ** bits - 1n}.`);
    const losesTopBit = before.unsigned && !after.unsigned && before.bits === after.bits;
    return losesTopBit ? concern(edit, `${2n ** bits - 1n} will be read as -1.`) : undefined;
  },
};

export const bytesAndText: MeaningRule<ValueEdit> = {
  id: 'meaning/bytes-and-text',
  purpose: 'Bytes do not become text, nor text bytes: bytes need not be UTF-8.',
  check(edit) {
    const families = [familyOf(edit.before), familyOf(edit.after)];
    if (!families.includes('bytes') || !families.includes('string')) return undefined;
    return concern(edit, 'The bytes FF FE are no UTF-8: a reader that expects text fails on them, or gets “��”.');
  },
};

export const valueReinterpreted: MeaningRule<ValueEdit> = {
  id: 'meaning/value-reinterpreted',
  purpose:
    'A field does not pass between types that share their bytes: integer, boolean and enum, or one value and many.',
  check(edit) {
    if (!isNumbered(edit)) return undefined;
    const { before, after } = edit;
    if (before.collection !== after.collection) {
      const words = {
        before: before.collection ? 'many values' : 'one value',
        after: after.collection ? 'many values' : 'one value',
      };
      return concern(edit, 'Of [1, 2, 3], a reader that expects one value keeps the last, or none.', words);
    }
    const families = [familyOf(before), familyOf(after)];
    if (families[0] === families[1] || !families.every((family) => /^(?:integer|boolean|enum)$/.test(family)))
      return undefined;
    return concern(
      edit,
      families.includes('boolean')
        ? '2 and 1 both stand for true.'
        : '2 is both a plain number and the symbol numbered 2.',
    );
  },
};

function promotionEffect({ before, after }: BeforeAndAfter<ScalarType>): string {
  if (after.bits === 32) return '16777217 will be read as 16777216.';
  if (before.bits === 64) return '9007199254740993 will be read as 9007199254740992.';
  return '12.5 may now appear, where readers count on whole numbers and exact sums.';
}

function scalarsOf({ before, after }: ValueEdit): BeforeAndAfter<ScalarType> | undefined {
  if (before.type.kind !== 'scalar') return undefined;
  const read = after.type.kind === 'union' ? promotedBranch(before.type, after.type) : after.type;
  return read?.kind === 'scalar' ? { before: before.type, after: read } : undefined;
}

/** With no branch of its own type, an Avro number is read as the first that it can be promoted to. */
function promotedBranch({ name, bits }: ScalarType, { branches }: UnionType): ScalarType | undefined {
  const numbers = branches.filter((branch) => branch.kind === 'scalar').filter((branch) => branch.bits !== undefined);
  if (bits === undefined || numbers.some((branch) => branch.name === name)) return undefined;
  return numbers.find((branch) => branch.family === 'float' || branch.bits === 64);
}

/** Where fields go by number, the bytes carry no type, so a reader takes them for its own. */
function isNumbered({ aligned }: ValueEdit): boolean {
  return aligned?.matchedBy === 'number';
}

function concern(
  edit: ValueEdit,
  effect: string,
  words = { before: typeWord(edit.before), after: typeWord(edit.after) },
): Concern {
  return {
    title: `${words.before} → ${words.after}`,
    essence: [words.before, words.after],
    evidence: words,
    effect,
    question: `Does every value of ${edit.label}, old or new, mean the same to a reader of either type?`,
    alternative: NEW_FIELD,
  };
}
