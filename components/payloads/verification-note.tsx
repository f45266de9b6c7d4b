import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { VerificationStanding } from '@/lib/domain/payloads/verification';

const STATUSES = { passed: 'safe', failed: 'blocked', outdated: 'unknown', missing: 'neutral' } as const;

export function VerificationNote({ status, summary, link }: Omit<VerificationStanding, 'recordedAt'>): ReactNode {
  return (
    <Notice status={STATUSES[status]}>
      {summary}{' '}
      {link && (
        <a href={link} rel="noreferrer" className="text-accent underline">
          See the test run
        </a>
      )}
    </Notice>
  );
}
