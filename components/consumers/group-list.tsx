'use client';

import { Users } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { DataTable, type Column } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Select } from '@/components/ui/fields';
import { Loaded } from '@/components/ui/loaded';
import { ServiceLink, TopicLink } from '@/components/ui/name-links';
import { RelativeTime } from '@/components/ui/relative-time';
import { SearchBox } from '@/components/ui/search-box';
import { StatusBadge, type Status } from '@/components/ui/status-badge';
import { Toolbar } from '@/components/ui/toolbar';
import type { ApiOutput } from '@/lib/client/api';
import { formatNumber } from '@/lib/client/format';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { useRefusal } from '@/lib/client/use-viewer';
import { GROUP_STANDINGS, type GroupStanding } from '@/lib/domain/inventory/group-standing';
import { ClaimDialog } from './claim-dialog';
import { groupFilters } from './consumer-filters';
import { Few, Nothing } from './place-links';
import { ReleaseDialog } from './release-dialog';
import { RetireDialog } from './retire-dialog';

type Group = ApiOutput<'GET /api/environments/{env}/groups'>['rows'][number];

const STANDINGS: Record<GroupStanding, { word: string; status: Status }> = {
  unclaimed: { word: 'Unclaimed', status: 'unknown' },
  claimed: { word: 'Claimed', status: 'info' },
  declared: { word: 'In a manifest', status: 'safe' },
  retired: { word: 'Retired', status: 'neutral' },
  ignored: { word: 'Ignored', status: 'neutral' },
};
const HAS_MEMBERS = 'A group with live members is not gone.';

const COLUMNS: Column<Group>[] = [
  {
    header: 'Group',
    cell: ({ name, problem, retirement, standing, services, topics }) => (
      <>
        <span className="font-mono wrap-break-word">{name}</span>
        {standing === 'unclaimed' && services.length > 0 && (
          <p className="text-xs text-muted">
            Its manifest leaves out {topics.flatMap((topic) => (topic.declared ? [] : topic.name)).join(', ')}
          </p>
        )}
        {problem && <p className="text-xs text-muted">It may read any topic. {problem}</p>}
        {retirement && (
          <p className="text-xs text-muted">
            {retirement.retiredBy}: {retirement.reason}
          </p>
        )}
      </>
    ),
  },
  {
    header: 'Standing',
    cell: ({ standing }) => <StatusBadge status={STANDINGS[standing].status}>{STANDINGS[standing].word}</StatusBadge>,
  },
  {
    header: 'Service',
    secondary: true,
    cell: ({ services, seen }) =>
      services.length === 0 && seen[0] ? (
        <span className="text-muted">
          Seen as{' '}
          <span className="font-mono">
            {seen[0].service} {seen[0].version}
          </span>
        </span>
      ) : (
        <Few
          items={services.map((service) => (
            <ServiceLink key={service} service={service} />
          ))}
        />
      ),
  },
  {
    header: 'Topics',
    secondary: true,
    cell: ({ topics }) => (
      <Few
        items={topics.map(({ name }) => (
          <TopicLink key={name} topic={name} />
        ))}
      />
    ),
  },
  {
    header: 'Lag',
    kind: 'numeric',
    secondary: true,
    cell: ({ lag }) => (lag === null ? <Nothing /> : formatNumber(lag)),
  },
  { header: 'Activity', secondary: true, cell: (group) => <Activity {...group} /> },
];

function Activity({ state, activeAt }: Group): ReactNode {
  if (state === 'active') return 'Has members';
  const words =
    { expired: 'Offsets expired, last change', undescribed: 'Members unknown, last change' }[state] ??
    'Idle, last change';
  return (
    <span className="text-muted">
      {words} <RelativeTime at={activeAt} />
    </span>
  );
}

function Actions({ env, group: { name, standing, state } }: { env: string; group: Group }): ReactNode {
  const refusal = useRefusal('inventory');
  if (standing === 'declared') return null;
  const edit = (
    <Button size="sm" disabledReason={refusal}>
      Edit
    </Button>
  );
  return (
    <div className="flex justify-end gap-1.5">
      <ClaimDialog env={env} groups={[name]} trigger={standing === 'claimed' ? edit : undefined} />
      {standing === 'unclaimed' && (
        <RetireDialog env={env} groups={[name]} disabledReason={state === 'active' && HAS_MEMBERS} />
      )}
      {standing === 'claimed' && <ReleaseDialog env={env} group={name} label="Release" />}
      {standing === 'retired' && <ReleaseDialog env={env} group={name} label="Restore" />}
    </div>
  );
}

export function GroupList({ env }: { env: string }): ReactNode {
  const { filters, setFilters, clearFilters, pagingOf } = useFilters(groupFilters);
  const groups = useApi('GET /api/environments/{env}/groups', { env, ...filters });
  const [ticked, setTicked] = useState<readonly string[]>([]);
  // Only what is on the screen can be acted on.
  const open = (groups.data?.rows ?? []).filter(({ standing }) => standing === 'unclaimed');
  const selected = open.filter(({ name }) => ticked.includes(name));

  const tick: Column<Group> = {
    header: 'Select',
    kind: 'actions',
    className: 'w-0 pr-0',
    cell: ({ name, standing }) =>
      standing === 'unclaimed' && (
        <input
          type="checkbox"
          aria-label={`Select ${name}`}
          className="block size-4 accent-accent-solid"
          checked={ticked.includes(name)}
          onChange={({ target }) =>
            setTicked(target.checked ? [...ticked, name] : ticked.filter((each) => each !== name))
          }
        />
      ),
  };
  const actions: Column<Group> = {
    header: 'Actions',
    kind: 'actions',
    cell: (group) => <Actions env={env} group={group} />,
  };

  return (
    <>
      <Toolbar end={open.length > 0 && <BulkActions env={env} open={open} selected={selected} onSelect={setTicked} />}>
        <SearchBox label="Search groups" value={filters.search} onChange={(search) => setFilters({ search })} />
        <Select
          label="Standing"
          hideLabel
          options={[
            { value: '', label: 'Any standing' },
            ...GROUP_STANDINGS.map((value) => ({ value, label: STANDINGS[value].word })),
          ]}
          value={filters.standing ?? ''}
          onChange={({ target }) =>
            setFilters({ standing: GROUP_STANDINGS.find((each) => each === target.value) ?? null })
          }
        />
      </Toolbar>
      <Loaded query={groups}>
        {({ rows, total }) => (
          <DataTable
            label="Groups"
            rows={rows}
            columns={[...(open.length > 0 ? [tick] : []), ...COLUMNS, actions]}
            rowKey={({ name }) => name}
            paging={pagingOf(total)}
            onClearFilters={clearFilters}
            empty={
              <EmptyState icon={Users} title="No groups found" command="readership sync --wait">
                Each sync lists the consumer groups on this environment’s brokers.
              </EmptyState>
            }
          />
        )}
      </Loaded>
    </>
  );
}

interface BulkProps {
  env: string;
  open: readonly Group[];
  selected: readonly Group[];
  onSelect: (names: readonly string[]) => void;
}

function BulkActions({ env, open, selected, onSelect }: BulkProps): ReactNode {
  const none = selected.length === 0 && 'Select some groups first.';
  const [mayNotClaim, mayNotRetire] = [useRefusal('inventory'), useRefusal('vouch')];
  const isAll = selected.length === open.length;
  const props = { env, groups: selected.map(({ name }) => name), onDone: () => onSelect([]) };
  const whyNotRetire = mayNotRetire ?? (none || (selected.some(({ state }) => state === 'active') && HAS_MEMBERS));
  return (
    <>
      <Button variant="ghost" onClick={() => onSelect(isAll ? [] : open.map(({ name }) => name))}>
        {isAll ? 'Select none' : `Select ${open.length} unclaimed`}
      </Button>
      <RetireDialog {...props} trigger={<Button disabledReason={whyNotRetire}>Retire selected</Button>} />
      <ClaimDialog
        {...props}
        trigger={
          <Button variant="primary" disabledReason={mayNotClaim ?? none}>
            Claim selected
          </Button>
        }
      />
    </>
  );
}
