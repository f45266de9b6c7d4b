'use client';

import { FilePlus2 } from 'lucide-react';
import { useSelectedLayoutSegment } from 'next/navigation';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { StatusBadge } from '@/components/ui/status-badge';
import { Tag } from '@/components/ui/tag';
import { VersionChip } from '@/components/ui/version-chip';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { modeInWords } from '@/lib/domain/compatibility/modes';
import { FORMAT_WORDS } from '@/lib/domain/formats/format-words';
import type { SubjectProps } from './subject-filters';

const TABS = [
  { label: 'Overview', segment: null, route: routes.subject },
  { label: 'Diff', segment: 'diff', route: routes.diff },
  { label: 'Matrix', segment: 'matrix', route: routes.matrix },
  { label: 'Readers', segment: 'readers', route: routes.readers },
  { label: 'Contract', segment: 'contract', route: routes.contract },
];

/** A page beneath the subject that is no tab, such as a field's, has a header of its own. */
export function SubjectHeader({ env, subject }: SubjectProps): ReactNode {
  const { data } = useApi('GET /api/environments/{env}/subjects/{subject}', { env, subject });
  const current = useSelectedLayoutSegment();
  if (!TABS.some(({ segment }) => segment === current)) return null;
  return (
    <PageHeader
      title={subject}
      mono
      breadcrumb={[{ label: 'Subjects', href: routes.subjects(env) }]}
      badges={
        data && (
          <>
            <VersionChip version={data.latestVersion} />
            <Tag>{FORMAT_WORDS[data.format]}</Tag>
            <Tag>{data.mode === 'NONE' ? 'No compatibility check' : modeInWords(data.mode)}</Tag>
            {data.deleted && <StatusBadge status="neutral">Deleted</StatusBadge>}
          </>
        )
      }
      action={
        <ButtonLink
          variant={current === null || current === 'matrix' ? 'primary' : 'secondary'}
          href={routes.diff(env, subject, { propose: true })}
        >
          <FilePlus2 /> Try a change
        </ButtonLink>
      }
      tabs={TABS.map(({ label, segment, route }) => ({
        label,
        href: route(env, subject),
        current: segment === current,
      }))}
    />
  );
}
