import type { ExactJson } from '@/lib/domain/formats/json-text';
import type { Fixed } from '../json-value';
import type { Strings } from '../patterns';
import type { Subschema } from '../subschema';
import type { ReaderRule } from './reader-rules';
import type { Written } from './written';

/** What stands between some values and one clause of a reader's. */
export type Doubt = Fault | Demand;

/** Something that the reader may refuse. */
export interface Fault {
  rule: ReaderRule;
  /** A clause about the value, which is given in words. */
  describe(value: string): string;
  /** The property that it is about, where that is not the value itself. */
  property?: string;
  missingField?: true | undefined;
  /** Where to look for a value that shows it. */
  aim(): Aim;
}

export interface Aim {
  written: Written;
  value?: ExactJson;
  /** A number that the reader refuses, such as one just outside a bound. */
  near?: Fixed;
  /** A pattern that a string is not to match. */
  without?: string;
  /** An array is to hold one item twice. */
  repeats?: boolean;
}

/** Some values that must pass one of the reader's schemas. */
export interface Demand {
  written: Written;
  schema: Subschema;
  /** Where they lie. Left out if they are the values themselves, or some of them. */
  step?: Step;
  /** Whether there are such values, where that is dear to find out. */
  applies?(): boolean;
  /** When the reader applies the schema, as words to add to a fault. */
  when?: string;
}

export type Step =
  | { kind: 'property'; name: string }
  | { kind: 'unnamed'; names: Strings; taken: ReadonlySet<string> }
  | { kind: 'name' }
  | { kind: 'item'; index: number };

/** What the rules may ask about other values. Each answer is true only where it is proven. */
export interface Prover {
  fits(written: Written, schema: Subschema): boolean;
  isDisjoint(written: Written, schema: Subschema): boolean;
}
