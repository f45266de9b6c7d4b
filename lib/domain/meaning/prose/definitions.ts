import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import { lazy } from '../lazy';
import { lacking } from './kinship';
import type { Rewording, Shift } from './rewording';
import { isDenying, type Term, termsOf } from './terms';

/** A clause that says what a special value stands for, or what a measure starts from. */
interface Definition {
  /** `missing`, `empty`, a figure, a symbol, or `origin`. */
  subject: string;
  text: string;
  gloss: Term[];
}

const MAX_DEFINITIONS = 60;
const MISSING =
  'null|nil|none|missing|absent|absence|unset|omitted|left out|not (?:set|present|provided|specified|given|supplied)|unspecified';

const IS_MISSING = new RegExp(`^(?:${MISSING}|defaults?)$`);

const PATTERNS = lazy(() => {
  const special = String.raw`${MISSING}|empty|blank|zero|nan|negative|positive|(?<![\w.-])-?\d+`;
  const verb = String.raw`means?|meaning|indicates?|denotes?|signif(?:y|ies)|represents?|stands? for|impl(?:y|ies)|marks?|is (?:used (?:for|when|if)|treated as|interpreted as|read as)|=>?|->`;
  const noun = String.raw`["'\x60]?(?: (?:value|string|list|array|map|field)s?)?`;
  const gloss = String.raw`((?:[^.;,]|\.(?=\d)){1,200})`;
  return [
    new RegExp(
      String.raw`(?<!\w)(${special})${noun} ?(?:(?:${verb}|if|when|for|until|while)(?!\w)|:|(?=unless)) ?${gloss}`,
      'gi',
    ),
    new RegExp(String.raw`\b([A-Z][A-Z\d_]+)["'\x60]? ?(?:(?:${verb}|if|when|is)(?!\w)|:) ?${gloss}`, 'g'),
    new RegExp(String.raw`\b(?:if|when) (?:[\w ]{0,30}? )?(${special})${noun}(?:,| then) ${gloss}`, 'gi'),
    new RegExp(String.raw`\b(?:where (-?\d+) is) ${gloss}`, 'gi'),
    new RegExp(String.raw`\b(true|false) (?:means|indicates) ${gloss}`, 'gi'),
    new RegExp(String.raw`\b(defaults?) (?:to|is) ${gloss}`, 'gi'),
    new RegExp(
      String.raw`\b(since|relative to|with respect to|(?:measured|counted|counting|offset|position|distance|elapsed|angle|clockwise|degrees|met(?:re|er)s|\w*seconds|days|bytes),? (?:from|above|below|after|past)|(?:height|altitude|depth|elevation) (?:above|below)|(?:percentage|percent|fraction|share) of)\b ${gloss}`,
      'gi',
    ),
  ];
});

export function redefinition(rewording: Rewording): Shift[] {
  const before = definitionsIn(rewording.text.before);
  const after = before.length === 0 ? [] : definitionsIn(rewording.text.after);
  return before.flatMap((then) => {
    const namesakes = after.filter(({ subject }) => subject === then.subject);
    const wording = keysOf(then.gloss);
    const hasGloss = ({ gloss }: Definition): boolean =>
      gloss.length === then.gloss.length && keysOf(gloss) === wording;
    const holders = before.filter(hasGloss).map(({ subject }) => subject);
    const heir = after.find((now) => hasGloss(now) && !holders.includes(now.subject));
    const differs = ({ gloss }: Definition): boolean =>
      (heir !== undefined && keysOf(gloss) !== wording) ||
      isReversed({ before: then.gloss, after: gloss }) ||
      saysOtherwise({ before: then.gloss, after: gloss }, rewording);
    if (namesakes[0] && namesakes.every(differs)) {
      const says = then.subject === 'origin' ? 'measures from something else' : 'gives a special value another meaning';
      return [{ before: then.text, after: namesakes[0].text, says }];
    }
    const isNew = heir && before.every(({ subject }) => subject !== heir.subject);
    const isSentinel = isNew && ![then.subject, heir.subject].some((subject) => /^[A-Z]|origin/.test(subject));
    return isSentinel && namesakes.length === 0 && !rewording.after.some(({ text }) => subjectOf(text) === then.subject)
      ? [{ before: then.text, after: heir.text, says: 'marks the same case with another value' }]
      : [];
  });
}

/** Whether each wording has terms that the other text lacks altogether, and the two share less than half. */
function saysOtherwise(glosses: BeforeAndAfter<Term[]>, whole: Rewording): boolean {
  const unnamed = (terms: Term[]): Term[] => terms.filter(({ key }) => !whole.nameKeys.has(key));
  const own = { before: unnamed(glosses.before), after: unnamed(glosses.after) };
  const { before, after } = own.before.length > 0 && own.after.length > 0 ? own : glosses;
  if (saysUnknown(glosses.before) && saysUnknown(glosses.after)) return false;
  const said = (terms: Term[]): Term[] => terms.filter(({ text }) => !/^(?:null|nil|missing)$/i.test(text));
  if (lacking(before, said(whole.after)).length === 0 || lacking(after, said(whole.before)).length === 0) return false;
  if (saysUnknown(glosses.before) && !glosses.after.some(({ key }) => key === 'known')) return true;
  if (saysUnknown(glosses.after) && !glosses.before.some(({ key }) => key === 'known')) return true;
  const shared = before.length - lacking(before, after).length;
  const sharedWithName = glosses.before.length - lacking(glosses.before, glosses.after).length;
  return (
    shared <= Math.min(before.length, after.length) / 2 && shared < 2 && sharedWithName < glosses.before.length * 0.7
  );
}

/** For a doc that is all there is to know of a value, as a symbol's is. One word for another is more often a synonym. */
export function newDefinition(rewording: Rewording): Shift[] {
  const { before, after, text } = rewording;
  const isRetired = /^\W*(?:deprecated|unused|reserved|unimplemented|do not use)\b/im.test(
    `${text.before}\n${text.after}`,
  );
  const isOneWord = lacking(before, after).length < 2 && lacking(after, before).length < 2 && before.length > 1;
  return !isRetired && !isOneWord && saysOtherwise(rewording, rewording)
    ? [{ ...text, says: 'defines it differently' }]
    : [];
}

function saysUnknown(gloss: readonly Term[]): boolean {
  return (
    gloss.some(({ text }) => /\b(?:un)?known$/i.test(text)) && gloss.at(-1)?.key === 'known' && gloss.some(isDenying)
  );
}

/** "All regions" for "no regions": one word is in both, and only one wording denies it. */
function isReversed({ before, after }: BeforeAndAfter<Term[]>): boolean {
  const isFlipped = before.some((term) =>
    after.some(({ key, negated }) => key === term.key && negated !== term.negated),
  );
  return isFlipped && before.some(isDenying) !== after.some(isDenying);
}

function definitionsIn(prose: string): Definition[] {
  return PATTERNS().flatMap((pattern, row) =>
    [...prose.matchAll(pattern)]
      .slice(0, MAX_DEFINITIONS)
      .map(([text, subject = '', gloss = '']) => ({
        subject: row === PATTERNS().length - 1 ? 'origin' : subjectOf(subject),
        text: text.trim(),
        gloss: termsOf(gloss),
      }))
      .filter(({ gloss }) => gloss.length > 0),
  );
}

function subjectOf(words: string): string {
  const lower = words.toLowerCase();
  if (IS_MISSING.test(lower)) return 'missing';
  if (lower === 'zero') return '0';
  if (lower === 'blank') return 'empty';
  return /^[A-Z\d_]+$/.test(words) ? words : lower;
}

export function keysOf(terms: readonly Term[]): string {
  return terms.map(({ key, negated }) => `${negated} ${key}`).join();
}
