'use client';

import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { formatCount } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';

const TABS = { services: 'Services', groups: 'Groups', disagreements: 'Declared and seen', graph: 'Graph' };

export function ConsumersHeader({ env, tab }: { env: string; tab: keyof typeof TABS }): ReactNode {
  const unclaimed =
    useApi('GET /api/environments/{env}/groups', { env, standing: 'unclaimed', pageSize: 1 }).data?.total ?? 0;
  return (
    <PageHeader
      title="Consumers"
      description="The services that read and write here, and the groups that the logs show."
      action={
        unclaimed > 0 &&
        tab !== 'groups' && (
          <ButtonLink variant="primary" href={routes.consumers(env, { tab: 'groups', standing: 'unclaimed' })}>
            Settle {formatCount(unclaimed, 'unclaimed group')}
          </ButtonLink>
        )
      }
      tabs={Object.entries(TABS).map(([key, label]) => ({
        label,
        href: routes.consumers(env, { tab: key === 'services' ? undefined : key }),
        current: key === tab,
      }))}
    />
  );
}
