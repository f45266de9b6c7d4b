'use client';

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Fold } from '@/components/ui/fold';
import { Link } from '@/components/ui/link';
import { Loaded } from '@/components/ui/loaded';
import { FieldLink } from '@/components/ui/name-links';
import { SearchBox } from '@/components/ui/search-box';
import { Section } from '@/components/ui/section';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { Toolbar } from '@/components/ui/toolbar';
import { VersionChip } from '@/components/ui/version-chip';
import type { ApiOutput } from '@/lib/client/api';
import { formatCount, formatNumber } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { Indent, outlineInWords } from './field-outline';
import { FoldedList } from './folded-list';
import { overviewFilters, type SubjectProps } from './subject-filters';
import { VersionSelect } from './version-select';

type Tree = ApiOutput<'GET /api/environments/{env}/subjects/{subject}/tree'>;

const COLUMNS = 'grid gap-x-4 gap-y-1 px-3 md:grid-cols-[3fr_3fr_4fr_4fr]';
const VIEWS = [
  { value: 'fields', label: 'Tree' },
  { value: 'text', label: 'Text' },
] as const;

export function FieldTree({ env, subject }: SubjectProps): ReactNode {
  const { filters, setFilters } = useFilters(overviewFilters);
  const { version, view, search = '' } = filters;
  const query = useApi('GET /api/environments/{env}/subjects/{subject}/tree', { env, subject, version });
  return (
    <Section
      title="Fields"
      count={query.data?.fields.length}
      description={query.data?.doc && <span className="line-clamp-3 wrap-anywhere">{query.data.doc}</span>}
      action={
        <Toolbar>
          {view === 'fields' && (
            <SearchBox label="Find a field" value={search} onChange={(text) => setFilters({ search: text })} />
          )}
          <VersionSelect
            {...{ env, subject }}
            label="Version shown"
            value={version ?? query.data?.version}
            onChange={(chosen) => setFilters({ version: chosen })}
          />
          <SegmentedControl label="View" value={view} options={VIEWS} onChange={(next) => setFilters({ view: next })} />
        </Toolbar>
      }
    >
      <Loaded query={query}>
        {(tree) =>
          view === 'text' ? (
            <pre
              tabIndex={0}
              role="group"
              aria-label="Schema text"
              className="max-h-[70dvh] overflow-auto rounded-lg border bg-subtle p-4 text-xs leading-5"
            >
              {tree.text}
            </pre>
          ) : (
            <Fields {...{ env, subject, tree, search }} onClear={() => setFilters({ search: null })} />
          )
        }
      </Loaded>
    </Section>
  );
}

function Fields(props: SubjectProps & { tree: Tree; search: string; onClear: () => void }): ReactNode {
  const { env, subject, tree, onClear } = props;
  const search = props.search.trim().toLowerCase();
  const matches = ({ path, doc }: { path: string; doc?: string }) =>
    `${path} ${doc ?? ''}`.toLowerCase().includes(search);
  const [fields, gone] = [tree.fields.filter(matches), tree.gone.filter(matches)];
  return (
    <>
      <div role="group" aria-label="Fields" className="divide-y overflow-clip rounded-lg border">
        <div
          aria-hidden
          className={clsx(COLUMNS, 'h-8 items-center bg-subtle text-xs font-medium text-muted max-md:hidden')}
        >
          <span>Field</span>
          <span>Type</span>
          <span>Doc</span>
          <span>History</span>
        </div>
        {fields.length === 0 &&
          (search ? (
            <EmptyState title="No field matches" action={<Button onClick={onClear}>Clear the search</Button>} />
          ) : (
            <EmptyState title="No fields">Each record is one value, of type {tree.type}.</EmptyState>
          ))}
        <FoldedList items={fields}>
          {(field) => (
            <div data-path={field.path} className={clsx(COLUMNS, 'py-2 *:min-w-0 hover:bg-subtle')}>
              <div className="flex">
                <Indent depth={search ? 0 : field.depth} />
                <span className="min-w-0">
                  <FieldLink subject={subject} path={field.path}>
                    {search ? undefined : field.name}
                  </FieldLink>
                </span>
              </div>
              <span className="font-mono wrap-anywhere">{outlineInWords(field)}</span>
              <span title={field.doc} className="line-clamp-2 self-start wrap-anywhere text-muted">
                {field.doc}
              </span>
              <History {...{ env, subject, field }} />
            </div>
          )}
        </FoldedList>
        {!tree.complete && (
          <p className="px-3 py-2 text-muted">
            These are the {formatNumber(tree.fields.length)} paths nearest the root. The text has every field.
          </p>
        )}
      </div>
      {gone.length > 0 && (
        <Fold summary={`${formatCount(gone.length, 'field')} that earlier versions had`}>
          <div className="divide-y overflow-clip rounded-lg border">
            <FoldedList items={gone}>
              {({ path, type, version, from }) => (
                <div className={clsx(COLUMNS, 'py-2 *:min-w-0')}>
                  <FieldLink subject={subject} path={path} />
                  <span className="font-mono md:col-span-2">{type}</span>
                  <Link href={routes.diff(env, subject, { before: from, after: version })}>Removed in v{version}</Link>
                </div>
              )}
            </FoldedList>
          </div>
        </Fold>
      )}
    </>
  );
}

function History({ env, subject, field }: SubjectProps & { field: Tree['fields'][number] }): ReactNode {
  const lines = field.events.toReversed().map(({ id, version, from, summary }) => (
    <Link
      key={`${version} ${id}`}
      href={routes.diff(env, subject, { before: from, after: version, change: id })}
      className="flex w-fit items-start gap-2 rounded-xs wrap-anywhere hover:text-accent"
    >
      <VersionChip version={version} /> {summary}
    </Link>
  ));
  if (field.events[0]?.version !== field.since) {
    lines.push(
      <span key="since" className="flex items-start gap-2 text-muted">
        <VersionChip version={field.since} /> First seen
      </span>,
    );
  }
  const [newest, ...older] = lines;
  return (
    <div className="space-y-1">
      {newest}
      {older.length > 1 ? <Fold summary={`${older.length} earlier`}>{older}</Fold> : older}
    </div>
  );
}
