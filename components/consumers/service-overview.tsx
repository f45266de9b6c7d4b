'use client';

import { Rocket } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { DataTable } from '@/components/ui/data-table';
import { FormDialog } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { Loaded } from '@/components/ui/loaded';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { StatusBadge } from '@/components/ui/status-badge';
import { ReasonList } from '@/components/verdicts/reason-list';
import type { ApiOutput } from '@/lib/client/api';
import { shellCommand } from '@/lib/client/shell-command';
import { useApi, useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';
import { ClaimDialog } from './claim-dialog';
import { DISAGREEMENT_COLUMNS } from './disagreement-list';
import { FlowGraph } from './flow-graph';
import { ReleaseDialog } from './release-dialog';
import { ServiceReads, ServiceWrites } from './service-uses';

type Service = ApiOutput<'GET /api/environments/{env}/services/{service}'>;

export function ServiceOverview({ env, service }: { env: string; service: string }): ReactNode {
  const disagreements = useApi('GET /api/environments/{env}/disagreements', { env, service }).data;
  const troubles = useApi('GET /api/environments/{env}/troubles', { env, service }).data?.rows ?? [];
  return (
    <Loaded query={useApi('GET /api/environments/{env}/services/{service}', { env, service })}>
      {(data) => (
        <>
          {troubles.length > 0 && (
            <Section title="Heading for trouble">
              <ReasonList env={env} reasons={troubles.flatMap(({ reasons }) => reasons)} />
            </Section>
          )}
          {disagreements && disagreements.total > 0 && (
            <Section title="Declared and seen disagree" count={disagreements.total}>
              <DataTable
                label="Disagreements"
                rows={disagreements.rows}
                columns={DISAGREEMENT_COLUMNS}
                rowKey={(row) => JSON.stringify(row)}
              />
            </Section>
          )}
          <Section title="Running">
            <Running env={env} service={data} />
          </Section>
          {data.reads.length > 0 && (
            <Section title="Reads">
              <ServiceReads reads={data.reads} />
            </Section>
          )}
          {data.writes.length > 0 && (
            <Section title="Writes">
              <ServiceWrites writes={data.writes} />
            </Section>
          )}
          {data.reads.length + data.writes.length > 0 && (
            <Section title="Flow" description="The producers of what it reads, and the consumers of what it writes.">
              <FlowGraph env={env} kind="service" name={service} />
            </Section>
          )}
        </>
      )}
    </Loaded>
  );
}

function Running({ env, service: { name, running, claims } }: { env: string; service: Service }): ReactNode {
  const refusal = useRefusal('inventory');
  return (
    <Card flush>
      {running.map(({ version, knownBy, startedAt, countsUntil }) => (
        <Row key={version} name={version} action={<UndeployDialog env={env} service={name} version={version} />}>
          {countsUntil ? (
            <>
              <StatusBadge status="neutral">Replaced</StatusBadge>
              <span>
                It may still be draining, or be rolled back to. It stops counting <RelativeTime at={countsUntil} />.
              </span>
            </>
          ) : (
            <>
              {knownBy === 'client-id' ? (
                <StatusBadge status="needs-review">Seen, not recorded</StatusBadge>
              ) : (
                <StatusBadge status="safe">Running</StatusBadge>
              )}
              <span>
                {knownBy === 'client-id' ? 'First seen' : 'Deployed'} <RelativeTime at={startedAt} />
              </span>
            </>
          )}
        </Row>
      ))}
      {claims.map(({ group, claimedAt }) => (
        <Row
          key={`claim ${group}`}
          name={group}
          action={
            <>
              <ClaimDialog
                env={env}
                groups={[group]}
                trigger={
                  <Button size="sm" disabledReason={refusal}>
                    Edit claim
                  </Button>
                }
              />
              <ReleaseDialog env={env} group={group} label="Release" />
            </>
          }
        >
          <StatusBadge status="info">Claimed group</StatusBadge>
          <span>
            Claimed <RelativeTime at={claimedAt} />, with no manifest
          </span>
        </Row>
      ))}
      {running.length + claims.length === 0 && (
        <EmptyState
          icon={Rocket}
          title="No version runs here"
          command={`${shellCommand('readership', 'record-deployment', '--env', env, '--service', name)} --version VERSION`}
        >
          It holds no change back until a deployment is recorded.
        </EmptyState>
      )}
    </Card>
  );
}

function Row({ name, action, children }: { name: string; action: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="flex min-h-10 flex-wrap items-center gap-x-3 gap-y-1 px-3 py-1.5">
      <span className="min-w-16 font-mono font-medium wrap-anywhere">{name}</span>
      <div className="flex flex-1 basis-56 flex-wrap items-center gap-x-3 text-muted">{children}</div>
      <div className="flex gap-1.5">{action}</div>
    </div>
  );
}

function UndeployDialog({ env, service, version }: { env: string; service: string; version: string }): ReactNode {
  const undeploy = useApiMutation('POST /api/environments/{env}/undeployments', { done: 'Undeployment recorded' });
  return (
    <FormDialog
      trigger={
        <Button size="sm" disabledReason={useRefusal('inventory')}>
          Record undeployment
        </Button>
      }
      title={`Is ${service} ${version} gone?`}
      description={`It stops counting as a reader and a writer in ${env} at once, unless it is seen running. Do this when nobody will roll back to it.`}
      submitLabel="Record undeployment"
      danger
      onSubmit={() => undeploy.submit({ env, service, version })}
    />
  );
}
