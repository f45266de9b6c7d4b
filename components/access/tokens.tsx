'use client';

import { KeyRound, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { DataTable, type Column } from '@/components/ui/data-table';
import { FormDialog } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { Checkbox, FieldGroup, Select, TextField } from '@/components/ui/fields';
import type { FormValues } from '@/components/ui/form';
import { Loaded } from '@/components/ui/loaded';
import { RelativeTime, useNow } from '@/components/ui/relative-time';
import { StatusBadge } from '@/components/ui/status-badge';
import { Tags } from '@/components/ui/tag';
import { Toolbar } from '@/components/ui/toolbar';
import type { ApiInput, ApiOutput } from '@/lib/client/api';
import { useApi, useApiMutation } from '@/lib/client/use-api';
import { useViewer } from '@/lib/client/use-viewer';
import { SCOPES, type Scope } from '@/lib/domain/access/permissions';
import { SecretNotice } from './secret-notice';

type Token = ApiOutput<'GET /api/tokens'>['rows'][number];

const SCOPE_WORDS: Record<Scope, string> = {
  read: 'Read everything. Every token can.',
  check: 'Check schemas and deployments, and start a sync.',
  inventory: 'Record deployments and claim groups.',
  contracts: 'Change contracts and deprecations.',
  registry: 'Register schemas through the guard.',
  'break-glass': 'Get one schema past the guard in an emergency. For approvers.',
  payloads: 'Look at real payloads. For approvers.',
  admin: 'All that a token can do, but for break-glass and payloads. For admins.',
};
const PIPELINE_SCOPES: readonly Scope[] = ['read', 'check', 'inventory'];

const LIFETIMES = [
  { value: 30, label: 'In 30 days' },
  { value: 90, label: 'In 90 days' },
  { value: 365, label: 'In a year' },
  { value: '', label: 'Never' },
];

const COLUMNS: Column<Token>[] = [
  { header: 'Token', className: 'font-medium', cell: ({ name }) => name },
  { header: 'Scopes', cell: ({ scopes }) => <Tags names={scopes} none="None" /> },
  { header: 'Team', secondary: true, cell: ({ team }) => team ?? <span className="text-muted">Any</span> },
  {
    header: 'Acts for',
    secondary: true,
    cell: ({ person }) => person ?? <span className="text-muted">No person</span>,
  },
  { header: 'Created', secondary: true, cell: ({ createdAt }) => <RelativeTime at={createdAt} /> },
  { header: 'Expires', cell: ({ expiresAt }) => <Expiry at={expiresAt} /> },
  { header: 'Actions', kind: 'actions', cell: (token) => <Revoke token={token} /> },
];

export function Tokens(): ReactNode {
  const tokens = useApi('GET /api/tokens', {});
  const create = useApiMutation('POST /api/tokens');
  const revoked = tokens.isSuccess && !tokens.data.rows.some(({ id }) => id === create.data?.id);
  const createDialog = (
    <FormDialog
      trigger={
        <Button variant="primary">
          <Plus /> Create a token
        </Button>
      }
      title="Create a token"
      description="It acts for you: you are the author of whatever it proposes, so you can’t sign that off."
      submitLabel="Create token"
      onSubmit={(form) => create.submit(tokenOf(form))}
    >
      <TokenFields />
    </FormDialog>
  );
  const empty = (
    <EmptyState icon={KeyRound} title="No API tokens yet">
      Create one for each pipeline that checks schemas or records deployments.
    </EmptyState>
  );
  return (
    <>
      <Toolbar end={createDialog}>
        <p className="text-muted">Tokens are for pipelines and the command line. No token can sign off a review.</p>
      </Toolbar>
      {create.data && !revoked && (
        <SecretNotice title="Your new token" label="token" secret={create.data.token} onDone={create.reset}>
          The command line reads it from <code>READERSHIP_TOKEN</code>.
        </SecretNotice>
      )}
      <Loaded query={tokens}>
        {({ rows }) => (
          <DataTable label="API tokens" rows={rows} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />
        )}
      </Loaded>
    </>
  );
}

function TokenFields(): ReactNode {
  const viewer = useViewer();
  const everyTeam = useApi('GET /api/teams', {}).data?.rows.map(({ name }) => name) ?? [];
  const teams = viewer.role === 'admin' ? everyTeam : viewer.teams;
  return (
    <>
      <TextField name="name" label="Name" placeholder="billing pipeline" required />
      <FieldGroup label="Scopes">
        {SCOPES.map((scope) => (
          <Checkbox
            key={scope}
            name="scopes"
            value={scope}
            defaultChecked={PIPELINE_SCOPES.includes(scope)}
            label={scope}
            hint={SCOPE_WORDS[scope]}
          />
        ))}
      </FieldGroup>
      <div className="grid grid-cols-2 gap-3">
        <Select name="team" label="Records services of" options={[{ value: '', label: 'Any team' }, ...teams]} />
        <Select name="days" label="Expires" options={LIFETIMES} defaultValue={90} />
      </div>
    </>
  );
}

function tokenOf({ text, all }: FormValues): ApiInput<'POST /api/tokens'> {
  return {
    name: text('name'),
    scopes: SCOPES.filter((scope) => scope === 'read' || all('scopes').includes(scope)),
    team: text('team') || undefined,
    expiresInDays: text('days') || undefined,
  };
}

function Expiry({ at }: { at: string | null }): ReactNode {
  const now = useNow();
  if (at === null) return <span className="text-muted">Never</span>;
  return Date.parse(at) <= now ? <StatusBadge status="neutral">Expired</StatusBadge> : <RelativeTime at={at} />;
}

function Revoke({ token: { id, name } }: { token: Token }): ReactNode {
  const revoke = useApiMutation('DELETE /api/tokens/{id}', { done: `Revoked ${name}` });
  return (
    <FormDialog
      danger
      trigger={
        <Button variant="ghost" size="sm">
          Revoke
        </Button>
      }
      title={`Revoke ${name}?`}
      description="Whatever uses it is refused from now on. This can’t be undone."
      submitLabel="Revoke"
      onSubmit={() => revoke.submit({ id })}
    />
  );
}
