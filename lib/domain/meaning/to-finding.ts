import type { Place } from '@/lib/domain/diff/alignment';
import { sha256 } from '@/lib/domain/hash';
import type { Finding } from './finding';
import type { Concern } from './rule';

export interface Site extends Place {
  /** Names what was edited in a way that edits elsewhere leave alone. A shortest path would not. */
  anchor: string;
}

export interface Raised extends Concern {
  rule: string;
}

/** One edit is one finding: the first concern leads, and the others are named in it and are part of its id. */
export function toFinding(
  { anchor, path, paths, morePaths }: Site,
  lead: Raised,
  others: readonly Raised[] = [],
): Finding {
  const essences = [lead, ...others].map(({ rule, essence }) => [rule, ...essence]);
  const { rule, title, evidence, effect, question, alternative } = lead;
  return {
    id: sha256(JSON.stringify([anchor, essences])).slice(0, 16),
    rule,
    path,
    paths,
    morePaths,
    title,
    evidence,
    effect: others.length === 0 ? effect : `${effect} Also changed: ${others.map((other) => other.title).join('; ')}.`,
    question,
    alternative,
  };
}
