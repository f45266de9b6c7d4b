import { seededRandom } from '@/lib/domain/formats/seeded-random';

type Json = Record<string, unknown>;
type Both<T = unknown> = [writer: T, reader: T];

const NAMES = ['id', 'kind', 'total', 'x_note', 'constructor'] as const;
const TYPES = ['string', 'integer', 'number', 'boolean', 'null'] as const;
const VALUES = ['a', 'b', 'ABC', 0, 1, 2.5, true, null] as const;
const PATTERNS = ['^[a-z]+$', '^[a-c]{1,3}$', '^\\d{2}$', 'a', '^x_', '^.{2,}$'] as const;

/**
 * A made-up JSON Schema in 2020-12, and a reader that is a few edits away from it. `unevaluated` allows the keywords
 * that ajv gets wrong, so that it can't be the judge.
 */
export function jsonSchemaPair(seed: number, { unevaluated = false } = {}): { reader: Json; writer: Json } {
  const { below, pick } = seededRandom(seed);
  const rarity = pick([8, 20, 50]);
  const edit = () => below(rarity) === 0;
  const same = <T>(value: T): Both<T> => [value, value];
  const plain = <T>(make: () => T): Both<T> => {
    const value = make();
    return [value, edit() ? make() : value];
  };
  const some = <T>(items: readonly T[]) => items.filter(() => below(3) === 0);

  /** Each keyword is there once in so many times, and an edit may drop it from either side. */
  function keywords(makers: Record<string, [oneIn: number, make: () => Both]>): Both<Json> {
    const pair: Both<Json> = [{}, {}];
    for (const [key, [oneIn, make]] of Object.entries(makers)) {
      if (below(oneIn) !== 0) continue;
      const values = make();
      const without = edit() ? below(2) : -1;
      for (const side of [0, 1]) if (side !== without) pair[side]![key] = values[side];
    }
    return pair;
  }
  const list = (length: number, make: () => Both): Both => {
    const sides = keywords(Object.fromEntries(Array.from({ length }, (_, index) => [index, [1, make]])));
    return sides.map((side) => (Object.keys(side).length > 0 ? Object.values(side) : [true])) as Both;
  };
  const count = () => plain(() => below(4));
  const bound = () => plain(() => pick([-1, 0, 0.5, 1, 2, 5, 10]));
  const typed = (type: string) => () => plain(() => pick<unknown>([type, type, type, [type, 'null']]));

  function scalar(): Both {
    const kind = below(5);
    if (kind === 0) return keywords({ type: [1, () => plain(() => pick(TYPES))] });
    if (kind === 1)
      return plain(() =>
        below(2) ? { const: pick(VALUES) } : { enum: [...new Set([pick(VALUES), ...some(VALUES)])] },
      );
    if (kind === 2) {
      return keywords({
        type: [1, typed('string')],
        minLength: [3, count],
        maxLength: [3, count],
        pattern: [3, () => plain(() => pick(PATTERNS))],
      });
    }
    return keywords({
      type: [1, () => plain(() => pick(['integer', 'number']))],
      minimum: [3, bound],
      exclusiveMinimum: [6, bound],
      maximum: [3, bound],
      exclusiveMaximum: [6, bound],
      multipleOf: [4, () => plain(() => pick([0.25, 0.5, 1, 2, 6]))],
    });
  }

  function object(depth: number): Both<Json> {
    const member = () => (below(12) === 0 ? same({ $ref: pick(['#', '#/$defs/Shared']) }) : schema(depth + 1));
    const extra = () => (below(3) ? plain(() => below(4) === 0) : scalar());
    const part = (): Both =>
      depth < 2 && below(2)
        ? object(depth + 1)
        : keywords({
            properties: [1, () => keywords({ [pick(NAMES)]: [1, scalar] })],
            required: [2, () => plain(() => some(NAMES))],
          });
    const pair = keywords({
      type: [1, typed('object')],
      properties: [1, () => keywords(Object.fromEntries(NAMES.map((name) => [name, [2, member]])))],
      additionalProperties: [4, extra],
      patternProperties: [7, () => keywords({ [pick(PATTERNS)]: [1, scalar], '^x': [3, scalar] })],
      propertyNames: [
        20,
        () =>
          keywords({
            maxLength: [2, () => plain(() => 3 + below(9))],
            pattern: [2, () => plain(() => pick(PATTERNS))],
          }),
      ],
      minProperties: [15, count],
      maxProperties: [15, count],
      dependentRequired: [10, () => keywords({ [pick(NAMES)]: [1, () => plain(() => some(NAMES))] })],
      dependentSchemas: [15, () => keywords({ [pick(NAMES)]: [1, part] })],
      [pick(['allOf', 'anyOf', 'oneOf'])]: [5, () => list(2, part)],
      ...(below(6) === 0 && { if: [1, part], then: [1, part], else: [2, part] }),
      ...(unevaluated && { unevaluatedProperties: [3, extra] }),
    });
    const [writer, reader] = pair.map(({ properties }) => Object.keys(properties ?? {})) as Both<string[]>;
    pair[0].required = some(writer);
    pair[1].required = edit() ? some(reader) : pair[0].required;
    return pair;
  }

  function array(depth: number): Both {
    const item = () => schema(depth + 1);
    const hasTuple = below(3) === 0;
    return keywords({
      type: [1, typed('array')],
      ...(hasTuple && { prefixItems: [1, () => list(2, item)] }),
      items: [hasTuple ? 2 : 1, () => (below(6) ? item() : same(false))],
      minItems: [4, count],
      maxItems: [4, count],
      uniqueItems: [6, () => same(true)],
      ...((unevaluated || !hasTuple) && { contains: [5, scalar], minContains: [4, count], maxContains: [4, count] }),
      ...(unevaluated && { unevaluatedItems: [3, scalar] }),
    });
  }

  function schema(depth: number): Both {
    const kind = depth > 2 ? 9 : below(10);
    if (below(rarity * 3) === 0) return [scalar()[0], scalar()[1]];
    if (kind < 2) return object(depth);
    if (kind === 2) return array(depth);
    if (kind === 3) return below(3) ? array(depth) : keywords({ not: [1, () => schema(depth + 1)] });
    if (kind > 5) return scalar();
    const [writer, reader] = plain(() => pick(['anyOf', 'anyOf', 'oneOf', 'oneOf', 'allOf']));
    const branches = list(2 + below(2), () => schema(depth + 1));
    return [{ [writer]: branches[0] }, { [reader]: branches[1] }];
  }

  const [root, shared] = [object(0), schema(1)];
  const whole = (side: number) => ({
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    ...root[side],
    $defs: { Shared: shared[side] },
  });
  return { writer: whole(0), reader: whole(1) };
}
