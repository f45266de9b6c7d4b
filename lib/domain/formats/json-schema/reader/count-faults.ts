import type { Subschema } from '../subschema';
import type { Fault } from './doubt';
import { ARRAY, OBJECT, STRING } from './type-set';
import type { Counted, Written } from './written';

const COUNTS = {
  Length: { type: STRING, one: 'character', many: 'characters' },
  Items: { type: ARRAY, one: 'item', many: 'items' },
  Properties: { type: OBJECT, one: 'property', many: 'properties' },
};

/** Compares how many characters, items or properties the writer may write with what the reader allows. */
export function* countFaults(
  counted: Counted,
  had: { min: number; max: number },
  written: Written,
  schema: Subschema,
): Generator<Fault, void, void> {
  const { type, one, many } = COUNTS[counted];
  const { [`min${counted}` as const]: min = 0, [`max${counted}` as const]: max = Infinity } = schema.keywords;
  const fault = (bound: string, limit: number, than: string, outside: Record<string, number>): Fault => ({
    rule: 'json-schema/limit-tightened',
    describe: (value) =>
      `the reader needs ${bound} ${limit} ${limit === 1 ? one : many} in ${value}, and the writer may write ${than}`,
    aim: () => ({ written: written.ofType(type).assuming(schema.sibling(outside)) }),
  });
  if (had.min < min) yield fault('at least', min, 'fewer', { [`max${counted}`]: min - 1 });
  if (had.max > max) yield fault('at most', max, 'more', { [`min${counted}`]: max + 1 });
}
