import { findString, type Strings } from '../patterns';
import { nodeOf } from '../registry/node-of';
import type { Subschema } from '../subschema';
import { isTrivial } from './clauses';
import { countFaults } from './count-faults';
import type { Demand, Doubt, Fault, Prover } from './doubt';
import { Evaluated, itemSchema, patternsOf, propertySchemas } from './members';
import { ARRAY, OBJECT } from './type-set';
import type { Written } from './written';
import { membersOf, type Unnamed } from './written-members';

// The writer is taken to write no property that it doesn't declare. That excuses what the registry refuses over such
// extras. It doesn't excuse a rule about them that the registry overlooks, since nothing else would warn of that.

export function* objectDoubts(written: Written, schema: Subschema): Generator<Doubt, void, void> {
  const members = membersOf(written);
  const {
    properties = {},
    required = [],
    patternProperties = {},
    additionalProperties,
    propertyNames,
  } = schema.keywords;
  for (const name of required) {
    if (members.required.has(name)) continue;
    const isDeclared = members.names.has(name) && members.property(name)?.types;
    yield {
      rule: 'json-schema/required-property-missing',
      property: name,
      missingField: isDeclared ? undefined : true,
      describe: (value) =>
        `the reader requires ${value}, and the writer ${isDeclared ? 'may leave it out' : "doesn't declare it"}`,
      aim: () => ({ written: written.ofType(OBJECT).assuming(schema.sibling({ properties: { [name]: false } })) }),
    };
  }

  const names = new Set([...members.names, ...Object.keys(properties)]);
  let writable = 0;
  for (const name of names) {
    const values = members.property(name);
    if (!values?.types) continue;
    writable++;
    const { sure, unsure } = propertySchemas(schema, name);
    for (const each of [...sure, ...unsure]) yield { written: values, schema: each, step: { kind: 'property', name } };
    if (propertyNames === undefined) continue;
    const asName = members.propertyNames.assuming(schema.sibling({ enum: [name] }));
    yield { written: asName, schema: schema.child(propertyNames), step: { kind: 'name' } };
  }

  const { unnamed } = members;
  for (const group of unnamed) {
    for (const [pattern, raw] of Object.entries(patternProperties)) {
      yield unnamedDemand(group, schema.child(raw), names, { patterns: [pattern] });
    }
    if (additionalProperties !== undefined && group.isDeclared) {
      yield unnamedDemand(group, schema.child(additionalProperties), names, {
        patterns: [],
        without: patternsOf(schema),
      });
    }
    if (propertyNames !== undefined) {
      const asNames = group.names.patterns.reduce(
        (all, pattern) => all.assuming(schema.sibling({ pattern })),
        members.propertyNames,
      );
      yield { written: asNames, schema: schema.child(propertyNames), step: { kind: 'name' } };
    }
  }

  const { min, max } = written.count('Properties');
  const most = unnamed.some(({ isDeclared }) => isDeclared) ? max : Math.min(max, writable);
  yield* countFaults('Properties', { min: Math.max(min, members.required.size), max: most }, written, schema);
}

function unnamedDemand(group: Unnamed, schema: Subschema, taken: ReadonlySet<string>, narrower: Strings): Demand {
  const patterns = [...new Set([...group.names.patterns, ...narrower.patterns])];
  const without = [...(group.names.without ?? []), ...(narrower.without ?? [])];
  const names = { patterns, without };
  const applies = () =>
    !patterns.some((pattern) => without.includes(pattern)) &&
    (patterns.length + without.length < 2 || findString(names) !== null);
  return { written: group.values, schema, step: { kind: 'unnamed', names, taken }, applies };
}

export function* arrayDoubts(written: Written, schema: Subschema, prover: Prover): Generator<Doubt, void, void> {
  const members = membersOf(written);
  const { maxItems } = members;
  const containing = containsOf(written.shapes.map(({ source }) => source));
  const min = containing.reduce((most, each) => Math.max(most, each.min), written.count('Items').min);
  yield* countFaults('Items', { min, max: maxItems }, written, schema);

  const arrays = () => written.ofType(ARRAY);
  if (schema.keywords.uniqueItems && maxItems > 1 && !written.all('uniqueItems').includes(true)) {
    yield {
      rule: 'json-schema/limit-tightened',
      describe: (value) => `the reader needs the items of ${value} to differ, and the writer may repeat one`,
      aim: () => ({ written: arrays().assuming(schema.sibling({ minItems: 2 })), repeats: true }),
    };
  }
  const items = itemsOf(written, schema.tuple.prefix.length);
  for (const [index, item] of items.entries()) {
    const each = itemSchema(schema, index);
    if (each) yield { written: item, schema: each, step: { kind: 'item', index } };
  }

  for (const wanted of containsOf([schema])) {
    const fault = (needs: string, narrowed: () => Written): Fault => ({
      rule: 'json-schema/limit-tightened',
      describe: (value) =>
        `the reader needs ${needs} of the items of ${value} to match its "contains", and the writer's may not`,
      aim: () => ({ written: narrowed() }),
    });
    const implies = (a: Subschema, b: Subschema) => items.every((item) => prover.fits(item.assuming(a), b));
    // The last of the items stands for all that follow.
    const counts = items.map((item, index) =>
      prover.fits(item, wanted.schema)
        ? Math.max(0, index < items.length - 1 ? Math.min(1, min - index) : min - index)
        : 0,
    );
    const hasEnough =
      counts.reduce((a, b) => a + b, 0) >= wanted.min ||
      containing.some((each) => each.min >= wanted.min && implies(each.schema, wanted.schema));
    if (!hasEnough) yield fault(`at least ${wanted.min}`, arrays);
    if (
      maxItems > wanted.max &&
      !containing.some((each) => each.max <= wanted.max && implies(wanted.schema, each.schema))
    ) {
      const tooMany = { contains: wanted.schema.raw, minContains: wanted.max + 1 };
      yield fault(`at most ${wanted.max}`, () => arrays().assuming(schema.sibling(tooMany)));
    }
  }
}

export function containsOf(schemas: readonly Subschema[]): { schema: Subschema; min: number; max: number }[] {
  return schemas.flatMap((each) => {
    const { contains, minContains: min = 1, maxContains: max = Infinity } = each.keywords;
    return contains === undefined ? [] : { schema: each.child(contains), min, max };
  });
}

/** The values at each position, up to the one from which both sides treat all alike. */
function itemsOf(written: Written, readerTupleLength: number): Written[] {
  const members = membersOf(written);
  const length = Math.min(members.maxItems, Math.max(members.tupleLength, readerTupleLength) + 1);
  return Array.from({ length }, (_, index) => members.item(index));
}

export function* unevaluatedDoubts(written: Written, schema: Subschema, prover: Prover): Generator<Doubt, void, void> {
  const members = membersOf(written);
  const evaluated = new Evaluated(schema, {
    passes: (each) => prover.fits(written, each),
    fails: (each) => prover.isDisjoint(written, each),
  });
  const forItems = schema.child(schema.keywords.unevaluatedItems ?? true);
  if (written.types & ARRAY && evaluated.items < Infinity) {
    const contained = schema.file.draft > 2019 ? containsOf(evaluated.parts) : [];
    for (const [index, item] of itemsOf(written, evaluated.items).entries()) {
      const left = contained.reduce((rest, each) => rest.excluding(each.schema), item);
      if (index >= evaluated.items) yield { written: left, schema: forItems, step: { kind: 'item', index } };
    }
  }

  const forProperties = schema.child(schema.keywords.unevaluatedProperties ?? true);
  if (!(written.types & OBJECT) || evaluated.allProperties || isTrivial(forProperties)) return;
  for (const name of members.names) {
    const values = evaluated.hasProperty(name) ? undefined : members.property(name);
    if (values) yield { written: values, schema: forProperties, step: { kind: 'property', name } };
  }
  const node = nodeOf(schema);
  const isOverlooked = node.kind === 'object' && node.keywords.unevaluatedProperties === undefined;
  const taken = new Set([
    ...members.names,
    ...evaluated.parts.flatMap(({ keywords }) => Object.keys(keywords.properties ?? {})),
  ]);
  for (const group of members.unnamed.filter(({ isDeclared }) => isDeclared || isOverlooked)) {
    yield unnamedDemand(group, forProperties, taken, { patterns: [], without: evaluated.parts.flatMap(patternsOf) });
  }
}
