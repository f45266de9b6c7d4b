'use client';

import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { DataTable, type Column } from '@/components/ui/data-table';
import { FormDialog } from '@/components/ui/dialog';
import { TextField } from '@/components/ui/fields';
import { Loaded } from '@/components/ui/loaded';
import { RelativeTime } from '@/components/ui/relative-time';
import { SearchBox } from '@/components/ui/search-box';
import { Section } from '@/components/ui/section';
import { Tags } from '@/components/ui/tag';
import { Toolbar } from '@/components/ui/toolbar';
import type { ApiOutput } from '@/lib/client/api';
import { listFilters } from '@/lib/client/filters';
import { formatDay } from '@/lib/client/format';
import { useApi, useApiMutation } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { AccessFields, accessOf } from './access-fields';
import { ROLE_WORDS } from './role-words';
import { SecretNotice } from './secret-notice';

type Person = ApiOutput<'GET /api/people'>['rows'][number];
type Invitation = ApiOutput<'GET /api/people'>['invitations'][number];

const PEOPLE: Column<Person>[] = [
  { header: 'Person', className: 'font-medium', cell: ({ email }) => email },
  { header: 'Role', cell: ({ role }) => ROLE_WORDS[role].label },
  { header: 'Teams', secondary: true, cell: ({ teams }) => <Tags names={teams} none="No team" /> },
  { header: 'Actions', kind: 'actions', cell: (person) => <PersonActions person={person} /> },
];

const INVITATIONS: Column<Invitation>[] = [
  { header: 'Invited', className: 'font-medium', cell: ({ email }) => email },
  { header: 'Role', className: 'capitalize', cell: ({ role }) => role },
  { header: 'Teams', secondary: true, cell: ({ teams }) => <Tags names={teams} none="No team" /> },
  { header: 'Expires', secondary: true, cell: ({ expiresAt }) => <RelativeTime at={expiresAt} /> },
  { header: 'Actions', kind: 'actions', cell: ({ email }) => email && <Withdraw email={email} /> },
];

export function People(): ReactNode {
  const { filters, setFilters, clearFilters, pagingOf } = useFilters(listFilters);
  const people = useApi('GET /api/people', filters);
  const invite = useApiMutation('POST /api/invitations');
  const inviteDialog = (
    <FormDialog
      trigger={
        <Button variant="primary">
          <Plus /> Invite a person
        </Button>
      }
      title="Invite a person"
      description="You get a one-time link to pass on to them."
      submitLabel="Create link"
      onSubmit={(form) => invite.submit({ email: form.text('email'), ...accessOf(form) })}
    >
      <TextField name="email" label="E-mail address" type="email" required />
      <AccessFields role="member" teams={[]} />
    </FormDialog>
  );
  return (
    <>
      <Toolbar end={inviteDialog}>
        <SearchBox label="Search people" value={filters.search} onChange={(search) => setFilters({ search })} />
      </Toolbar>
      {invite.data && (
        <SecretNotice title="Send them this link" label="link" secret={invite.data.url} onDone={invite.reset}>
          It works once, until {formatDay(invite.data.expiresAt)}.
        </SecretNotice>
      )}
      <Loaded query={people}>
        {({ rows, total, invitations }) => (
          <>
            <DataTable
              label="People"
              rows={rows}
              columns={PEOPLE}
              rowKey={({ email }) => email}
              paging={pagingOf(total)}
              onClearFilters={clearFilters}
            />
            {invitations.length > 0 && (
              <Section title="Open invitations" count={invitations.length}>
                <DataTable
                  label="Open invitations"
                  rows={invitations}
                  columns={INVITATIONS}
                  rowKey={({ email }) => email ?? ''}
                />
              </Section>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function PersonActions({ person }: { person: Person }): ReactNode {
  const { email } = person;
  const update = useApiMutation('PUT /api/people/{email}', { done: `Saved ${email}` });
  const remove = useApiMutation('DELETE /api/people/{email}', { done: `Removed ${email}` });
  return (
    <>
      <FormDialog
        trigger={
          <Button variant="ghost" size="sm">
            Edit
          </Button>
        }
        title={`Edit ${email}`}
        submitLabel="Save"
        onSubmit={(form) => update.submit({ email, ...accessOf(form) })}
      >
        <AccessFields {...person} />
      </FormDialog>
      <FormDialog
        danger
        trigger={
          <Button variant="ghost" size="sm">
            Remove
          </Button>
        }
        title={`Remove ${email}?`}
        description="Their sessions and API tokens end at once. What they signed stays on record."
        submitLabel="Remove"
        onSubmit={() => remove.submit({ email })}
      />
    </>
  );
}

function Withdraw({ email }: { email: string }): ReactNode {
  const withdraw = useApiMutation('DELETE /api/people/{email}', { done: `Withdrew the invitation for ${email}` });
  return (
    <Button variant="ghost" size="sm" pending={withdraw.pending} onClick={() => withdraw.run({ email })}>
      Withdraw
    </Button>
  );
}
