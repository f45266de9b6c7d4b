'use client';

import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { DataTable, type Column } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Loaded } from '@/components/ui/loaded';
import { Tags } from '@/components/ui/tag';
import type { ApiOutput } from '@/lib/client/api';
import { useApi } from '@/lib/client/use-api';
import { hasRole, type Role } from '@/lib/domain/access/permissions';

type Team = ApiOutput<'GET /api/teams'>['rows'][number];

function membersOf(team: Team, { signing }: { signing: boolean }): string[] {
  return team.members.filter(({ role }) => hasRole(role as Role, 'approver') === signing).map(({ email }) => email);
}

const COLUMNS: Column<Team>[] = [
  { header: 'Team', className: 'font-medium', cell: ({ name }) => name },
  {
    header: 'Who signs for it',
    cell: (team) => <Tags names={membersOf(team, { signing: true })} none="Nobody, so any approver stands in" />,
  },
  { header: 'Other members', cell: (team) => <Tags names={membersOf(team, { signing: false })} none="None" /> },
];

export function Teams(): ReactNode {
  const teams = useApi('GET /api/teams', {});
  const empty = (
    <EmptyState icon={Users} title="No teams yet">
      A team comes to be when a service’s manifest names it, or when an admin puts a person in it.
    </EmptyState>
  );
  return (
    <Loaded query={teams}>
      {({ rows }) => (
        <DataTable label="Teams" rows={rows} columns={COLUMNS} rowKey={({ name }) => name} empty={empty} />
      )}
    </Loaded>
  );
}
