import { fromFixed, type Fixed } from '../json-value';
import { findString, type Strings } from '../patterns';
import type { Subschema } from '../subschema';
import { arrayDoubts, objectDoubts } from './container-doubts';
import type { Shape } from './clauses';
import { countFaults } from './count-faults';
import type { Doubt, Fault, Prover } from './doubt';
import { rangeOf } from './number-range';
import { enforcedFormatOf, isWithinFormat } from './string-formats';
import { ARRAY, NUMBER, OBJECT, STRING, typesInWords } from './type-set';
import type { Written } from './written';

/** For values that are too many to try one by one. */
export function* shapeDoubts(written: Written, shape: Shape, prover: Prover): Generator<Doubt, void, void> {
  const { source, types, values } = shape;
  const refused = written.types & ~types;
  if (types === 0) {
    yield {
      rule: 'json-schema/member-refused',
      describe: (value) => `the reader doesn't allow ${value}, which the writer may write`,
      aim: () => ({ written }),
    };
  } else if (refused) {
    yield {
      rule: 'json-schema/type-mismatch',
      describe: (value) =>
        `the reader needs ${value} to be ${typesInWords(types)}, and the writer may write ${typesInWords(refused)}`,
      aim: () => ({ written: written.ofType(refused) }),
    };
  }
  const shared = written.types & types;
  if (values && shared) {
    const describe = (value: string) =>
      `the reader allows only listed values for ${value}, and the writer may write others`;
    return yield { rule: 'json-schema/value-refused', describe, aim: () => ({ written: written.ofType(shared) }) };
  }
  if (shared & STRING) yield* stringFaults(written, source);
  if (shared & NUMBER) yield* numberFaults(written.ofType(shared & NUMBER), source);
  if (shared & ARRAY) yield* arrayDoubts(written, source, prover);
  if (shared & OBJECT) yield* objectDoubts(written, source);
}

function* stringFaults(written: Written, schema: Subschema): Generator<Fault, void, void> {
  const { pattern, minLength = 0, maxLength = Infinity } = schema.keywords;
  const patterns = written.all('pattern');
  const count = written.count('Length');
  // A pattern can bound the length as well as a keyword can.
  const hasNone = (narrower: Partial<Strings>) => findString({ patterns, ...count, ...narrower }) === null;
  if (patterns.length > 0 && count.min < minLength && hasNone({ max: minLength - 1 })) count.min = minLength;
  if (patterns.length > 0 && count.max > maxLength && hasNone({ min: maxLength + 1 })) count.max = maxLength;
  yield* countFaults('Length', count, written, schema);

  const strings = () => written.ofType(STRING);
  if (pattern !== undefined && !patterns.includes(pattern) && !hasNone({ without: [pattern] })) {
    const describe = (value: string) => `the reader needs ${value} to match ${pattern}, and the writer's may not`;
    yield { rule: 'json-schema/text-narrowed', describe, aim: () => ({ written: strings(), without: pattern }) };
  }
  const format = enforcedFormatOf(schema);
  if (format !== undefined && !written.all('format').some((each) => isWithinFormat(each, format))) {
    const describe = (value: string) =>
      `the reader needs ${value} in the format ${format}, and the writer's may not be`;
    yield { rule: 'json-schema/text-narrowed', describe, aim: () => ({ written: strings() }) };
  }
}

function* numberFaults(written: Written, schema: Subschema): Generator<Fault, void, void> {
  const [had, { min, max, step }] = [written.range, rangeOf(schema)];
  const fault = (needs: string, near?: Fixed): Fault => ({
    rule: 'json-schema/limit-tightened',
    describe: (value) => `the reader needs ${value} to be ${needs}, and the writer's may not be`,
    aim: () => ({ written, near }),
  });
  // An exclusive bound lies one last place inside the number that was written.
  const inWords = (bound: Fixed, inward: bigint, [inclusive, exclusive]: string[]) =>
    bound % 10n === 0n
      ? `${inclusive} ${fromFixed(bound).toString()}`
      : `${exclusive} ${fromFixed(bound - inward).toString()}`;
  if (min !== undefined && (had.min === undefined || had.min < min)) {
    yield fault(inWords(min, 1n, ['at least', 'above']), min - 1n);
  }
  if (max !== undefined && (had.max === undefined || had.max > max)) {
    yield fault(inWords(max, -1n, ['at most', 'below']), max + 1n);
  }
  if (step && (!had.step || had.step % step !== 0n))
    yield fault(`a multiple of ${fromFixed(step).toString()}`, step / 2n);
}
