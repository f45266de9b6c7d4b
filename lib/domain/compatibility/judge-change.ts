import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import type { Comparison } from '@/lib/domain/diff/compare-schemas';
import type { Refusal, Schema } from '@/lib/domain/formats/format';
import { formats } from '@/lib/domain/formats/formats';
import { readingInWords } from './direction-words';
import { directionsOf, type Mode, modeInWords, pairFor } from './modes';

/** What two schemas alone allow. Who reads which field is not in it. */
export interface Judgement {
  verdict: 'blocked' | 'needs-review' | 'safe';
  /** The verdict in a word or two: never "Safe", which takes evidence about readers. */
  word: string;
  /** A clause that follows the word. */
  summary: string;
}

interface Judged {
  mode: Mode;
  comparison: Comparison;
  names: BeforeAndAfter<string>;
  /** Why the registry would refuse `after` whatever the mode. */
  refusals?: readonly Refusal[];
}

export function judgeChange({ mode, comparison, names, refusals = [] }: Judged): Judgement {
  const { readable, findings, changes } = comparison;
  const blocked = (summary: string): Judgement => ({ verdict: 'blocked', word: 'Blocked', summary });
  const inWords = (direction: keyof typeof readable) =>
    readingInWords(pairFor(direction, names), readable[direction]).replace('A', 'a');
  const modeName = `${modeInWords(mode).toLowerCase()} mode`;

  if (refusals[0]) return blocked(`the registry would refuse the schema, as ${refusals[0].message}`);
  const failing = directionsOf(mode).find((direction) => !readable[direction]);
  if (failing) return blocked(inWords(failing));
  const refused = directionsOf(mode).find((direction) => !comparison[direction]);
  if (refused) return blocked(`the registry refuses it in ${modeName}, though ${inWords(refused)}`);
  if (findings[0]) {
    const { path, title } = findings[0];
    const summary =
      findings.length === 1
        ? `${path === '' ? 'the record' : path} may change its meaning (${title})`
        : `${findings.length} changes may alter what values mean`;
    return { verdict: 'needs-review', word: 'Needs review', summary };
  }

  const unchecked = (['backward', 'forward'] as const).find((direction) => !readable[direction]);
  if (unchecked)
    return { verdict: 'safe', word: 'Passes', summary: `${modeName} allows it, but ${inWords(unchecked)}` };
  const summary = changes.length === 0 ? 'nothing changed' : 'each side can read the other’s data';
  return { verdict: 'safe', word: 'Compatible', summary };
}

/** A registry that holds `before` evidently tolerates its faults, so only new ones count. */
export function introducedRefusals(after: Schema, before: Schema | undefined): Refusal[] {
  const refusalsOf = (schema: Schema) => formats[schema.format].proposalRefusals(schema);
  const refusals = refusalsOf(after);
  if (refusals.length === 0 || !before) return refusals;
  const tolerated = new Set(refusalsOf(before).map(({ code, path }) => `${code} ${path}`));
  return refusals.filter(({ code, path }) => !tolerated.has(`${code} ${path}`));
}
