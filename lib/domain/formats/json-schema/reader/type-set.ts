import type { ExactJson } from '@/lib/domain/formats/json-text';
import { typeOfValue } from '../json-value';
import type { Keywords, TypeName } from '../keywords';

/** A bit for each type. Whole numbers and the others have one each. */
export type TypeSet = number;

export const [NULL, BOOLEAN, STRING, INTEGER, FRACTION, ARRAY, OBJECT] = [1, 2, 4, 8, 16, 32, 64];
export const NUMBER: TypeSet = INTEGER | FRACTION;
export const ALL_TYPES: TypeSet = 127;

const BY_NAME: Record<TypeName, TypeSet> = {
  null: NULL,
  boolean: BOOLEAN,
  string: STRING,
  integer: INTEGER,
  number: NUMBER,
  array: ARRAY,
  object: OBJECT,
};

const WORDS: [TypeSet, string][] = [
  [STRING, 'a string'],
  [NUMBER, 'a number'],
  [INTEGER, 'an integer'],
  [FRACTION, 'a fraction'],
  [BOOLEAN, 'a boolean'],
  [ARRAY, 'an array'],
  [OBJECT, 'an object'],
  [NULL, 'null'],
];

export function typesNamed(type: Keywords['type']): TypeSet {
  return type === undefined ? ALL_TYPES : [type].flat().reduce((types, name) => types | BY_NAME[name], 0);
}

export function typeBitOf(value: ExactJson): TypeSet {
  const name = typeOfValue(value);
  return name === 'number' ? FRACTION : BY_NAME[name];
}

export function eachType(types: TypeSet): TypeSet[] {
  return [STRING, INTEGER, FRACTION, BOOLEAN, OBJECT, ARRAY, NULL].filter((type) => types & type);
}

export function typesInWords(types: TypeSet): string {
  let left = types;
  const present = WORDS.filter(([bits]) => (left & bits) === bits && (left &= ~bits) >= 0);
  return present.map(([, words]) => words).join(' or ');
}
