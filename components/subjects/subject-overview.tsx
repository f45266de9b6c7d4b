'use client';

import type { ReactNode } from 'react';
import { DataTable } from '@/components/ui/data-table';
import { DescriptionList } from '@/components/ui/description-list';
import { Loaded } from '@/components/ui/loaded';
import { SubjectLink, TopicLink } from '@/components/ui/name-links';
import { Section } from '@/components/ui/section';
import type { ApiOutput } from '@/lib/client/api';
import { useApi } from '@/lib/client/use-api';
import { versionsInWords } from '@/lib/domain/compatibility/direction-words';
import { modeInWords, modePromise } from '@/lib/domain/compatibility/modes';
import { FieldTree } from './field-tree';
import type { SubjectProps } from './subject-filters';
import { Timeline } from './timeline';

type Subject = ApiOutput<'GET /api/environments/{env}/subjects/{subject}'>;

const MAX_TOPICS = 5;

export function SubjectOverview({ env, subject }: SubjectProps): ReactNode {
  const query = useApi('GET /api/environments/{env}/subjects/{subject}', { env, subject });
  return (
    <Loaded query={query}>
      {(data) => (
        <>
          <Facts {...data} />
          <Timeline env={env} subject={subject} />
          <FieldTree env={env} subject={subject} />
          <References title="Refers to" links={data.references} />
          <References title="Referred to by" links={data.referencedBy} />
        </>
      )}
    </Loaded>
  );
}

function Facts({ owner, topics, mode, modeInherited, references, referencedBy }: Subject): ReactNode {
  const none = (words: string) => <span className="text-muted">{words}</span>;
  return (
    <DescriptionList
      inline
      items={{
        Owner: owner ?? none('None'),
        [topics.length > 1 ? 'Topics' : 'Topic']:
          topics.length === 0 ? (
            none('None known')
          ) : (
            <span className="flex flex-wrap gap-x-3">
              {topics.slice(0, MAX_TOPICS).map((topic) => (
                <TopicLink key={topic} topic={topic} />
              ))}
              {topics.length > MAX_TOPICS && none(`and ${topics.length - MAX_TOPICS} more`)}
            </span>
          ),
        References: references.length + referencedBy.length === 0 && none('None'),
        [modeInherited ? 'Mode (inherited)' : 'Mode']: (
          <>
            {modeInWords(mode)}: {none(modePromise(mode))}
          </>
        ),
      }}
    />
  );
}

function References({ title, links }: { title: string; links: Subject['references'] }): ReactNode {
  if (links.length === 0) return null;
  return (
    <Section title={title} count={links.length}>
      <DataTable
        label={title}
        rows={links}
        rowKey={({ subject }) => subject}
        columns={[
          { header: 'Subject', className: 'w-1/2', cell: ({ subject }) => <SubjectLink subject={subject} /> },
          { header: 'Its versions', className: 'w-1/4', cell: ({ theirs }) => versionsInWords(theirs) },
          { header: 'This subject’s versions', cell: ({ ours }) => versionsInWords(ours) },
        ]}
      />
    </Section>
  );
}
