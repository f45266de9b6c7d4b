import { ownMember } from '@/lib/domain/formats/json-text';
import { matchesRegex } from '../patterns';
import type { Subschema } from '../subschema';
import { ownClausesOf } from './clauses';

/**
 * The schemas that one schema object gives a property: those that surely apply, and those that hang on a pattern which
 * can't be tried.
 */
export function propertySchemas(schema: Subschema, name: string): { sure: Subschema[]; unsure: Subschema[] } {
  const { properties, patternProperties, additionalProperties } = schema.keywords;
  const own = schema.child(properties && ownMember(properties, name));
  const [sure, unsure]: [Subschema[], Subschema[]] = [own ? [own] : [], []];
  for (const [pattern, raw] of Object.entries(patternProperties ?? {})) {
    const matches = matchesRegex(pattern, name);
    if (matches !== false) (matches ? sure : unsure).push(schema.child(raw));
  }
  if (sure.length === 0 && additionalProperties !== undefined) {
    (unsure.length === 0 ? sure : unsure).push(schema.child(additionalProperties));
  }
  return { sure, unsure };
}

export function itemSchema(schema: Subschema, index: number): Subschema | undefined {
  const { prefix, rest } = schema.tuple;
  return prefix[index] ?? rest;
}

export function patternsOf({ keywords }: Subschema): string[] {
  return Object.keys(keywords.patternProperties ?? {});
}

/** What `unevaluatedProperties` and `unevaluatedItems` leave to the keywords around them. */
export class Evaluated {
  readonly parts: Subschema[];
  readonly allProperties: boolean;
  /** How many of an array's first items. */
  readonly items: number;

  /** `outcome` says whether the value is known to pass or to fail a schema, or that either is to be assumed. */
  constructor(source: Subschema, outcome: { passes(schema: Subschema): boolean; fails(schema: Subschema): boolean }) {
    const parts = new Set([source]);
    for (const part of parts) {
      const applied = ownClausesOf(part).flatMap((clause) => {
        if ('branches' in clause) return clause.branches.filter((branch) => outcome.passes(branch));
        if (clause.kind !== 'condition') return [];
        const { test, then, otherwise } = clause;
        return [...(outcome.passes(test) ? [test, then] : []), ...(outcome.fails(test) ? [otherwise] : [])];
      });
      for (const each of [...part.included, ...applied]) parts.add(each);
    }
    this.parts = [...parts];
    const inner = this.parts.slice(1).map(({ keywords }) => keywords);
    this.allProperties =
      this.parts.some(({ keywords }) => keywords.additionalProperties !== undefined) ||
      inner.some(({ unevaluatedProperties }) => unevaluatedProperties !== undefined);
    const counted = this.parts.reduce(
      (most, { tuple }) => Math.max(most, tuple.rest ? Infinity : tuple.prefix.length),
      0,
    );
    this.items = inner.some(({ unevaluatedItems }) => unevaluatedItems !== undefined) ? Infinity : counted;
  }

  /** Undefined where it hangs on a pattern that can't be tried. */
  hasProperty(name: string): boolean | undefined {
    if (this.allProperties) return true;
    const found = this.parts.map((part) => propertySchemas(part, name));
    if (found.some(({ sure }) => sure.length > 0)) return true;
    return found.some(({ unsure }) => unsure.length > 0) ? undefined : false;
  }
}
