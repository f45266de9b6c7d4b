import { lazy, wordSet } from '../lazy';
import type { Token } from '../tokens';
import { perUnit, scaledUnit, type Unit } from './unit';
import { unitTable } from './unit-table';

/** A unit named in a run of tokens, from `start` up to `end`. */
export interface Mention {
  units: readonly Unit[];
  start: number;
  end: number;
  /** "in seconds" is declared, "elapsed seconds" named, "every 5 seconds" a quantity, and "not seconds" denied. */
  role: 'declared' | 'named' | 'quantity' | 'denied';
}

/** Spellings that are units only after a cue such as "in". One and two letters always need one, but for `PLAIN`. */
const NEEDS_CUE = wordSet(`
  second minute hour day week month year decade century meter metre foot yard mile inch degree pound bar bars byte bit
  stone stones grain grains cup cups turns grade grades gram ton minor major min sec micro milli nano kilo amp cal gal rad
  knot dollar euro cent penny rand fen characters chars frames ticks cores quarters barrels mills ratio tesla ether pixels
  meters feet yards revolutions atmosphere atmospheres atm moles`);
const PLAIN = wordSet('ms ns µs μs kg km cm mm mg ft lb oz ml kb mb gb hz kw wh mv °c °f ℃ ℉ % ‰ px m² m³');
const CUES = wordSet('in as unit units per /');
const FILLERS = wordSet(`a an the whole integer integral decimal fractional full unix epoch utc posix elapsed metric si
  currency s its of number : = signed positive`);
const DENIALS = wordSet('not never than instead previously formerly was were longer nor unlike');
const CLOSERS = wordSet(') ] . , ; / per since');
const COUNTS = wordSet(
  'one two three four five six seven eight nine ten twelve fifteen twenty thirty sixty few several',
);
const MONEY_WORDS =
  wordSet(`price amount cost fee fare revenue balance salary payment charge refund spend budget bid tax
  currency pay wage rent premium subtotal pence money`);
const CURRENCIES = lazy(() => new Set(Intl.supportedValuesOf('currency')));
const COMMON_CURRENCIES = wordSet('usd eur gbp jpy chf cad aud nzd cny inr brl mxn sek nok dkk pln sgd hkd krw zar');
const SCALES = lazy(
  () =>
    new Map(
      Object.entries({ tenth: 0.1, hundredth: 0.01, thousandth: 0.001, millionth: 1e-6, billionth: 1e-9 })
        .concat(Object.entries({ hundred: 100, thousand: 1000, million: 1e6, billion: 1e9 }))
        .map(([word, factor]) => [`${word}s`, factor]),
    ),
);
const PREFIXES: Partial<Record<string, number>> = {
  nano: 1e-9,
  micro: 1e-6,
  milli: 1e-3,
  centi: 0.01,
  deci: 0.1,
  kilo: 1e3,
  mega: 1e6,
};
const COMPOSED = /^(?:(nano|micro|milli|centi|deci|kilo|mega)([a-z]{4,})|e([2-9])|x(10+))$/;
const PLAIN_NUMBER: Unit = { dimension: 'scale', label: '', size: 1 };

/** `context` is the words around, which settle whether pounds are money. In a name, any word may be a unit. */
export function findMentions(tokens: readonly Token[], context: readonly string[], isName = false): Mention[] {
  const mentions: Mention[] = [];
  for (let start = 0; start < tokens.length; start++) {
    const spelled = spellingAt(tokens, start, isName);
    if (!spelled) continue;
    const mention = mentionOf(tokens, { ...spelled, units: inContext(spelled.units, tokens[start], context) }, isName);
    if (!mention) continue;
    const previous = mentions.at(-1);
    // "USD cents" and "km per hour" are one statement.
    const continues = previous !== undefined && previous.end >= mention.start && !isName;
    mentions.push(continues ? { ...mention, role: previous.role } : mention);
    start = mention.end - 1;
  }
  return withMultiplier(tokens, mentions);
}

type Spelled = Omit<Mention, 'role'>;

function spellingAt(tokens: readonly Token[], start: number, isName: boolean): Spelled | undefined {
  const { spellings, symbols, openings } = unitTable();
  const token = tokens[start];
  if (!token || token.number !== undefined) return undefined;
  let found: Spelled | undefined;
  for (let end = start + 1, phrase = token.lower; end <= tokens.length; phrase += ` ${tokens[end++]?.lower}`) {
    const units = (end === start + 1 ? symbols.get(token.text) : undefined) ?? spellings.get(phrase);
    if (units) found = { units: units(), start, end };
    if (!openings.has(phrase)) break;
  }
  if (found && (isName || found.end > start + 1 || !['a', 'in', 'US'].includes(token.text))) return found;

  const composed = composedUnit(token.lower);
  if (composed) return { units: composed, start, end: start + 1 };

  const isCurrency =
    COMMON_CURRENCIES().has(token.lower) ||
    (/^[A-Z]{3}$/.test(token.text) && tokens[start - 1]?.lower === 'in' && CURRENCIES().has(token.text));
  if (isCurrency) {
    const code = token.text.toUpperCase();
    const major = { dimension: 'money', label: code, size: 1, implied: true };
    return { units: [{ dimension: 'currency', label: code }, major], start, end: start + 1 };
  }
  const factor = SCALES().get(token.lower);
  if (factor === undefined || spellingAt(tokens, afterFillers(tokens, start + 1), true)) return undefined;
  return { units: [scaledUnit(PLAIN_NUMBER, factor)], start, end: start + 1 };
}

/** "Decicelsius" and "microdegrees", and the `e7` and `x100` of a name. */
function composedUnit(word: string): Unit[] | undefined {
  const [, prefix = '', rest = '', power, multiplier] = COMPOSED.exec(word) ?? [];
  const factor = power ? 10 ** -Number(power) : multiplier ? 1 / Number(multiplier) : PREFIXES[prefix];
  if (factor === undefined) return undefined;
  const units = rest === '' ? [PLAIN_NUMBER] : unitTable().spellings.get(rest)?.();
  return units?.map((unit) => scaledUnit(unit, Number(factor.toPrecision(1))));
}

function inContext(units: readonly Unit[], token: Token | undefined, context: readonly string[]): readonly Unit[] {
  const label = units[0]?.label;
  const isMoney = (): boolean => context.some((word) => MONEY_WORDS().has(word));
  if (label === 'pounds' && token?.lower.startsWith('p') && isMoney() && !context.includes('weight')) {
    return unitTable().spellings.get('sterling')?.() ?? units;
  }
  if (token?.lower.startsWith('micro') && token.lower.length <= 6 && isMoney()) {
    return [{ dimension: 'money', label: 'micros', size: 1e-6 }];
  }
  if (token?.lower === 'bps' && context.some((word) => /^(?:bit|bandwidth|throughput|speed|link)/.test(word))) {
    return (unitTable().spellings.get('kbps')?.() ?? []).map((unit) =>
      unit.dimension === 'data' ? { ...unit, label: 'bits', size: 1 } : unit,
    );
  }
  return label === 'degrees' && context.some((word) => /^temp(?:erature)?s?$/.test(word)) ? [] : units;
}

function mentionOf(tokens: readonly Token[], spelled: Spelled, isName: boolean): Mention | undefined {
  const { start, end } = spelled;
  const wordAt = (index: number): string => tokens[index]?.lower ?? '';
  const word = end - start === 1 ? wordAt(start) : '';
  const isDoubtful = word !== '' && (NEEDS_CUE().has(word) || (word.length <= 2 && !PLAIN().has(word)));
  if (['per', '/'].includes(wordAt(start - 1))) {
    const isPath = wordAt(start - 1) === '/' && (word === 'a' || wordAt(end) === '/');
    return isPath ? undefined : { units: spelled.units.map(perUnit), start: start - 1, end, role: 'named' };
  }
  if (isName) return isDoubtful && !endsName(tokens, end) ? undefined : { ...spelled, role: 'named' };

  let cue = start - 1;
  while (FILLERS().has(wordAt(cue))) cue--;
  const factor = SCALES().get(wordAt(cue)) ?? stepAt(tokens, start);
  if (factor !== undefined) {
    return { units: spelled.units.map((unit) => scaledUnit(unit, factor)), start: cue, end, role: 'declared' };
  }
  const isSign = /^[$€£¥]$/.test(word) && tokens[end]?.number !== undefined;
  if (isSign || tokens[start - 1]?.number !== undefined || COUNTS().has(wordAt(start - 1))) {
    return { ...spelled, role: 'quantity' };
  }
  const isClosed = end === tokens.length || CLOSERS().has(wordAt(end));
  const standsAlone = isClosed && (start === 0 || '([,:'.includes(wordAt(start - 1)) || wordAt(end) === '/');
  const isPluralMark = word === 's' && wordAt(start - 1) === '(' && /s$|^$/.exec(wordAt(start - 2)) === null;
  const isCued = CUES().has(wordAt(cue)) || wordAt(start - 2) === 'number' || wordAt(end) === 'since';
  // "in the second batch" and "in the meters" hold no unit.
  const hasArticle = ['the', 'a', 'an', 's'].includes(wordAt(start - 1)) && word !== 'ratio';
  if (isDoubtful && (hasArticle || !(standsAlone || (isCued && (isClosed || word.length > 2))))) return undefined;
  if (isPluralMark && wordAt(end + 1) !== '' && wordAt(end + 1) !== '.') return undefined;
  if (DENIALS().has(wordAt(cue)) || (isCued && [1, 2].some((back) => DENIALS().has(wordAt(cue - back))))) {
    return { ...spelled, role: 'denied' };
  }
  return { ...spelled, role: isCued || standsAlone ? 'declared' : 'named' };
}

function endsName(tokens: readonly Token[], end: number): boolean {
  return tokens.length > 1 && (end === tokens.length || ['per', 'utc', 'total'].includes(tokens[end]?.lower ?? ''));
}

function afterFillers(tokens: readonly Token[], from: number): number {
  let index = from;
  while (FILLERS().has(tokens[index]?.lower ?? '')) index++;
  return index;
}

/** The 10 of "in units of 10 ms" and of "in 10 ms steps". */
function stepAt(tokens: readonly Token[], start: number): number | undefined {
  const isStep = (token?: Token): boolean => /^(?:units?|steps|increments|multiples|ticks)$/.test(token?.lower ?? '');
  return isStep(tokens[start - 3]) || isStep(tokens[start + 1]) ? tokens[start - 1]?.number : undefined;
}

/** "Degrees, multiplied by 1e7" is one unit. */
function withMultiplier(tokens: readonly Token[], mentions: Mention[]): Mention[] {
  const at = tokens.findIndex(
    ({ number }, index) =>
      number !== undefined &&
      number >= 10 &&
      Number.isInteger(Math.log10(number)) &&
      /(?:^| )(?:(?:multiplied|scaled) by|times|x|×)$/.test(`${tokens[index - 2]?.lower} ${tokens[index - 1]?.lower}`),
  );
  const multiplier = tokens[at]?.number;
  if (multiplier === undefined) return mentions;
  const scaled = mentions.findLast(({ end }) => end <= at && end >= at - 5);
  const units = (scaled?.units ?? [PLAIN_NUMBER]).map((unit) => scaledUnit(unit, 1 / multiplier));
  const mention: Mention = { units, start: scaled?.start ?? at - 1, end: at + 1, role: 'declared' };
  return [...mentions.filter((each) => each !== scaled), mention].sort((a, b) => a.start - b.start);
}
