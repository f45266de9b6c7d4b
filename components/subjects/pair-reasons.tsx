import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Fold } from '@/components/ui/fold';
import { STATUS_LOOKS } from '@/components/ui/status-badge';
import { Tag } from '@/components/ui/tag';
import { formatCount } from '@/lib/client/format';
import { asSentence, readingInWords, registryInWords } from '@/lib/domain/compatibility/direction-words';
import type { PairExplanation } from '@/lib/domain/compatibility/explain-pair';
import type { Counterexample, Pair } from '@/lib/domain/formats/format';

const MAX_SHOWN = 200;

interface Props {
  names: Pair<string>;
  explanation: PairExplanation;
  /** "Backward". */
  label?: string;
  /** Lists the reasons, and opens the first. Otherwise several are folded. */
  open?: boolean;
}

/** Whether one reader can read one writer, what the registry says, and why not. */
export function PairReasons({ names, explanation, label, open }: Props): ReactNode {
  const { readable, registry, breakages } = explanation;
  const { Icon, text } = STATUS_LOOKS[readable ? 'safe' : 'blocked'];
  const differs = registry.compatible !== readable || registry.noVerdict !== undefined;
  const reasons: { message: string; rule: string; counterexample?: Counterexample }[] = readable
    ? registry.refusals.map(({ code, message }) => ({ message, rule: code }))
    : breakages;
  const list = reasons.length > 0 && (
    <div className="space-y-1.5">
      {reasons.slice(0, MAX_SHOWN).map(({ message, rule, counterexample }, index) => (
        <details key={index} open={open && index === 0}>
          <summary className="flex list-none gap-1.5 rounded-sm py-0.5 hover:text-accent">
            <ChevronRight className="mt-0.5 text-muted transition-transform [[open]>summary>&]:rotate-90" />
            {asSentence(message)}
          </summary>
          <div className="space-y-1.5 py-1.5 pl-5.5">
            {counterexample && <Example counterexample={counterexample} />}
            <p className="text-xs text-muted">
              {readable ? 'The registry’s code' : 'Rule'}: <code>{rule}</code>
            </p>
          </div>
        </details>
      ))}
      {reasons.length > MAX_SHOWN && (
        <p className="text-muted">And {formatCount(reasons.length - MAX_SHOWN, 'other')}.</p>
      )}
    </div>
  );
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
        {!open && reasons.length > 1 ? <Fold summary={formatCount(reasons.length, 'reason')}>{list}</Fold> : list}
      </div>
    </div>
  );
}

/** So that lines break between fields. Parsing it would lose a 64-bit number's digits. */
function withSpaces(json: string): string {
  return json.replaceAll(/"(?:[^"\\]|\\.)*"|([,:])/g, (text, mark?: string) => (mark ? `${mark} ` : text));
}

function Example({ counterexample }: { counterexample: Counterexample }): ReactNode {
  if (!counterexample.found) return <p className="text-muted">{asSentence(counterexample.why)}</p>;
  return (
    <dl className="divide-y rounded-md border bg-subtle text-xs *:space-y-1 *:px-3 *:py-2">
      <div>
        <dt className="text-muted">Counterexample: the writer may produce</dt>
        <dd tabIndex={0} className="max-h-40 overflow-y-auto font-mono whitespace-pre-wrap">
          {withSpaces(counterexample.record)}
        </dd>
      </div>
      <div>
        <dt className="text-muted">What the reader makes of it</dt>
        <dd className="font-mono text-blocked">{counterexample.error}</dd>
      </div>
    </dl>
  );
}
