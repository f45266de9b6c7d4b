'use client';

import { ChevronsDown, UnfoldVertical } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import { formatCount, formatNumber } from '@/lib/client/format';
import { useHydrated } from '@/lib/client/use-hydrated';
import { foldRuns } from './fold-runs';

const BATCH = 200;
/** Rows that come after the one that a link leads to. */
const BEYOND_TARGET = 20;

interface Props<Item> {
  items: readonly Item[];
  /** What it leaves out is folded. */
  isShown?: (item: Item, index: number) => boolean;
  /** It is drawn however far down it lies. */
  isTarget?: (item: Item) => boolean;
  /** "unchanged field". */
  foldedNoun?: string;
  minimumFold?: number;
  children: (item: Item, index: number) => ReactNode;
}

/** A long list, with the dull runs folded, drawn a batch at a time. */
export function FoldedList<Item>(props: Props<Item>): ReactNode {
  const { items, isShown = () => true, isTarget, foldedNoun = 'row', minimumFold, children } = props;
  const [opened, setOpened] = useState<ReadonlySet<number>>(new Set());
  const [wanted, setWanted] = useState(BATCH);
  const entries = foldRuns(items, isShown, { opened, minimum: minimumFold });
  const limit = Math.max(wanted, entries.findIndex((entry) => !entry.folded && isTarget?.(entry.item)) + BEYOND_TARGET);

  function open(index: number, length: number) {
    setOpened(new Set(opened).add(index));
    setWanted(limit + length);
  }

  return (
    <>
      {entries.slice(0, limit).map((entry) => (
        <Fragment key={entry.index}>
          {entry.folded ? (
            <WideButton onClick={() => open(entry.index, entry.folded.length)}>
              <UnfoldVertical className="size-3.5" /> {formatCount(entry.folded.length, foldedNoun)}
            </WideButton>
          ) : (
            children(entry.item, entry.index)
          )}
        </Fragment>
      ))}
      {entries.length > limit && (
        <WideButton onClick={() => setWanted(limit * 3)}>
          <ChevronsDown className="size-3.5" /> Show more ({formatNumber(entries.length - limit)} rows to go)
        </WideButton>
      )}
    </>
  );
}

function WideButton({ onClick, children }: { onClick: () => void; children: ReactNode }): ReactNode {
  return (
    <button
      type="button"
      disabled={!useHydrated()}
      onClick={onClick}
      className="flex h-7 w-full items-center gap-2.5 bg-subtle px-3 text-xs text-muted -outline-offset-2 hover:bg-hover hover:text-ink"
    >
      {children}
    </button>
  );
}
