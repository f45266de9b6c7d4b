'use client';

import type { ComponentProps, ReactNode } from 'react';
import { BothDirections } from '@/components/subjects/both-directions';
import { MarkedWords } from '@/components/subjects/marked-words';
import { SchemaDiff } from '@/components/subjects/schema-diff';
import { Card } from '@/components/ui/card';
import { FieldPath } from '@/components/ui/field-path';
import { Section } from '@/components/ui/section';
import { formatCount } from '@/lib/client/format';
import type { RewrittenDoc } from '@/lib/domain/review/rewritten-docs';
import type { Review } from './review-data';

type DiffProps = ComponentProps<typeof SchemaDiff>;

interface Props extends Pick<DiffProps, 'renderFinding'> {
  subject: string;
  change: Pick<Review, 'diff' | 'text' | 'rewrittenDocs'>;
  renderMark: (change: RewrittenDoc) => ReactNode;
  renderComment?: DiffProps['renderChange'];
}

export function ProposedChanges({
  subject,
  change: { diff, text, rewrittenDocs },
  renderFinding,
  renderMark,
  renderComment,
}: Props): ReactNode {
  if (!diff) {
    return (
      text !== null && (
        <Section title="The first version">
          <pre
            tabIndex={0}
            role="group"
            aria-label="Schema"
            className="max-h-128 overflow-auto rounded-lg border bg-subtle p-3 font-mono text-xs leading-5"
          >
            {text}
          </pre>
        </Section>
      )
    );
  }
  const flagged = new Set(diff.findings.map(({ path }) => path));
  return (
    <>
      <SchemaDiff
        {...{ subject, diff, renderFinding }}
        afterIsRegistered={diff.names.after !== 'proposed'}
        renderChange={(change) => (
          <>
            {!flagged.has(change.path) && renderMark(change)}
            {renderComment?.(change)}
          </>
        )}
      />
      {rewrittenDocs.length > 0 && (
        <Section
          title={<span id="rewritten-docs">Rewritten docs</span>}
          count={rewrittenDocs.length}
          description="No rule found a change of meaning in these. If you see one, mark it, and it needs sign-off."
        >
          <Card flush>
            {rewrittenDocs.map((doc) => (
              <div key={doc.id} className="flex items-start gap-3 px-3 py-2">
                <div className="min-w-0 flex-1 wrap-anywhere">
                  <FieldPath path={doc.path || subject} />
                  {(['before', 'after'] as const).map((side) => (
                    <p key={side} className="text-muted">
                      <span className="font-mono">{side === 'before' ? '−' : '+'}</span>{' '}
                      <MarkedWords side={side} before={doc.before} after={doc.after} />
                    </p>
                  ))}
                </div>
                {renderMark(doc)}
              </div>
            ))}
          </Card>
        </Section>
      )}
      <Section
        title="Decoding"
        description="Whether each side can decode the other’s records. It says nothing of what their values mean."
      >
        <BothDirections diff={diff} />
      </Section>
    </>
  );
}

/** For the verdict's banner, so that nobody takes "safe" to mean that no doc was touched. */
export function RewrittenDocsNote({ rewrittenDocs }: Pick<Review, 'rewrittenDocs'>): ReactNode {
  if (rewrittenDocs.length === 0) return null;
  return (
    <p>
      <a href="#rewritten-docs" className="link">
        {formatCount(rewrittenDocs.length, 'rewritten doc')}
      </a>{' '}
      raised no finding.
    </p>
  );
}
