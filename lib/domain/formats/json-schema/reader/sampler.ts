import type { ExactJson } from '@/lib/domain/formats/json-text';
import type { Random } from '@/lib/domain/formats/seeded-random';
import { keyOfValue } from '../json-value';
import { findString, type Strings } from '../patterns';
import { containsOf } from './container-doubts';
import type { Aim, Step } from './doubt';
import { sampleNumber, sampleString } from './sample-scalars';
import { ARRAY, BOOLEAN, eachType, NULL, OBJECT, STRING, typeBitOf } from './type-set';
import type { Validator } from './validator';
import { waysOf, type Written } from './written';
import { membersOf } from './written-members';

/** What a sample is to be, besides valid. */
interface Wish extends Partial<Aim> {
  /** A member that it is to hold. */
  holds?: { step: Step; value: ExactJson };
  isWanted?(value: ExactJson): boolean;
}

const MAX_VALUES = 20_000;
const MAX_MISSES = 1000;
const MAX_DEPTH = 220;
const TRIES = 8;
const TRIES_FOR_WISH = 60;

/** Makes up values that a writer may write, by guessing within its rules and trying each guess. */
export class Sampler {
  private budget = MAX_VALUES;
  private misses = 0;
  private readonly open: string[] = [];
  private readonly failures = new Map<string, number>();

  /** Optional members are filled in down to `richDepth`. Below it, values are as plain as they can be. */
  constructor(
    private readonly validator: Validator,
    private readonly random: Random,
    private readonly richDepth = 0,
  ) {}

  /** It has made as many values as a record may have. */
  get isSpent(): boolean {
    return this.budget < 0;
  }

  sample(written: Written, wish?: Wish, isVaried = false): ExactJson | undefined {
    const { key } = written;
    const depth = this.open.length;
    const isRecursive = this.open.filter((each) => each === key).length > (depth < this.richDepth ? 1 : 0);
    if (written.types === 0 || depth > MAX_DEPTH || isRecursive) return undefined;
    // What has no values would be tried again for every try of what holds it.
    if (!wish && (this.failures.get(key) ?? 0) > 2) return undefined;

    this.open.push(key);
    let found: ExactJson | undefined;
    const tries = wish || depth === 0 ? TRIES_FOR_WISH : TRIES;
    for (
      let round = 0;
      round < tries && found === undefined && this.misses < MAX_MISSES && this.budget-- > 0;
      round++
    ) {
      const isPlain = isVaried || depth < this.richDepth ? round === tries - 1 : round === 0;
      const guess = this.guess(written, wish ?? {}, isPlain ? undefined : this.random);
      const isGood = guess !== undefined && this.validator.meetsAll(written.clauses, guess) !== false;
      if (isGood && wish?.isWanted?.(guess) !== false) found = guess;
      else this.misses++;
    }
    this.open.pop();
    if (!wish) this.failures.set(key, found === undefined ? (this.failures.get(key) ?? 0) + 1 : -Infinity);
    return found;
  }

  private guess(all: Written, wish: Wish, random: Random | undefined): ExactJson | undefined {
    if (wish.value !== undefined) return wish.value;
    let written = wish.holds ? all.ofType(wish.holds.step.kind === 'item' ? ARRAY : OBJECT) : all;
    for (let [fork] = written.forks; fork; [fork] = written.forks) {
      const ways = fork.kind === 'condition' ? [1, 0] : waysOf(fork);
      const start = random?.below(ways.length) ?? 0;
      let taken: Written | undefined;
      for (let offset = 0; offset < ways.length && !taken?.types; offset++) {
        taken = written.taking(fork, ways[(start + offset) % ways.length] ?? 0);
      }
      if (!taken?.types || this.budget-- < 0) return undefined;
      written = taken;
    }

    const { types, listed } = written;
    if (listed) {
      const values = [...listed.values()].filter((value) => types & typeBitOf(value));
      const start = random?.below(values.length) ?? 0;
      return [...values.slice(start), ...values.slice(0, start)].find((value) =>
        this.validator.meetsAll(written.clauses, value),
      );
    }
    // A record whose schema leaves out `type` is still meant to be an object.
    const isMeantAsObject = types & OBJECT && written.all('properties').length > 0 && random?.below(8) !== 0;
    const type = isMeantAsObject ? OBJECT : (random?.pick(eachType(types)) ?? eachType(types)[0]);
    if (type === undefined) return undefined;
    if (type === NULL) return null;
    if (type === BOOLEAN) return random?.below(2) === 0;
    if (type === STRING) return sampleString(written, wish, random);
    if (type === ARRAY) return this.guessArray(written, wish, random);
    return type === OBJECT ? this.guessObject(written, wish, random) : sampleNumber(written.ofType(type), wish, random);
  }

  private guessArray(written: Written, { holds, repeats }: Wish, random: Random | undefined): ExactJson | undefined {
    const members = membersOf(written);
    const containing = containsOf(written.shapes.map(({ source }) => source));
    const given = holds?.step.kind === 'item' ? holds.step.index : -1;
    const needed = containing.reduce(
      (most, { min }) => Math.max(most, min),
      Math.max(given + 1, written.count('Items').min),
    );
    const length = Math.min(members.maxItems, needed + (random?.below(members.tupleLength + 3) ?? 0));
    if (length > this.budget) return undefined;

    const items: ExactJson[] = [];
    const keys = written.all('uniqueItems').includes(true) ? new Set<string>() : undefined;
    if (holds) keys?.add(keyOfValue(holds.value));
    const isWanted = (value: ExactJson) => !keys?.has(keyOfValue(value));
    for (let index = 0; index < length; index++) {
      const free = members.item(index);
      const lacking = containing.filter(
        ({ schema, min }) => items.filter((item) => this.validator.accepts(schema, item)).length < min,
      );
      const sample = (values: Written) =>
        this.sample(values, keys?.size ? { isWanted } : undefined, random?.below(2) === 0);
      let item = index === given ? holds?.value : repeats && index === length - 1 ? items.at(-1) : undefined;
      if (item === undefined && lacking.length > 0)
        item = sample(lacking.reduce((all, { schema }) => all.assuming(schema), free));
      if (item === undefined) item = sample(free);
      if (item === undefined) return index < needed ? undefined : items;
      items.push(item);
      keys?.add(keyOfValue(item));
    }
    return items;
  }

  private guessObject(written: Written, { holds }: Wish, random: Random | undefined): ExactJson | undefined {
    const members = membersOf(written);
    const { min, max } = written.count('Properties');
    const object = new Map<string, ExactJson>();
    const add = (
      name: string | undefined,
      values = name === undefined ? undefined : members.property(name),
    ): boolean => {
      if (name === undefined) return false;
      const value = object.has(name)
        ? object.get(name)
        : values && this.sample(values, undefined, random?.below(2) === 0);
      return value !== undefined && object.set(name, value).has(name);
    };

    if (holds?.step.kind === 'property') object.set(holds.step.name, holds.value);
    else if (holds?.step.kind === 'unnamed')
      object.set(this.nameAmong(written, holds.step.names, holds.step.taken) ?? '', holds.value);
    else if (typeof holds?.value === 'string' && !add(holds.value, members.anyProperty(holds.value))) return undefined;
    for (const name of members.required) if (!add(name)) return undefined;

    const isRich =
      random !== undefined &&
      this.open.length <= this.richDepth + 1 &&
      this.budget > MAX_VALUES * 0.9 &&
      this.misses < MAX_MISSES / 2;
    const optional = [...members.names].filter(() => random?.below(3) !== 0);
    for (const name of optional) if (object.size < min || (isRich && object.size < max)) add(name);
    const groups = members.unnamed.filter(({ isDeclared }) => isDeclared);
    const wanted = Math.min(max, Math.max(min, object.size + (isRich ? random.below(3) : 0)));
    for (let tries = 2 * (wanted - object.size); tries > 0 && object.size < wanted && this.budget-- > 0; tries--) {
      const group = this.random.pick(groups);
      add(group && this.nameAmong(written, group.names, members.names));
    }
    const order = new Set([...members.names, ...object.keys()]);
    return Object.fromEntries([...order].filter((name) => object.has(name)).map((name) => [name, object.get(name)]));
  }

  private nameAmong(written: Written, names: Strings, taken: ReadonlySet<string>): string | undefined {
    const allowed = membersOf(written).propertyNames;
    const isWanted = (name: ExactJson) =>
      typeof name === 'string' && !taken.has(name) && this.validator.meetsAll(allowed.clauses, name) !== false;
    for (let round = 0; round < TRIES; round++) {
      const isFree = names.patterns.length === 0 && !names.without?.length;
      const plain = round === 0 ? `extra${this.random.below(100)}` : this.guess(allowed, {}, this.random);
      const name = isFree ? plain : findString({ ...names, min: 1 }, this.random);
      if (typeof name === 'string' && isWanted(name)) return name;
    }
    return undefined;
  }
}
