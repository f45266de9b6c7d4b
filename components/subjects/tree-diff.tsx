'use client';

import clsx from 'clsx';
import { Link2 } from 'lucide-react';
import { Fragment, useMemo, type ReactNode } from 'react';
import { FieldPath } from '@/components/ui/field-path';
import { FieldLink } from '@/components/ui/name-links';
import { Notice } from '@/components/ui/notice';
import { StatusBadge } from '@/components/ui/status-badge';
import type { Change } from '@/lib/domain/diff/change';
import type { TreeRow } from '@/lib/domain/diff/field-tree';
import { groupBy } from '@/lib/domain/group-by';
import type { Finding } from '@/lib/domain/meaning/finding';
import type { SchemaDiffData } from '@/lib/domain/diff/build-schema-diff';
import { Indent, outlineInWords } from './field-outline';
import { FindingNote } from './finding-note';
import { FoldedList } from './folded-list';
import { MarkedWords } from './marked-words';

export interface DiffOptions {
  /** `after` is a registered version, so its new fields have pages to link to. */
  afterIsRegistered?: boolean;
  /** Beside each change. */
  renderChange?: (change: Change) => ReactNode;
  /** Under the changed field, in place of the plain note. */
  renderFinding?: (finding: Finding) => ReactNode;
}

interface Props extends DiffOptions {
  subject: string;
  diff: SchemaDiffData;
  showAll: boolean;
  /** The id of the change or finding that the address names. */
  selected: string | undefined;
  onSelect: (id: string) => void;
}

const COLUMNS = 'grid grid-cols-2 gap-x-4 gap-y-1 px-3 md:grid-cols-[3fr_3fr_3fr_4fr]';
const SIGNS: Record<TreeRow['status'], { sign: string; look: string }> = {
  added: { sign: '+', look: 'bg-safe-soft text-safe' },
  removed: { sign: '−', look: 'bg-blocked-soft text-blocked' },
  changed: { sign: '~', look: 'bg-accent-soft text-accent' },
  holds: { sign: '', look: '' },
  unchanged: { sign: '', look: '' },
};

function byPath<Item extends { path: string }>(items: readonly Item[]): (path: string) => Item[] {
  const groups = groupBy(items, ({ path }) => path);
  return (path) => groups.get(path) ?? [];
}

export function TreeDiff(props: Props): ReactNode {
  const { subject, diff, showAll, selected, onSelect, renderChange, renderFinding, afterIsRegistered } = props;
  const { names } = diff;
  const at = useMemo(
    () => ({
      changes: byPath(diff.changes),
      findings: byPath(diff.findings),
      warnings: byPath(diff.warnings),
      backward: byPath(diff.reasons.backward.breakages),
      forward: byPath(diff.reasons.forward.breakages),
    }),
    [diff],
  );
  const selectedPath = [...diff.changes, ...diff.findings].find(({ id }) => id === selected)?.path;

  function renderSummary(change: Change): ReactNode {
    return (
      <div key={change.id} className="flex items-start gap-1.5">
        <span className="min-w-0 flex-1 wrap-anywhere">{change.summary}</span>
        {renderChange?.(change)}
        <ChangeLink change={change} onSelect={onSelect} />
      </div>
    );
  }

  function renderRow(row: TreeRow): ReactNode {
    const { path } = row;
    const [before, after] = [row.before, row.after].map((field) => field && outlineInWords(field));
    const [changes, findings, warnings] = [at.changes(path), at.findings(path), at.warnings(path)];
    const docs = changes.filter(({ kind }) => kind === 'doc');
    const broken = [
      ...(at.backward(path).length > 0 ? [names.after] : []),
      ...(at.forward(row.formerPath ?? path).length > 0 ? [names.before] : []),
    ];
    return (
      <div
        data-path={path}
        ref={path === selectedPath ? scrollIntoView : undefined}
        className={clsx('py-2', path === selectedPath && 'outline-2 -outline-offset-2 outline-accent')}
      >
        <div className={COLUMNS}>
          <div className="flex min-w-0 items-start gap-2 max-md:col-span-2">
            <span className={clsx('size-5 shrink-0 rounded-sm text-center font-mono', SIGNS[row.status].look)}>
              <span aria-hidden>{SIGNS[row.status].sign}</span>
              {SIGNS[row.status].sign && <span className="sr-only">{row.status}</span>}
            </span>
            <Indent depth={row.depth} />
            <span className="min-w-0">
              {!row.apart && (row.before ?? afterIsRegistered) ? (
                <FieldLink subject={subject} path={afterIsRegistered ? path : (row.formerPath ?? path)}>
                  {row.name}
                </FieldLink>
              ) : path === '' ? (
                <FieldPath path={path} />
              ) : (
                <span className="font-mono wrap-break-word">{row.name}</span>
              )}
            </span>
          </div>
          {(['before', 'after'] as const).map((side) => (
            <div key={side} className={clsx('min-w-0 font-mono wrap-anywhere', before === after && 'text-muted')}>
              <span className="sr-only">{names[side]}: </span>
              <MarkedWords side={side} before={before} after={after} />
              {!row[side] && (before ?? after) && <span className="text-muted">—</span>}
            </div>
          ))}
          <div className="min-w-0 space-y-1 wrap-anywhere max-md:col-span-2">
            {changes.filter(({ kind }) => kind !== 'doc').map(renderSummary)}
            {row.sameAs !== undefined && (
              <p className="text-muted">
                The same edit as <FieldPath path={row.sameAs} />
              </p>
            )}
            {broken.length > 0 && <StatusBadge status="blocked">Breaks {broken.join(' and ')} readers</StatusBadge>}
          </div>
        </div>
        {docs.map((doc) => (
          <div key={doc.id} className={clsx(COLUMNS, 'pt-1.5')}>
            {(['before', 'after'] as const).map((side) => (
              <p key={side} className="min-w-0 wrap-anywhere text-muted md:first:col-start-2">
                <MarkedWords side={side} before={doc.before} after={doc.after} />
              </p>
            ))}
            <div className="min-w-0 max-md:col-span-2">{renderSummary(doc)}</div>
          </div>
        ))}
        {findings.length + warnings.length > 0 && (
          <div className="space-y-2 pt-2 pr-3 pb-1 pl-3 md:pl-10">
            {findings.map((finding) => (
              <Fragment key={finding.id}>{renderFinding?.(finding) ?? <FindingNote finding={finding} />}</Fragment>
            ))}
            {warnings.map((warning) => (
              <Notice key={warning.message}>
                {warning.message} Add <code>{warning.fix}</code>
              </Notice>
            ))}
          </div>
        )}
      </div>
    );
  }

  return (
    <div role="group" aria-label="Changed fields" className="divide-y overflow-clip rounded-lg border">
      <div
        aria-hidden
        className={clsx(COLUMNS, 'top-0 z-10 h-8 items-center bg-subtle text-xs font-medium text-muted lg:sticky')}
      >
        <span className="pl-7 max-md:hidden">Field</span>
        <span>{names.before}</span>
        <span>{names.after}</span>
        <span className="max-md:hidden">Change</span>
      </div>
      <FoldedList
        items={diff.rows}
        isShown={(row) => showAll || row.status !== 'unchanged'}
        isTarget={(row) => row.path === selectedPath}
        foldedNoun="unchanged field"
      >
        {renderRow}
      </FoldedList>
    </div>
  );
}

function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'center' });
}

function ChangeLink({ change, onSelect }: { change: Change; onSelect: (id: string) => void }): ReactNode {
  return (
    <button
      type="button"
      aria-label={`Link to this change: ${change.summary}`}
      title={`Link to this change (${change.rule})`}
      onClick={() => onSelect(change.id)}
      className="-my-0.5 grid size-6 shrink-0 place-items-center rounded-sm text-muted hover:bg-hover hover:text-ink"
    >
      <Link2 className="size-3.5" />
    </button>
  );
}
