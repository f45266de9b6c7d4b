'use client';

import { Download, FileCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { apiUrl } from '@/lib/client/api';
import type { Filters } from '@/lib/client/filters';
import { auditInput, type auditFilters } from './audit-filters';
import { DayFilter } from './audit-toolbar';

/** The one file that an auditor asks for. It follows the page's environment and subject. */
export function RegistrationsExport({ filters }: { filters: Filters<typeof auditFilters> }): ReactNode {
  const [period, setPeriod] = useState<Pick<typeof filters, 'from' | 'to'>>(filters);
  const { env, subject, from, to } = auditInput({ ...filters, from: period.from, to: period.to });
  const isReversed = from !== undefined && to !== undefined && from >= to;
  return (
    <Dialog
      trigger={
        <Button onClick={() => setPeriod(filters)}>
          <FileCheck /> Registered versions
        </Button>
      }
      title="Export registered versions"
      description={`Every version of ${subject ?? 'any subject'} registered in ${env ?? 'any environment'} in a period, with its outcome, authors, signers and their teams at the time, waivers and the policy in force.`}
    >
      <div className="grid grid-cols-2 gap-3">
        <DayFilter
          label="First day (UTC)"
          value={period.from}
          onChange={(day) => setPeriod({ ...period, from: day ?? undefined })}
        />
        <DayFilter
          label="Last day (UTC)"
          value={period.to}
          onChange={(day) => setPeriod({ ...period, to: day ?? undefined })}
        />
      </div>
      <div className="flex justify-end gap-2">
        {isReversed ? (
          <p role="alert" className="text-blocked">
            The period ends before it begins.
          </p>
        ) : (
          (['json', 'csv'] as const).map((format) => (
            <ButtonLink
              key={format}
              download
              variant={format === 'csv' ? 'primary' : 'secondary'}
              href={apiUrl('GET /api/audit/registrations', { env, subject, from, to, format })}
            >
              <Download /> Download {format.toUpperCase()}
            </ButtonLink>
          ))
        )}
      </div>
    </Dialog>
  );
}
