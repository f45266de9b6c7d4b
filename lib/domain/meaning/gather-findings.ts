import type { Place } from '@/lib/domain/diff/alignment';
import { groupBy } from '@/lib/domain/group-by';
import { sha256 } from '@/lib/domain/hash';
import type { Finding } from './finding';
import type { Concern } from './rule';

export interface Site extends Place {
  /** Names what was edited in a way that edits elsewhere leave alone. A shortest path would not. */
  anchor: string;
}

export interface Raised extends Concern {
  rule: string;
  site: Site;
}

/** One finding for each edit, however many rules it troubles and however many places it shows in. */
export function gatherFindings(raised: readonly Raised[]): Finding[] {
  const shared = new Map(
    raised.flatMap(({ site, sharedAs }) => (sharedAs === undefined ? [] : [[site.anchor, sharedAs]])),
  );
  const byAnchor = groupBy(raised, ({ site }) => shared.get(site.anchor) ?? site.anchor);
  return Array.from(byAnchor, ([anchor, concerns]) => toFinding(anchor, concerns));
}

/** The first concern leads. The others are named in it and are part of its id, so no sign-off covers one unseen. */
export function toFinding(anchor: string, concerns: readonly [Raised, ...Raised[]]): Finding {
  const essences = new Set(concerns.map((concern) => JSON.stringify([concern.rule, concern.essence])));
  const [{ rule, site, title, evidence, effect, question, alternative }] = concerns;
  const others = [...new Set(concerns.filter((each) => each.sharedAs === undefined).map((each) => each.title))].filter(
    (each) => each !== title,
  );
  return {
    id: sha256(JSON.stringify([anchor, [...essences].sort()])).slice(0, 16),
    rule,
    path: site.path,
    paths: [...new Set(concerns.flatMap((concern) => concern.site.paths))],
    morePaths: concerns.some((concern) => concern.site.morePaths),
    title,
    evidence,
    effect: others.length === 0 ? effect : `${effect} Also changed: ${others.join('; ')}.`,
    question,
    alternative,
  };
}
