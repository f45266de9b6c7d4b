import type { Pair } from '@/lib/domain/formats/format';
import type { PairExplanation } from './explain-pair';
import { UPGRADE_ORDER_WORDS, type UpgradeOrder } from './modes';

/** "A v2 reader can read v1 data". `names` are short, such as `v2` or `new`. */
export function readingInWords({ reader, writer }: Pair<string>, readable: boolean): string {
  const article = /^[aeiou]/.test(reader) ? 'An' : 'A';
  return `${article} ${reader} reader ${readable ? 'can' : 'can’t'} read ${writer} data`;
}

/** The registry's answer, and that it differs from a real reader's where it does. */
export function registryInWords({ registry, readable }: Pick<PairExplanation, 'registry' | 'readable'>): string {
  if (registry.noVerdict !== undefined) return `The registry would give no answer: ${registry.noVerdict}`;
  if (registry.compatible === readable) return 'The registry agrees.';
  return readable
    ? 'The registry calls this incompatible, though a real reader copes.'
    : 'The registry calls this compatible, yet real data fails or is lost.';
}

/** The order follows from shape alone, so with a finding it is not the whole story. */
export function upgradeInWords({ upgradeOrder, signoff }: { upgradeOrder: UpgradeOrder; signoff: boolean }): string {
  const caveat = signoff ? ' That covers decoding only: a reader may have to change first for a new meaning.' : '';
  return UPGRADE_ORDER_WORDS[upgradeOrder] + caveat;
}

/** "v1, v2 and v5", with a run of three or more as "v1 to v9". */
export function versionsInWords(versions: readonly number[]): string {
  const runs: number[][] = [];
  for (const version of versions) {
    const run = runs.at(-1);
    if (run?.at(-1) === version - 1) run.push(version);
    else runs.push([version]);
  }
  const parts = runs.flatMap((run) =>
    run.length > 2 ? `v${run[0]} to v${run.at(-1)}` : run.map((each) => `v${each}`),
  );
  return parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}` : parts.join('');
}

/** Makes a sentence of a clause. One that begins with a field's name keeps that name's case. */
export function asSentence(clause: string): string {
  const start = /^(the|an?|no|nothing|each|[a-z ]+ mode) /.test(clause)
    ? clause.charAt(0).toUpperCase() + clause.slice(1)
    : clause;
  return start.endsWith('.') ? start : `${start}.`;
}
