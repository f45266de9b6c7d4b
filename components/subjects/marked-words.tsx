import { diffWordsWithSpace } from 'diff';
import type { ReactNode } from 'react';
import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';

/** Past this the texts have little in common, and marks would be noise. */
const MAX_EDITS = 120;

interface Props extends Partial<BeforeAndAfter<string>> {
  side: keyof BeforeAndAfter<string>;
}

/** One side of two texts, with the words that the other lacks marked. */
export function MarkedWords({ side, ...texts }: Props): ReactNode {
  const { before, after } = texts;
  const parts = before && after && before !== after && diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS });
  if (!parts) return texts[side];
  return parts.map(({ value, added, removed }, index) => {
    if (!added && !removed) return value;
    if (side === 'before' ? added : removed) return null;
    return added ? (
      <ins key={index} className="rounded-xs bg-safe-line text-ink no-underline">
        {value}
      </ins>
    ) : (
      <del key={index} className="rounded-xs bg-blocked-line text-ink no-underline">
        {value}
      </del>
    );
  });
}
