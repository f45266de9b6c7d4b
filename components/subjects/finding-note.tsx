import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { Finding } from '@/lib/domain/meaning/finding';

export function FindingNote({ finding }: { finding: Finding }): ReactNode {
  return (
    <Notice status="needs-review">
      <p>
        <strong className="font-semibold">{finding.title}:</strong> {finding.effect}
      </p>
      <p>{finding.question}</p>
      <p className="text-muted">
        Safer: {finding.alternative} <span className="font-mono text-xs">{finding.rule}</span>
      </p>
    </Notice>
  );
}
