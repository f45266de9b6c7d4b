'use client';

import type { ReactNode } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import { DataTable, type Column } from '@/components/ui/data-table';
import { FormDialog } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { Checkbox } from '@/components/ui/fields';
import { Loaded } from '@/components/ui/loaded';
import { RelativeTime } from '@/components/ui/relative-time';
import { StatusBadge } from '@/components/ui/status-badge';
import { Tags } from '@/components/ui/tag';
import { DeployCheck } from '@/components/verdicts/deploy-check';
import { type ApiOutput, apiUrl } from '@/lib/client/api';
import { useApi, useApiMutation } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { useRefusal } from '@/lib/client/use-viewer';
import { pageFilter } from './consumer-filters';
import { Nothing } from './place-links';

type Deployment = ApiOutput<'GET /api/environments/{env}/services/{service}/deployments'>['rows'][number];

interface Props {
  env: string;
  service: string;
}

const VERSION: Column<{ version: string }> = {
  header: 'Version',
  className: 'font-mono',
  cell: ({ version }) => version,
};

const DEPLOYMENT_COLUMNS: Column<Deployment>[] = [
  VERSION,
  { header: 'State', cell: (deployment) => <State {...deployment} /> },
  { header: 'From', cell: ({ startedAt }) => <RelativeTime at={startedAt} /> },
  { header: 'Until', cell: ({ replacedAt, undeployedAt }) => <Until at={replacedAt ?? undeployedAt} /> },
  {
    header: 'Known by',
    secondary: true,
    className: 'text-muted',
    cell: ({ knownBy }) => (knownBy === 'client-id' ? 'Its client id' : 'A recorded deployment'),
  },
];

function State({ counts, replacedAt }: Deployment): ReactNode {
  if (!counts) return <StatusBadge status="neutral">{replacedAt ? 'Replaced' : 'Undeployed'}</StatusBadge>;
  return replacedAt ? (
    <StatusBadge status="info">Replaced, still counts</StatusBadge>
  ) : (
    <StatusBadge status="safe">Running</StatusBadge>
  );
}

function Until({ at }: { at: string | null }): ReactNode {
  return at ? <RelativeTime at={at} /> : <Nothing />;
}

export function ServiceDeployments({ env, service }: Props): ReactNode {
  const { filters, pagingOf } = useFilters(pageFilter);
  return (
    <Loaded query={useApi('GET /api/environments/{env}/services/{service}/deployments', { env, service, ...filters })}>
      {({ rows, total }) => (
        <DataTable
          label="Deployments"
          rows={rows}
          columns={DEPLOYMENT_COLUMNS}
          rowKey={({ id }) => id}
          paging={pagingOf(total)}
          empty={
            <EmptyState title="No deployments yet" command="readership record-deployment --version VERSION">
              Run this in its pipeline, after each deployment.
            </EmptyState>
          }
        />
      )}
    </Loaded>
  );
}

export function ServiceVersions({ env, service }: Props): ReactNode {
  const { filters, pagingOf } = useFilters(pageFilter);
  return (
    <Loaded query={useApi('GET /api/environments/{env}/services/{service}/versions', { env, service, ...filters })}>
      {({ rows, total }) => (
        <DataTable
          label="Versions"
          rows={rows}
          columns={[
            VERSION,
            { header: 'Published', cell: ({ publishedAt }) => <RelativeTime at={publishedAt} /> },
            { header: 'Runs in', cell: ({ runsIn }) => <Tags names={runsIn} none="Nowhere" /> },
            {
              header: 'Actions',
              kind: 'actions',
              cell: ({ version, runsIn }) => (
                <div className="flex justify-end gap-1.5">
                  {!runsIn.includes(env) && <DeployDialog {...{ env, service, version }} />}
                  <ButtonLink
                    size="sm"
                    download
                    href={apiUrl('GET /api/environments/{env}/services/{service}/fixtures', { env, service, version })}
                  >
                    Fixtures
                  </ButtonLink>
                  <DeployCheck {...{ env, service, version }} />
                </div>
              ),
            },
          ]}
          rowKey={({ version }) => version}
          paging={pagingOf(total)}
          empty={
            <EmptyState title="No manifest yet" command="readership publish --version VERSION">
              Run this in its pipeline, once for each build.
            </EmptyState>
          }
        />
      )}
    </Loaded>
  );
}

function DeployDialog({ env, service, version }: Props & { version: string }): ReactNode {
  const record = useApiMutation('POST /api/environments/{env}/deployments', { done: 'Deployment recorded' });
  return (
    <FormDialog
      trigger={
        <Button size="sm" disabledReason={useRefusal('inventory')}>
          Record deployment
        </Button>
      }
      title={`Does ${service} ${version} run in ${env}?`}
      description="This deploys nothing. It corrects the inventory, where a pipeline missed its call."
      submitLabel="Record deployment"
      onSubmit={(form) => record.submit({ env, service, version, alongside: form.text('alongside') !== '' })}
    >
      <Checkbox name="alongside" label="The other versions keep running" hint="As beside a canary." />
    </FormDialog>
  );
}
