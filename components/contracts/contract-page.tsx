'use client';

import { Download, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import { Loaded } from '@/components/ui/loaded';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { apiUrl } from '@/lib/client/api';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { useRefusal } from '@/lib/client/use-viewer';
import { ContractChecks } from './contract-checks';
import type { ContractData, SubjectProps } from './contract-data';
import { ContractEditor } from './contract-editor';
import { contractFilters } from './contract-filters';
import { ContractHistory } from './contract-history';
import { ContractTerms } from './contract-terms';
import { TermChanges } from './term-changes';

export function ContractPage({ env, subject }: SubjectProps): ReactNode {
  const { filters, setFilters } = useFilters(contractFilters);
  const contract = useApi('GET /api/environments/{env}/subjects/{subject}/contract', { env, subject });
  const refusal = useRefusal('contracts');
  return (
    <Loaded query={contract}>
      {(data) =>
        filters.edit ? (
          <ContractEditor env={env} subject={subject} data={data} onClose={() => void setFilters({ edit: false })} />
        ) : (
          <>
            <ContractChecks checks={data.checks} />
            {data.proposed && <Proposal env={env} proposed={data.proposed} />}
            <Section
              title="Promises"
              description="What the schema can’t say. Changing a promise needs sign-off from the owner and from the teams that read it."
              action={
                <div className="flex gap-2">
                  <ButtonLink download href={apiUrl('GET /api/environments/{env}/asyncapi', { env, subject })}>
                    <Download /> AsyncAPI
                  </ButtonLink>
                  <Button variant="primary" disabledReason={refusal} onClick={() => void setFilters({ edit: true })}>
                    <Pencil /> Edit contract
                  </Button>
                </div>
              }
            >
              <ContractTerms data={data} />
            </Section>
            {data.lastRevision > 0 && <ContractHistory env={env} subject={subject} />}
          </>
        )
      }
    </Loaded>
  );
}

function Proposal({ env, proposed }: { env: string; proposed: NonNullable<ContractData['proposed']> }): ReactNode {
  const { revision, author, reviewId, reviewState, changes } = proposed;
  const isRefused = reviewState !== 'open';
  return (
    <Notice
      status={isRefused ? 'blocked' : 'needs-review'}
      title={`Revision ${revision}, by ${author}, ${isRefused ? 'was turned down in its review' : 'takes effect once it is signed'}`}
      action={reviewId !== null && <ButtonLink href={routes.review(env, reviewId)}>Open the review</ButtonLink>}
    >
      <TermChanges changes={changes} />
    </Notice>
  );
}
