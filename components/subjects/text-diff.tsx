'use client';

import clsx from 'clsx';
import { useMemo, type ReactNode } from 'react';
import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import { FoldedList } from './folded-list';
import { linePairs, unify, type LinePair } from './line-pairs';
import { MarkedWords } from './marked-words';

const CONTEXT_LINES = 4;

interface Props {
  text: BeforeAndAfter<string>;
  names: BeforeAndAfter<string>;
  unified: boolean;
  showAll: boolean;
}

export function TextDiff({ text, names, unified, showAll }: Props): ReactNode {
  const pairs = useMemo(() => linePairs(text), [text]);
  const lines: (LinePair & { side?: keyof typeof text })[] = useMemo(
    () => (unified ? unify(pairs) : pairs),
    [pairs, unified],
  );
  const isNearChange = (index: number) =>
    lines.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1).some(({ changed }) => changed);

  return (
    <div className="overflow-clip rounded-lg border">
      <div className="flex h-8 items-center border-b bg-subtle text-xs font-medium text-muted *:flex-1 *:px-3">
        <span>{unified ? `${names.before} → ${names.after}` : names.before}</span>
        {!unified && <span>{names.after}</span>}
      </div>
      {text.before === text.after && (
        <p className="border-b px-3 py-2 text-muted">
          The texts are the same. Any change is in a schema that this one refers to, and the field view shows it.
        </p>
      )}
      <FoldedList
        key={String(unified)}
        items={lines}
        isShown={(_, index) => showAll || isNearChange(index)}
        foldedNoun="unchanged line"
        minimumFold={CONTEXT_LINES}
      >
        {(pair) => (
          <div className="flex divide-x font-mono text-xs leading-5">
            <Half pair={pair} side={pair.side ?? 'before'} />
            {!pair.side && <Half pair={pair} side="after" />}
          </div>
        )}
      </FoldedList>
    </div>
  );
}

function Half({ pair, side }: { pair: LinePair; side: 'before' | 'after' }): ReactNode {
  const line = pair[side];
  const [sign, tint] = side === 'before' ? ['−', 'bg-blocked-soft'] : ['+', 'bg-safe-soft'];
  if (!line) return <div className="flex-1 bg-subtle" />;
  return (
    <div className={clsx('flex min-w-0 flex-1', pair.changed && tint)}>
      <span className="w-12 shrink-0 pr-2 text-right text-muted select-none">{line.number}</span>
      <span className="w-4 shrink-0 select-none">{pair.changed && sign}</span>
      <span className="min-w-0 pr-2 wrap-anywhere whitespace-pre-wrap">
        {pair.changed ? <MarkedWords side={side} before={pair.before?.text} after={pair.after?.text} /> : line.text}
      </span>
    </div>
  );
}
