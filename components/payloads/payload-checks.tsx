'use client';

import { ChevronRight, Eye, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Loaded } from '@/components/ui/loaded';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { type Status, StatusBadge } from '@/components/ui/status-badge';
import { useApi, useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';
import { type CheckOutcome, type PayloadCheck, payloadsInWords } from '@/lib/domain/payloads/checks/payload-check';
import { AlteredNames } from './altered-names';
import { ValueTable } from './value-table';

const LOOKS: Record<CheckOutcome, [Status, string]> = {
  passed: ['safe', 'Passes'],
  failed: ['blocked', 'Fails'],
  attention: ['needs-review', 'Look'],
  skipped: ['neutral', 'Not run'],
};

/** The seven checks on a proposed schema. They load apart from the page, and real payloads only when asked for. */
export function PayloadChecks({ proposal }: { proposal: { review: number } | { check: number } }): ReactNode {
  const generated = useApi('GET /api/payload-checks', proposal);
  const real = useApiMutation('POST /api/payload-checks/real');
  const refusal = useRefusal('payloads');
  const isOff = generated.data?.realTopics.length === 0 && 'Real payloads are not turned on for this topic.';
  const action = real.data ? (
    <Button size="sm" onClick={real.reset}>
      <EyeOff /> Hide real payloads
    </Button>
  ) : (
    <Button size="sm" disabledReason={isOff || refusal} pending={real.pending} onClick={() => real.run(proposal)}>
      <Eye /> Use real payloads
    </Button>
  );
  return (
    <Section
      title="Payload checks"
      description="What the change does to encoded records. The verdict says whom that hurts."
      action={action}
    >
      {real.data && (
        <Notice
          status={real.data.problems.length > 0 ? 'unknown' : 'info'}
          title="Your look at real payloads is in the audit log"
        >
          A value is masked unless the contract says that its field holds no personal data.{' '}
          {real.data.problems.join(' ')}
        </Notice>
      )}
      <Loaded query={generated}>
        {(report) => (
          <>
            <Card flush>
              {(real.data ?? report).checks.map((check) => (
                <CheckRow key={check.id} check={check} />
              ))}
            </Card>
            <AlteredNames names={report.alteredNames} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

function CheckRow({ check: { title, outcome, summary, notes, payloads, trials } }: { check: PayloadCheck }): ReactNode {
  const [status, word] = LOOKS[outcome];
  const head = (
    <>
      <span className="w-20 shrink-0">
        <StatusBadge status={status}>{word}</StatusBadge>
      </span>
      <span className="min-w-0 flex-1 wrap-anywhere">
        <span className="block font-medium">{title}</span>
        <span className="block text-muted">{summary}</span>
      </span>
      <span className="text-xs leading-5 text-muted max-sm:hidden">{payloadsInWords(payloads)}</span>
    </>
  );
  if (notes.length + trials.length === 0) return <div className="flex gap-3 py-2 pr-11 pl-4">{head}</div>;
  return (
    <details aria-label={title}>
      <summary className="flex list-none gap-3 px-4 py-2 -outline-offset-2 hover:bg-hover">
        {head}
        <ChevronRight className="mt-0.5 text-muted transition-transform [[open]>summary>&]:rotate-90" />
      </summary>
      <div className="space-y-3 px-4 pt-1 pb-4">
        <ul className="list-disc space-y-0.5 pl-4 wrap-anywhere empty:hidden">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
        {trials.map((trial, index) => (
          <ValueTable key={index} trial={trial} />
        ))}
      </div>
    </details>
  );
}
