import { remembered } from '@/lib/domain/remembered';
import type { Keywords } from '../keywords';
import { nextId, type Subschema } from '../subschema';
import { clausesOf, negationOf, type Choice, type Clause, type Condition, type Shape } from './clauses';
import { intersect, isEmptyRange, rangeOf, tightened, WHOLE, type NumberRange } from './number-range';
import { ONE } from '../json-value';
import { ALL_TYPES, ARRAY, FRACTION, INTEGER, NUMBER, OBJECT, STRING, typeBitOf, type TypeSet } from './type-set';

interface Parts {
  /** The writer's clauses, which also say what it declares. */
  own: readonly Clause[];
  /** Clauses that only narrow the values down, such as a reader's `if`. */
  assumed: readonly Clause[];
  /** The writer's schemas that declare properties here, yet need not hold. */
  hints: readonly Subschema[];
  /** The choices that have been made, and the exclusions that have been used. */
  spent: readonly Clause[];
  only: TypeSet;
  isRecord: boolean;
  /** How many cases the values have been split into on the way here. */
  width: number;
}

const NOTHING: Parts = { own: [], assumed: [], hints: [], spent: [], only: ALL_TYPES, isRecord: false, width: 1 };
export type Counted = 'Length' | 'Items' | 'Properties';

const rivalsOf = remembered((choice: Choice) =>
  choice.branches.map((_, chosen): Clause => ({ kind: 'rivals', id: nextId(), source: choice.source, choice, chosen })),
);

/** The values that a writer may put in one place. What it says of them may be too wide, and is never too narrow. */
export class Written {
  readonly key: string;
  readonly clauses: readonly Clause[];
  readonly shapes: readonly Shape[];
  private knownTypes: TypeSet | undefined;

  private constructor(readonly parts: Parts) {
    const { own, assumed, hints, spent, only, isRecord } = parts;
    const ids = (list: readonly { id: number }[]) =>
      list
        .map(({ id }) => id)
        .sort()
        .join();
    this.key = `${ids(own)}/${ids(assumed)}/${ids(hints)}/${ids(spent)}/${only}${isRecord ? '!' : ''}`;
    this.clauses = assumed.length === 0 ? own : joined(own, assumed);
    this.shapes = this.clauses.filter((clause) => clause.kind === 'shape');
  }

  static record(root: Subschema): Written {
    return new Written({ ...NOTHING, own: clausesOf(root), isRecord: true });
  }

  static member(own: readonly Subschema[], assumed: readonly Subschema[], hints: readonly Subschema[] = []): Written {
    const clausesIn = (schemas: readonly Subschema[]) => [...new Set(schemas.flatMap(clausesOf))];
    return new Written({ ...NOTHING, own: clausesIn(own), assumed: clausesIn(assumed), hints: [...new Set(hints)] });
  }

  assuming(schema: Subschema): Written {
    return new Written({ ...this.parts, assumed: joined(this.parts.assumed, clausesOf(schema)) });
  }

  excluding(schema: Subschema): Written {
    return new Written({ ...this.parts, assumed: joined(this.parts.assumed, [negationOf(schema)]) });
  }

  ofType(types: TypeSet): Written {
    return new Written({ ...this.parts, only: this.parts.only & types });
  }

  spending(clauses: readonly Clause[]): Written {
    return new Written({ ...this.parts, spent: joined(this.parts.spent, clauses) });
  }

  get unspent(): Clause[] {
    const spent = new Set(this.parts.spent);
    return this.clauses.filter((clause) => !spent.has(clause));
  }

  /** The choices and conditions that are still to be split on. */
  get forks(): (Choice | Condition)[] {
    return this.unspent.filter((clause) => 'branches' in clause || clause.kind === 'condition');
  }

  /** The values that take one way of a fork: a branch, or for a condition, 0 for `then` and 1 for `else`. */
  taking(fork: Choice | Condition, way: number, among = 1): Written {
    const { own, assumed, spent, width } = this.parts;
    const added = clausesOfWay(fork, way);
    const side = own.includes(fork) ? { own: joined(own, added) } : { assumed: joined(assumed, added) };
    return new Written({ ...this.parts, ...side, spent: [...spent, fork], width: width * among });
  }

  get types(): TypeSet {
    return (this.knownTypes ??= this.findTypes());
  }

  get range(): NumberRange {
    return this.rangeAmong(this.types);
  }

  /** The shortest list that `enum` or `const` gives. */
  get listed(): Shape['values'] {
    const lists = this.shapes.flatMap(({ values }) => (values ? [values] : []));
    return lists.sort((a, b) => a.size - b.size)[0];
  }

  all<Key extends keyof Keywords>(keyword: Key): NonNullable<Keywords[Key]>[] {
    return this.shapes.map(({ source }) => source.keywords[keyword]).filter((value) => value != null);
  }

  count(counted: Counted): { min: number; max: number } {
    return {
      min: this.all(`min${counted}`).reduce((a, b) => Math.max(a, b), 0),
      max: this.all(`max${counted}`).reduce((a, b) => Math.min(a, b), Infinity),
    };
  }

  private rangeAmong(types: TypeSet): NumberRange {
    const ranges = this.shapes.map(({ source }) => rangeOf(source));
    return tightened(intersect(types & FRACTION ? ranges : [...ranges, WHOLE]));
  }

  private findTypes(): TypeSet {
    let types = this.shapes.reduce((left, shape) => left & shape.types, this.parts.only);
    for (const clause of this.clauses) if (clause.kind === 'not') types &= ~typesAllAllowedBy(clause.excluded);
    const { listed } = this;
    if (listed) return types & [...listed.values()].reduce<TypeSet>((found, value) => found | typeBitOf(value), 0);

    for (const [type, counted] of [
      [STRING, 'Length'],
      [ARRAY, 'Items'],
      [OBJECT, 'Properties'],
    ] as const) {
      const count = types & type && this.count(counted);
      if (count && count.min > count.max) types &= ~type;
    }
    if (types & NUMBER) {
      const range = this.rangeAmong(NUMBER);
      if (isEmptyRange(range) || (range.step && range.step % ONE === 0n)) types &= ~FRACTION;
      if (isEmptyRange(this.rangeAmong(INTEGER))) types &= ~INTEGER;
    }
    return types;
  }
}

export function waysOf(fork: Choice | Condition): number[] {
  return fork.kind === 'condition' ? [0, 1] : [...fork.branches.keys()];
}

function clausesOfWay(fork: Choice | Condition, way: number): readonly Clause[] {
  if (fork.kind === 'condition') {
    return way === 0
      ? [...clausesOf(fork.test), ...clausesOf(fork.then)]
      : [negationOf(fork.test), ...clausesOf(fork.otherwise)];
  }
  const [branch, rivals] = [fork.branches[way], fork.kind === 'oneOf' ? rivalsOf(fork)[way] : undefined];
  return [...(branch ? clausesOf(branch) : []), ...(rivals ? [rivals] : [])];
}

/** The types of a schema that says nothing else. */
function typesAllAllowedBy(schema: Subschema): TypeSet {
  const typesOf = (clause: Clause) =>
    clause.kind === 'shape' && Object.keys(clause.source.keywords).join() === 'type' ? clause.types : 0;
  return clausesOf(schema).reduce((types, clause) => types & typesOf(clause), ALL_TYPES);
}

function joined(first: readonly Clause[], second: readonly Clause[]): Clause[] {
  return [...new Set([...first, ...second])];
}
