'use client';

import type { ReactNode } from 'react';
import { DriftFindings } from '@/components/payloads/drift-findings';
import { Button } from '@/components/ui/button';
import { DescriptionList } from '@/components/ui/description-list';
import { FormDialog } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { EvidenceAge } from '@/components/ui/evidence-age';
import { Loaded } from '@/components/ui/loaded';
import { FieldLink, SubjectLink } from '@/components/ui/name-links';
import { PageHeader } from '@/components/ui/page-header';
import { Section } from '@/components/ui/section';
import { Tag } from '@/components/ui/tag';
import { VerdictBanner } from '@/components/ui/verdict-banner';
import { VersionChip } from '@/components/ui/version-chip';
import { apiUrl, type ApiOutput } from '@/lib/client/api';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { DeprecateDialog, DeprecationCard } from './deprecation';
import { ExportLinks } from './export-links';
import { Producers, RetainedData } from './field-data';
import { planFilters } from './field-filters';
import { MigrationFields, migrationIn } from './migration-fields';
import { MigrationPlan } from './migration-plan';
import { ReadersTable } from './readers-table';
import { ReasonList } from './reason-list';

const AUDIT = 'GET /api/environments/{env}/subjects/{subject}/fields/{path}';
type Audit = ApiOutput<typeof AUDIT>;

const MAX_CHIPS = 6;

export function FieldAudit(place: { env: string; subject: string; path: string }): ReactNode {
  const { env, subject } = place;
  const { filters } = useFilters(planFilters);
  const query = useApi(AUDIT, { ...place, ...filters });
  return (
    <Loaded query={query}>
      {(audit) => (
        <>
          <PageHeader
            title={audit.field}
            mono
            breadcrumb={[
              { label: 'Subjects', href: routes.subjects(env) },
              { label: subject, href: routes.subject(env, subject) },
            ]}
            badges={
              <>
                {audit.deprecation && <Tag>Deprecated</Tag>}
                {!audit.inLatest && <Tag>Not in the latest version</Tag>}
              </>
            }
            description={audit.doc && <p className="line-clamp-3 wrap-anywhere">{audit.doc}</p>}
            action={
              <>
                <ExportLinks addressOf={(format) => apiUrl(`${AUDIT}/export`, { ...place, format })} />
                <DeprecateDialog place={place} current={audit.deprecation} />
              </>
            }
          />
          <VerdictBanner
            verdict={audit.verdict}
            title={audit.headline}
            action={
              <div className="flex h-6 items-center">
                <EvidenceAge at={audit.evidenceAt} stale={audit.stale} />
              </div>
            }
          >
            {audit.verdict === 'safe' && <p>{audit.warnings.find(({ code }) => code === 'unseen-readers')?.message}</p>}
          </VerdictBanner>
          <Facts {...audit} />
          <DriftFindings env={env} subject={subject} field={audit.field} />
          <Readers env={env} audit={audit} />
          <div className="grid items-start gap-6 xl:grid-cols-2">
            <Plan env={env} audit={audit} />
            <div className="flex min-w-0 flex-col gap-6">
              <Producers {...audit} />
              <RetainedData {...audit} />
              {audit.deprecation && <DeprecationCard place={place} deprecation={audit.deprecation} />}
            </div>
          </div>
        </>
      )}
    </Loaded>
  );
}

function Facts({ subject, type, presence, versions, definedIn, sharedWith }: Audit): ReactNode {
  const elsewhere = (places: Audit['sharedWith']) =>
    places.length > 0 && (
      <span className="flex flex-wrap gap-x-3">
        {places.map((each) => (
          <FieldLink key={each.subject} subject={each.subject} path={each.field}>
            {each.subject}
          </FieldLink>
        ))}
      </span>
    );
  return (
    <DescriptionList
      inline
      items={{
        Subject: <SubjectLink subject={subject} />,
        Type: <span className="font-mono">{type}</span>,
        Presence: presence === 'required' ? 'Required' : presence === 'defaulted' ? 'Has a default' : 'Optional',
        'In versions': (
          <span className="flex flex-wrap items-center gap-1">
            {versions.length > MAX_CHIPS && (
              <span className="text-muted">{versions.length - MAX_CHIPS} earlier, and</span>
            )}
            {versions.slice(-MAX_CHIPS).map((version) => (
              <VersionChip key={version} version={version} />
            ))}
          </span>
        ),
        'Taken by reference from': elsewhere(definedIn),
        'Shared by reference with': elsewhere(sharedWith),
      }}
    />
  );
}

function Readers({ env, audit: { readers, reasons, warnings } }: { env: string; audit: Audit }): ReactNode {
  const gaps = reasons.filter(({ service, group }) => service === undefined && group === undefined);
  return (
    <Section title="Readers" count={readers.length}>
      {readers.length > 0 ? (
        <ReadersTable env={env} readers={readers} />
      ) : (
        <div className="rounded-lg border">
          <EmptyState title="No reader is known" command="readership record-deployment --version VERSION">
            Run this in the pipeline of each service that reads the subject.
          </EmptyState>
        </div>
      )}
      <ReasonList env={env} reasons={gaps} />
      <ReasonList env={env} reasons={warnings.filter(({ code }) => code !== 'unseen-readers')} asWarnings />
    </Section>
  );
}

function Plan({ env, audit: { field, plan } }: { env: string; audit: Audit }): ReactNode {
  const { setFilters } = useFilters(planFilters);
  const { kind, replacement = 'a new one', steps } = plan;
  const aim = {
    removal: `Remove ${field}`,
    rename: `Rename ${field} to ${replacement}`,
    'unit-change': `Change the unit, by moving from ${field} to ${replacement}`,
    successor: `Move to the topic of ${replacement}`,
  }[kind];
  return (
    <Section
      title="Migration plan"
      description={`${aim}. Each step ticks itself off from the evidence.`}
      action={
        <FormDialog
          trigger={<Button size="sm">Another plan</Button>}
          title="Show another plan"
          description="This changes only what you see. Deprecate the field to keep a plan."
          submitLabel="Show"
          onSubmit={(form) => {
            const chosen = migrationIn(form);
            setFilters({ kind: chosen.kind, replacement: chosen.replacement ?? null });
            return Promise.resolve();
          }}
        >
          <MigrationFields {...plan} />
        </FormDialog>
      }
    >
      <MigrationPlan env={env} steps={steps} />
    </Section>
  );
}
