import { isExactObject, ownMember, type ExactJson, type ExactObject } from '@/lib/domain/formats/json-text';
import { isNumber, keyOfValue, toFixed } from '../json-value';
import { matchesRegex } from '../patterns';
import type { Subschema } from '../subschema';
import { branchesFor } from './branches-for';
import { clausesOf, type Choice, type Clause, type Shape } from './clauses';
import { Evaluated, itemSchema, propertySchemas } from './members';
import { isInRange, rangeOf } from './number-range';
import { enforcedFormatOf, hasFormat } from './string-formats';
import { typeBitOf } from './type-set';

/** Undefined where it can't be found out. */
type Answer = boolean | undefined;

const MAX_NESTING = 450;

/**
 * Tries single values: an enum's, or a sample. It is here, beside ajv, because it keeps every digit, never hangs on a
 * pattern, and lets a check run with no code compiled.
 */
export class Validator {
  private readonly answers = new Map<ExactJson, Map<Clause, Answer>>();
  private nesting = 0;

  accepts(schema: Subschema, value: ExactJson): Answer {
    return this.meetsAll(clausesOf(schema), value);
  }

  meetsAll(clauses: readonly Clause[], value: ExactJson): Answer {
    return all(clauses, (clause) => this.meets(clause, value));
  }

  meets(clause: Clause, value: ExactJson): Answer {
    const known = this.answers.get(value) ?? new Map<Clause, Answer>();
    if (known.has(clause)) return known.get(clause);
    if (this.nesting >= MAX_NESTING) return undefined;
    // A schema that leads back to itself, with no step into the value, gives no answer.
    this.answers.set(value, known.set(clause, undefined));
    this.nesting++;
    const answer = this.check(clause, value);
    this.nesting--;
    known.set(clause, answer);
    return answer;
  }

  private check(clause: Clause, value: ExactJson): Answer {
    switch (clause.kind) {
      case 'shape':
        return this.meetsShape(clause, value);
      case 'anyOf':
        return not(all(this.candidates(clause, value), (branch) => not(this.accepts(branch, value))));
      case 'oneOf':
        return countIsWithin(
          this.candidates(clause, value).map((branch) => this.accepts(branch, value)),
          1,
          1,
        );
      case 'rivals':
        return all(this.candidates(clause.choice, value, clause.chosen), (branch) => not(this.accepts(branch, value)));
      case 'not':
        return not(this.accepts(clause.excluded, value));
      case 'condition': {
        const passes = this.accepts(clause.test, value);
        return passes === undefined ? undefined : this.accepts(passes ? clause.then : clause.otherwise, value);
      }
      case 'unevaluated':
        return this.meetsUnevaluated(clause.source, value);
    }
  }

  private candidates(choice: Choice, value: ExactJson, except?: number): Subschema[] {
    const places = branchesFor(choice, (tag) => {
      const tagged = tag === undefined ? value : isExactObject(value) ? ownMember(value, tag) : undefined;
      return tagged === undefined ? undefined : [keyOfValue(tagged)];
    });
    return places.flatMap((place) => (place === except ? [] : (choice.branches[place] ?? [])));
  }

  private meetsShape({ source, types, values }: Shape, value: ExactJson): Answer {
    if (!(types & typeBitOf(value)) || values?.has(keyOfValue(value)) === false) return false;
    if (isNumber(value)) return isInRange(toFixed(value), rangeOf(source));
    if (Array.isArray(value)) return this.meetsArray(source, value);
    if (isExactObject(value)) return this.meetsObject(source, value);
    if (typeof value !== 'string') return true;
    const { minLength, maxLength, pattern } = source.keywords;
    const format = enforcedFormatOf(source);
    if (!isWithin(Array.from(value).length, minLength, maxLength)) return false;
    return all([
      pattern === undefined || matchesRegex(pattern, value),
      format === undefined || hasFormat(format, value),
    ]);
  }

  private meetsArray(source: Subschema, items: ExactJson[]): Answer {
    const { minItems, maxItems, uniqueItems, contains, minContains = 1, maxContains } = source.keywords;
    if (!isWithin(items.length, minItems, maxItems)) return false;
    if (uniqueItems && new Set(items.map(keyOfValue)).size < items.length) return false;
    const matches =
      contains === undefined ? undefined : items.map((item) => this.accepts(source.child(contains), item));
    return all([
      !matches || countIsWithin(matches, minContains, maxContains),
      all([...items.entries()], ([index, item]) => this.accepts(itemSchema(source, index) ?? source.child(true), item)),
    ]);
  }

  private meetsObject(source: Subschema, object: ExactObject): Answer {
    const { required = [], minProperties, maxProperties, propertyNames = true } = source.keywords;
    const members = Object.entries(object);
    if (!isWithin(members.length, minProperties, maxProperties)) return false;
    if (!required.every((name) => Object.hasOwn(object, name))) return false;
    return all(members, ([name, member = null]) => {
      const { sure, unsure } = propertySchemas(source, name);
      const answers = [this.accepts(source.child(propertyNames), name)];
      for (const schema of sure) answers.push(this.accepts(schema, member));
      for (const schema of unsure) answers.push(this.accepts(schema, member) || undefined);
      return all(answers);
    });
  }

  private meetsUnevaluated(source: Subschema, value: ExactJson): Answer {
    let isSure = true;
    const is = (wanted: boolean, schema: Subschema, tried = value): boolean => {
      const answer = this.accepts(schema, tried);
      isSure &&= answer !== undefined;
      return answer === wanted;
    };
    const evaluated = new Evaluated(source, {
      passes: (schema) => is(true, schema),
      fails: (schema) => is(false, schema),
    });
    const { unevaluatedProperties = true, unevaluatedItems = true } = source.keywords;
    let answer: Answer = true;
    if (Array.isArray(value)) {
      const contained = evaluated.parts.flatMap(
        (part) => (part.file.draft > 2019 && part.child(part.keywords.contains)) || [],
      );
      const left = value.slice(evaluated.items).filter((item) => !contained.some((schema) => is(true, schema, item)));
      answer = all(left, (item) => this.accepts(source.child(unevaluatedItems), item));
    } else if (isExactObject(value)) {
      answer = all(Object.entries(value), ([name, member = null]) => {
        const isEvaluated = evaluated.hasProperty(name);
        isSure &&= isEvaluated !== undefined;
        return isEvaluated || this.accepts(source.child(unevaluatedProperties), member);
      });
    }
    return answer || (isSure ? answer : undefined);
  }
}

function all<Item>(items: readonly Item[], test: (item: Item) => Answer = (item) => item as Answer): Answer {
  let answer: Answer = true;
  for (const item of items) {
    const one = test(item);
    if (one === false) return false;
    answer &&= one;
  }
  return answer;
}

function not(answer: Answer): Answer {
  return answer === undefined ? undefined : !answer;
}

function isWithin(count: number, min = 0, max = Infinity): boolean {
  return min <= count && count <= max;
}

function countIsWithin(answers: readonly Answer[], min: number, max = Infinity): Answer {
  const fewest = answers.filter((answer) => answer === true).length;
  const most = answers.filter((answer) => answer !== false).length;
  return fewest > max || most < min ? false : (fewest >= min && most <= max) || undefined;
}
