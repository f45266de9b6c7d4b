'use client';

import { parseAsString } from 'nuqs';
import type { ReactNode } from 'react';
import { Select } from '@/components/ui/fields';
import { Fold } from '@/components/ui/fold';
import { Loaded } from '@/components/ui/loaded';
import { FieldLink } from '@/components/ui/name-links';
import { Section } from '@/components/ui/section';
import { MigrationPlan } from '@/components/verdicts/migration-plan';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import type { Review } from './review-data';

const planFilters = { plan: parseAsString };
const GOALS = { removal: 'remove', rename: 'rename', 'unit-change': 'change the unit of', successor: 'move' };

export function ReviewPlan({ review: { env, subject, migrations } }: { review: Review }): ReactNode {
  const { filters, setFilters } = useFilters(planFilters);
  const chosen = migrations.find(({ path }) => path === filters.plan) ?? migrations[0];
  const field = useApi(
    'GET /api/environments/{env}/subjects/{subject}/fields/{path}',
    { env, subject, path: '', ...chosen },
    { enabled: chosen !== undefined },
  );
  if (!chosen) return null;
  return (
    <Section
      title="Migration plan"
      description={
        <>
          The way to {GOALS[chosen.kind]} <FieldLink subject={subject} path={chosen.path} /> that misleads no reader.
          Its steps tick themselves off.
        </>
      }
      action={
        migrations.length > 1 && (
          <Select
            label="Field to plan for"
            hideLabel
            value={chosen.path}
            options={migrations.map(({ path }) => path)}
            onChange={(event) => setFilters({ plan: event.target.value })}
          />
        )
      }
    >
      <Loaded query={field}>
        {({ plan: { steps } }) => (
          <Fold
            open={filters.plan !== undefined}
            summary={`${steps.filter(({ done }) => done).length} of ${steps.length} steps done. Next: ${steps.find(({ done }) => !done)?.title ?? 'nothing'}`}
          >
            <MigrationPlan env={env} steps={steps} />
          </Fold>
        )}
      </Loaded>
    </Section>
  );
}
