'use client';

import type { ReactNode } from 'react';
import { PageHeader } from '@/components/ui/page-header';
import { Tag } from '@/components/ui/tag';
import { formatCount } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';

const TABS = { now: 'Overview', deployments: 'Deployments', versions: 'Versions' };

export function ServiceHeader({
  env,
  service,
  tab,
}: {
  env: string;
  service: string;
  tab: keyof typeof TABS;
}): ReactNode {
  const {
    team,
    running = [],
    claims = [],
    reads = [],
    writes = [],
  } = useApi('GET /api/environments/{env}/services/{service}', { env, service }).data ?? {};
  const subjectsIn = (uses: typeof reads) =>
    formatCount(new Set(uses.flatMap(({ subject }) => subject?.name ?? [])).size, 'subject');
  const does = [reads.length > 0 && `reads ${subjectsIn(reads)}`, writes.length > 0 && `writes ${subjectsIn(writes)}`]
    .filter(Boolean)
    .join(' and ');
  return (
    <PageHeader
      title={service}
      mono
      breadcrumb={[{ label: 'Consumers', href: routes.consumers(env) }]}
      badges={<Tag>{team ? `Team ${team}` : 'No team'}</Tag>}
      description={
        running.length + claims.length === 0 ? `It does not run in ${env}.` : `It ${does || 'runs'} in ${env}.`
      }
      tabs={Object.entries(TABS).map(([key, label]) => ({
        label,
        href: routes.service(env, service, { tab: key === 'now' ? undefined : key }),
        current: key === tab,
      }))}
    />
  );
}
