import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Fold } from '@/components/ui/fold';
import { STATUS_LOOKS } from '@/components/ui/status-badge';
import { Tag } from '@/components/ui/tag';
import { formatCount } from '@/lib/client/format';
import { asSentence, readingInWords, registryInWords } from '@/lib/domain/compatibility/direction-words';
import type { PairExplanation } from '@/lib/domain/compatibility/explain-pair';
import type { Counterexample, Pair } from '@/lib/domain/formats/format';

const FIRST_SHOWN = 3;
const MAX_SHOWN = 200;

interface Props {
  names: Pair<string>;
  explanation: PairExplanation;
  /** "Backward". */
  label?: string;
  /** Opens the first counterexample. */
  open?: boolean;
}

/** Whether one reader can read one writer, what the registry says, and why not. */
export function PairReasons({ names, explanation, label, open }: Props): ReactNode {
  const { readable, registry, breakages } = explanation;
  const { Icon, text } = STATUS_LOOKS[readable ? 'safe' : 'blocked'];
  const differs = registry.compatible !== readable || registry.noVerdict !== undefined;
  return (
    <div className="flex min-w-0 gap-2.5">
      <Icon className={clsx('mt-0.5', text)} />
      <div className="min-w-0 flex-1 space-y-2 wrap-anywhere">
        <div>
          <p className="flex items-start justify-between gap-2 text-base font-medium">
            {readingInWords(names, readable)} {label && <Tag>{label}</Tag>}
          </p>
          <p className={differs ? 'text-review' : 'text-muted'}>{registryInWords(explanation)}</p>
        </div>
        <Reasons
          items={
            readable
              ? registry.refusals.map(({ code, message }) => (
                  <>
                    {asSentence(message)} <code className="text-xs text-muted">{code}</code>
                  </>
                ))
              : breakages.map(({ rule, message, counterexample }, index) => (
                  <>
                    {asSentence(message)} <code className="text-xs text-muted">{rule}</code>
                    <Fold summary="Counterexample" open={open && index === 0}>
                      <Example counterexample={counterexample} />
                    </Fold>
                  </>
                ))
          }
        />
      </div>
    </div>
  );
}

function Reasons({ items }: { items: ReactNode[] }): ReactNode {
  const list = (from: number, to: number) => (
    <ul className="space-y-1.5">
      {items.slice(from, to).map((item, index) => (
        <li key={index}>{item}</li>
      ))}
    </ul>
  );
  if (items.length === 0) return null;
  return (
    <>
      {list(0, FIRST_SHOWN)}
      {items.length > FIRST_SHOWN && (
        <Fold summary={formatCount(items.length - FIRST_SHOWN, 'more reason')}>
          {list(FIRST_SHOWN, MAX_SHOWN)}
          {items.length > MAX_SHOWN && <p className="text-muted">The first {MAX_SHOWN} are listed here.</p>}
        </Fold>
      )}
    </>
  );
}

function Example({ counterexample }: { counterexample: Counterexample }): ReactNode {
  if (!counterexample.found) return <p className="text-muted">{asSentence(counterexample.why)}</p>;
  return (
    <dl className="divide-y rounded-md border bg-subtle text-xs *:space-y-1 *:px-3 *:py-2">
      <div>
        <dt className="text-muted">The writer may produce</dt>
        <dd tabIndex={0} className="max-h-40 overflow-y-auto font-mono whitespace-pre-wrap">
          {counterexample.record}
        </dd>
      </div>
      <div>
        <dt className="text-muted">What the reader makes of it</dt>
        <dd className="font-mono text-blocked">{counterexample.error}</dd>
      </div>
    </dl>
  );
}
