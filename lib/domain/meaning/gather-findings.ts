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
  site: Site;
}

/** One finding for each edit, however many rules it troubles and however many places it shows in. */
export function gatherFindings(raised: readonly Raised[]): Finding[] {
  const byAnchor = new Map<string, [Raised, ...Raised[]]>();
  const shared = new Map(
    raised.flatMap(({ site, sharedAs }) => (sharedAs === undefined ? [] : [[site.anchor, sharedAs]])),
  );
  for (const each of raised) {
    const anchor = shared.get(each.site.anchor) ?? each.site.anchor;
    if (!byAnchor.get(anchor)?.push(each)) byAnchor.set(anchor, [each]);
  }
  return Array.from(byAnchor, ([anchor, concerns]) => toFinding(anchor, concerns));
}

/** The first concern leads. The others are named in it and are part of its id, so no sign-off covers one unseen. */
export function toFinding(anchor: string, concerns: readonly [Raised, ...Raised[]]): Finding {
  const distinct = new Map(concerns.map((concern) => [JSON.stringify([concern.rule, concern.essence]), concern]));
  const [{ rule, site, title, evidence, effect, question, alternative }] = concerns;
  const others = [...distinct.values()].slice(1).map((other) => other.title);
  return {
    id: sha256(JSON.stringify([anchor, [...distinct.keys()].sort()])).slice(0, 16),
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
