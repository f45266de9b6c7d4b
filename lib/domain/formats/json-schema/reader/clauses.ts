import type { ExactJson } from '@/lib/domain/formats/json-text';
import { remembered } from '@/lib/domain/remembered';
import { keyOfValue } from '../json-value';
import { KEYWORDS, type RawSchema } from '../keywords';
import { nextId, withIncluded, type Subschema } from '../subschema';
import { typesNamed, type TypeSet } from './type-set';

/** A schema is a list of clauses, of which a value must meet every one. */
export type Clause = Shape | Choice | Exclusion | Condition | Unevaluated;

interface ClauseBase {
  readonly id: number;
  readonly source: Subschema;
}

/** The keywords of one schema object that look at the value itself, or at its members. */
export interface Shape extends ClauseBase {
  readonly kind: 'shape';
  readonly types: TypeSet;
  /** What `enum` and `const` allow, by key. */
  readonly values: ReadonlyMap<string, ExactJson> | undefined;
}

export interface Choice extends ClauseBase {
  readonly kind: 'anyOf' | 'oneOf';
  readonly branches: readonly Subschema[];
}

type Exclusion = ClauseBase &
  (
    | { readonly kind: 'not'; readonly excluded: Subschema }
    /** The branches of a `oneOf` other than the chosen one. */
    | { readonly kind: 'rivals'; readonly choice: Choice; readonly chosen: number }
  );

/** An `if`, or what depends on a property's being there. */
export interface Condition extends ClauseBase {
  readonly kind: 'condition';
  readonly test: Subschema;
  readonly then: Subschema;
  readonly otherwise: Subschema;
  /** The property, for a dependency. */
  readonly dependsOn?: string;
}

interface Unevaluated extends ClauseBase {
  readonly kind: 'unevaluated';
}

const NOT_OF_SHAPE = /^(?:dependen|unevaluated)/;

export function isOfShape(keyword: string): boolean {
  const isPlain = keyword === 'type' || keyword === 'enum' || keyword === 'const';
  return isPlain || (KEYWORDS.get(keyword)?.family !== undefined && !NOT_OF_SHAPE.test(keyword));
}

/** Those of what it includes are among them, so a bare `$ref` has just its target's. */
export const clausesOf: (schema: Subschema) => readonly Clause[] = remembered((schema) =>
  withIncluded([schema]).flatMap(ownClausesOf),
);

/** The clause that a value doesn't match this schema. */
export const negationOf: (schema: Subschema) => Exclusion = remembered((excluded) => ({
  kind: 'not',
  id: nextId(),
  source: excluded,
  excluded,
}));

export const ownClausesOf: (schema: Subschema) => readonly Clause[] = remembered((source) => {
  const { keywords } = source;
  const clauses: Clause[] = [];
  if (source.raw === false || Object.keys(keywords).some(isOfShape)) {
    const values = source.values?.map((value) => [keyOfValue(value), value] as const);
    const types = typesNamed(source.raw === false ? [] : keywords.type);
    clauses.push({ kind: 'shape', id: nextId(), source, types, values: values && new Map(values) });
  }
  for (const kind of ['anyOf', 'oneOf'] as const) {
    if (keywords[kind]) clauses.push({ kind, id: nextId(), source, branches: source.children(keywords[kind]) });
  }
  if (keywords.not !== undefined) clauses.push(negationOf(source.child(keywords.not)));

  function condition(test: RawSchema, then: RawSchema = true, otherwise: RawSchema = true): Condition {
    const schemas = { test: source.child(test), then: source.child(then), otherwise: source.child(otherwise) };
    return { kind: 'condition', id: nextId(), source, ...schemas };
  }
  if (keywords.if !== undefined) clauses.push(condition(keywords.if, keywords.then, keywords.else));
  for (const dependents of [keywords.dependencies, keywords.dependentRequired, keywords.dependentSchemas]) {
    for (const [name, needs] of Object.entries<RawSchema | string[]>(dependents ?? {})) {
      const then = Array.isArray(needs) ? { required: needs } : needs;
      clauses.push({ ...condition({ type: 'object', required: [name] }, then), dependsOn: name });
    }
  }
  if (hasUnevaluated(source)) {
    clauses.push({ kind: 'unevaluated', id: nextId(), source });
  }
  return clauses;
});

/** The schemas that a clause may apply to the value itself. */
export function schemasOf(clause: Clause): readonly Subschema[] {
  if (clause.kind === 'condition') return [clause.test, clause.then, clause.otherwise];
  if (clause.kind === 'not') return [clause.excluded];
  return 'branches' in clause ? clause.branches : [];
}

export function isTrivial(schema: Subschema): boolean {
  return clausesOf(schema).length === 0;
}

export function hasUnevaluated({ keywords }: Subschema): boolean {
  return (keywords.unevaluatedProperties ?? keywords.unevaluatedItems) !== undefined;
}
