import clsx from 'clsx';
import type { ReactNode } from 'react';
import { TopicLink } from '@/components/ui/name-links';
import { StatusBadge } from '@/components/ui/status-badge';
import { Tag } from '@/components/ui/tag';
import { formatCount, formatNumber } from '@/lib/client/format';
import { MASK, STATE_WORDS, type Trial, type ValueRow } from '@/lib/domain/payloads/checks/payload-check';

const CELL = 'px-3 py-1.5 text-left align-top wrap-anywhere';

/** One payload's values, as they were written and as they were read. */
export function ValueTable({
  trial: { writer, reader, position, error, rows, moreRows },
}: {
  trial: Trial;
}): ReactNode {
  return (
    <div className="overflow-clip rounded-md border">
      <table aria-label={`Written by ${writer}, read by ${reader}`} className="w-full table-fixed">
        <thead className="bg-subtle text-xs text-muted">
          <tr className="[&>th]:font-medium">
            <th className={clsx(CELL, 'w-[28%]')}>Field</th>
            <th className={clsx(CELL, 'w-[30%]')}>Written by {writer}</th>
            <th className={CELL}>Read by {reader}</th>
          </tr>
        </thead>
        <tbody className="divide-y border-t">
          {rows.map((row, index) => (
            <tr key={index} className={clsx(row.state === 'changed' && 'bg-review-soft')}>
              <th scope="row" className={clsx(CELL, 'font-mono text-xs leading-5 font-normal')}>
                {row.place || 'The record'}
              </th>
              <td className={CELL}>
                {row.written === undefined ? (
                  <span className="text-muted">not written</span>
                ) : (
                  <Value text={row.written} />
                )}
              </td>
              {error === undefined ? (
                <ReadCell {...row} />
              ) : (
                index === 0 && <ErrorCell error={error} span={rows.length} />
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="border-t bg-subtle px-3 py-1.5 text-xs text-muted">
        {position ? (
          <>
            A real record: <TopicLink topic={position.topic} />, partition {position.partition}, offset{' '}
            {formatNumber(position.offset)}.
          </>
        ) : (
          'A generated record.'
        )}
        {moreRows > 0 && ` It has ${formatCount(moreRows, 'more value')}.`}
        {rows.length === 0 && error !== undefined && ` ${error}`}
      </p>
    </div>
  );
}

function ReadCell({ read, state }: ValueRow): ReactNode {
  return (
    <td className={CELL}>
      <span className="flex flex-wrap items-center gap-x-2">
        {read !== undefined && <Value text={read} />}
        {state === 'changed' && <StatusBadge status="needs-review">{STATE_WORDS.changed}</StatusBadge>}
        {state === 'default' && <StatusBadge status="info">{STATE_WORDS.default}</StatusBadge>}
        {(state === 'absent' || state === 'dropped') && <span className="text-muted">{STATE_WORDS[state]}</span>}
      </span>
    </td>
  );
}

function ErrorCell({ error, span }: { error: string; span: number }): ReactNode {
  return (
    <td rowSpan={span} className={clsx(CELL, 'bg-blocked-soft text-blocked')}>
      <span className="font-medium">Not decoded.</span> {error}
    </td>
  );
}

function Value({ text }: { text: string }): ReactNode {
  return text === MASK ? <Tag>masked</Tag> : <span className="font-mono text-xs leading-5">{text}</span>;
}
