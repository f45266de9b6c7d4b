import { stringifyJson, type ExactJson } from '@/lib/domain/formats/json-text';
import { remembered } from '@/lib/domain/remembered';
import { fromFixed } from '../json-value';
import { findString } from '../patterns';
import { Proofs } from '../proofs';
import type { Subschema } from '../subschema';
import { branchesFor } from './branches-for';
import { clausesOf, negationOf, type Choice, type Clause, type Condition } from './clauses';
import { unevaluatedDoubts } from './container-doubts';
import type { Doubt, Fault, Prover } from './doubt';
import { Sameness } from './sameness';
import { shapeDoubts } from './shape-doubts';
import { ARRAY, BOOLEAN, eachType, NULL, NUMBER, OBJECT, STRING, typeBitOf, typesInWords } from './type-set';
import { Validator } from './validator';
import { waysOf, Written } from './written';
import { membersOf } from './written-members';

/** Choices multiply. Past this many cases of one value, the rest are taken to allow anything. */
const MAX_CASES = 128;
const WIDE = 8;
/** Past this many claims, nothing more is proven. */
const MAX_CLAIMS = 400_000;
/** A range with no more numbers than this may be tried one by one against a reader's list. */
const MAX_TRIED_NUMBERS = 256n;
const MAX_SHOWN_VALUES = 3;

/** Proves that all that a writer may write passes a reader's schema. What it can't prove, it denies. */
export class FitCheck implements Prover {
  readonly validator = new Validator();
  readonly sameness = new Sameness();
  private readonly proofs = new Proofs();

  fits(written: Written, schema: Subschema): boolean {
    return clausesOf(schema).every((clause) => this.meets(written, clause));
  }

  isDisjoint(written: Written, schema: Subschema): boolean {
    return this.isEmpty(written.assuming(schema), true);
  }

  meets(written: Written, clause: Clause): boolean {
    if (written.types === 0 || this.says(written, clause)) return true;
    return this.prove(`${written.key} ${clause.id}`, () => {
      // A union taken as a whole seldom fits one branch of another, and trying each would split it again.
      const isTwoUnions = 'branches' in clause && written.forks.some((fork) => 'branches' in fork);
      const early = isTwoUnions ? this.casesOf(written, clause) : undefined;
      if (!early && this.openDoubts(written, clause).next().done) return true;
      const cases = early ?? this.casesOf(written, clause);
      return cases ? cases.every((each) => this.meets(each, clause)) : this.isEmpty(written, false);
    });
  }

  /** The doubts that no proof removes, with the values taken as a whole. */
  *openDoubts(written: Written, clause: Clause): Generator<Doubt, void, void> {
    for (const doubt of this.doubts(written, clause)) {
      if ('rule' in doubt || (!this.fits(doubt.written, doubt.schema) && doubt.applies?.() !== false)) yield doubt;
    }
  }

  /** The values split into cases that cover them all, if there is a way to. */
  casesOf(written: Written, clause?: Clause): Written[] | undefined {
    if (this.listOf(written, clause)) return undefined;
    const { forks } = written;
    for (const fork of forks) {
      const way = fork.kind === 'condition' ? this.wayTaken(written, fork) : undefined;
      if (way !== undefined) return [written.taking(fork, way)];
    }
    const fork = forks.find(({ kind }) => kind !== 'condition') ?? forks[0];
    const ways = fork ? waysOf(fork) : [];
    // A fork within a branch only adds cases. One beside others multiplies them, and a wide union leaves those room.
    const factor = forks.length > 1 ? Math.min(ways.length, WIDE) : 1;
    if (fork && written.parts.width * factor <= MAX_CASES) return ways.map((way) => written.taking(fork, way, factor));
    const types = clause?.kind === 'shape' ? [] : eachType(written.types);
    return types.length > 1 ? types.map((type) => written.ofType(type)) : undefined;
  }

  private prove(key: string, check: () => boolean): boolean {
    return this.proofs.holds(key, () => this.proofs.size < MAX_CLAIMS && check());
  }

  private says(written: Written, clause: Clause): boolean {
    return written.clauses.some((each) => this.sameness.ofClauses(each, clause));
  }

  private wayTaken(written: Written, { test }: Condition): number | undefined {
    if (clausesOf(test).every((clause) => this.says(written, clause))) return 0;
    return this.says(written, negationOf(test)) ? 1 : undefined;
  }

  private *doubts(written: Written, clause: Clause): Generator<Doubt, void, void> {
    const list = this.listOf(written, clause);
    if (list) return yield* this.valueFaults(written, list, clause);
    switch (clause.kind) {
      case 'shape':
        return yield* shapeDoubts(written, clause, this);
      case 'unevaluated':
        return yield* unevaluatedDoubts(written, clause.source, this);
      case 'anyOf':
      case 'oneOf':
        return yield* this.choiceDoubts(written, clause);
      case 'condition': {
        const { test, then, otherwise, dependsOn } = clause;
        const when = dependsOn === undefined ? 'where the reader\'s "if" holds' : `where ${dependsOn} is written`;
        yield { written: written.assuming(test), schema: then, when, applies: () => !this.isDisjoint(written, test) };
        const unless = 'where the reader\'s "if" doesn\'t hold';
        return yield {
          written: written.excluding(test),
          schema: otherwise,
          when: unless,
          applies: () => !this.fits(written, test),
        };
      }
      case 'not':
        if (this.isDisjoint(written, clause.excluded)) return;
        return yield {
          rule: 'json-schema/value-excluded',
          describe: (value) => `the reader's "not" rules out values of ${value} that the writer may write`,
          aim: () => ({ written: written.assuming(clause.excluded) }),
        };
      default:
    }
  }

  private *valueFaults(written: Written, list: readonly ExactJson[], clause: Clause): Generator<Fault, void, void> {
    const refused = list.filter((value) => this.validator.meets(clause, value) !== true);
    const [first] = refused;
    if (first === undefined) return;
    const shown = refused.slice(0, MAX_SHOWN_VALUES).map((value) => stringifyJson(value).replace(/(?<=^.{60}).+/, '…'));
    const others = refused.length > shown.length ? ` and ${refused.length - shown.length} more` : '';
    const isOfType = clause.kind === 'shape' && !(clause.types & typeBitOf(first));
    yield {
      rule: isOfType
        ? `json-schema/${clause.types === 0 ? 'member-refused' : 'type-mismatch'}`
        : 'json-schema/value-refused',
      describe: (value) => `the reader refuses ${shown.join(', ')}${others} for ${value}, which the writer may write`,
      aim: () => ({ written, value: first }),
    };
  }

  private *choiceDoubts(written: Written, choice: Choice): Generator<Doubt, void, void> {
    const branches = this.branchesFor(written, choice).filter(
      (branch) => Written.member([branch], []).types & written.types,
    );
    const place = branches.findIndex((branch) => this.fits(written, branch));
    if (place === -1) {
      // Where only one branch is meant for these values, what is wrong with it says more.
      const [only, other] =
        branches.length === 1 ? branches : branches.filter((branch) => this.isMeantFor(written, branch));
      if (only && !other) return yield { written, schema: only };
      const kind = eachType(written.types).length === 1 ? ` as ${typesInWords(written.types)}` : '';
      return yield {
        rule: 'json-schema/missing-branch',
        describe: (value) =>
          `no branch of the reader's ${choice.kind} takes all that the writer may write for ${value}${kind}`,
        aim: () => ({ written }),
      };
    }
    const rival =
      choice.kind === 'oneOf' && branches.find((branch, index) => index !== place && !this.isDisjoint(written, branch));
    if (!rival) return;
    yield {
      rule: 'json-schema/overlapping-branches',
      describe: (value) => `what the writer may write for ${value} can match two branches of the reader's oneOf`,
      aim: () => ({ written: written.assuming(rival) }),
    };
  }

  /** Whether no `const` or `enum` of a property tells the values from the branch. It only picks the words of a fault. */
  private isMeantFor(written: Written, branch: Subschema): boolean {
    if (written.types !== OBJECT) return true;
    const both = membersOf(written.assuming(branch));
    return [...membersOf(written).required].every((name) => this.listOf(both.anyProperty(name))?.length !== 0);
  }

  private branchesFor(written: Written, choice: Choice, except?: number): Subschema[] {
    const places = branchesFor(choice, (tag) => {
      if (tag === undefined) return written.listed?.keys();
      const members = membersOf(written);
      return written.types === OBJECT && members.required.has(tag)
        ? members.anyProperty(tag).listed?.keys()
        : undefined;
    });
    return places.flatMap((place) => (place === except ? [] : (choice.branches[place] ?? [])));
  }

  /** Every value, where there are few. Numbers are counted out only for a clause that bounds can't decide. */
  private listOf(written: Written, clause?: Clause): readonly ExactJson[] | undefined {
    const hasNumbers = !written.listed && written.types & NUMBER;
    if (hasNumbers && clause?.kind === 'shape' && !clause.values) return undefined;
    return this.everyValueOf(written) || undefined;
  }

  private readonly everyValueOf = remembered((written: Written): ExactJson[] | false => {
    const { types, listed } = written;
    const values: ExactJson[] = listed ? [...listed.values()] : [null, true, false];
    if (!listed && types & ~(NULL | BOOLEAN | NUMBER)) return false;
    if (!listed && types & NUMBER) {
      const { min, max, step } = written.range;
      if (min === undefined || max === undefined || max - min > (step ?? 0n) * MAX_TRIED_NUMBERS) return false;
      for (let number = min; number <= max; number += step ?? 1n) values.push(fromFixed(number));
    }
    return values.filter(
      (value) => types & typeBitOf(value) && this.validator.meetsAll(written.clauses, value) !== false,
    );
  });

  /**
   * A writer's `oneOf` rules out what matches two of its branches. Writers overlook that, so it counts only towards
   * showing that the reader's branches don't overlap either.
   */
  private isEmpty(written: Written, countsRivals: boolean): boolean {
    if (written.types === 0) return true;
    return this.prove(`${written.key} ${countsRivals}`, () => {
      const list = this.listOf(written);
      if (list) return list.length === 0;
      if (eachType(written.types).every((type) => this.hasNoValue(written, type, countsRivals))) return true;

      // Each exclusion is used once on the way down, so that no proof of emptiness rests on itself.
      const exclusions = written.unspent.filter((clause) => clause.kind === 'not' || clause.kind === 'rivals');
      const excluded = exclusions.flatMap((clause) => {
        if (clause.kind === 'not') return clause.excluded;
        return countsRivals ? this.branchesFor(written, clause.choice, clause.chosen) : [];
      });
      const rest = written.spending(exclusions);
      if (excluded.some((schema) => this.fits(rest, schema))) return true;
      return this.casesOf(written)?.every((each) => this.isEmpty(each, countsRivals)) === true;
    });
  }

  private hasNoValue(written: Written, type: number, countsRivals: boolean): boolean {
    const members = membersOf(written);
    const isEmpty = (values: Written | undefined) => !values || this.isEmpty(values, countsRivals);
    if (type === OBJECT) return [...members.required].some((name) => isEmpty(members.property(name)));
    if (type === ARRAY) {
      const { min } = written.count('Items');
      return min > members.maxItems || (min > 0 && isEmpty(members.item(0)));
    }
    const patterns = type === STRING ? [...new Set(written.all('pattern'))] : [];
    return patterns.length > 1 && findString({ patterns, ...written.count('Length') }) === null;
  }
}
