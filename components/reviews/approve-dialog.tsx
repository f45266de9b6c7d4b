'use client';

import { Check } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { FieldPath } from '@/components/ui/field-path';
import { Checkbox, FieldGroup, TextArea } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { useApiMutation } from '@/lib/client/use-api';
import { useViewer } from '@/lib/client/use-viewer';
import type { Review } from './review-data';

export function ApproveDialog({ review }: { review: Review }): ReactNode {
  const { id, kind, signing, decisions, verdict, you } = review;
  const decide = useApiMutation('POST /api/reviews/{id}/decisions', { done: 'Signed off' });
  const viewer = useViewer();
  // The page refreshes by itself. A finding that comes while the dialog is open must not be signed unread.
  const [findings, setFindings] = useState(review.findings);
  const hasSigned = decisions.some(
    (each) => each.signer === viewer.email && each.decision === 'approve' && each.revokedAt === null,
  );
  const signsFor = signing.teams
    .filter(({ team, anyApprover }) => anyApprover || viewer.teams.includes(team))
    .map(({ team }) => team);
  const hasMoved = findings.map((each) => each.id).join() !== review.findings.map((each) => each.id).join();

  return (
    <FormDialog
      large
      trigger={
        <Button
          variant={hasSigned || review.state === 'approved' ? 'secondary' : 'primary'}
          className="col-span-2"
          disabledReason={you.cannotDecide}
          onClick={() => setFindings(review.findings)}
        >
          <Check /> {hasSigned ? 'Approve again' : 'Approve'}
        </Button>
      }
      title={`Approve review ${id}`}
      description={
        signsFor.length > 0
          ? `You sign for ${new Intl.ListFormat('en-GB').format(signsFor)}.`
          : 'You sign as one approver, for none of the teams that it may wait for.'
      }
      submitLabel="Sign off"
      onSubmit={(form) =>
        decide.submit({
          id,
          decision: 'approve',
          reason: form.text('reason'),
          answer: form.text('answer') === 'deploy-first' ? 'deploy-first' : 'unaffected',
          findings: findings.map((finding) => finding.id),
          notes: Object.fromEntries(
            findings
              .map((finding) => [finding.id, form.text(finding.id).trim()] as const)
              .filter(([, note]) => note !== ''),
          ),
        })
      }
    >
      {hasMoved && (
        <Notice
          status="needs-review"
          title="The findings moved while you were reading"
          action={<Button onClick={() => setFindings(review.findings)}>Show them</Button>}
        >
          A sign-off is for the findings that you saw, so this one would be refused.
        </Notice>
      )}
      {(verdict === 'blocked' || verdict === 'unknown') && (
        <Notice status={verdict}>The verdict is {verdict}, and a sign-off doesn’t clear that.</Notice>
      )}
      {findings.map(({ id: findingId, path, title, effect, question }) => (
        <div key={findingId} className="space-y-2 rounded-md border bg-subtle p-3 wrap-anywhere">
          <p>
            {path !== '' && <FieldPath path={path} />} <strong className="font-semibold">{title}:</strong> {effect}
          </p>
          {findings.length === 1 ? (
            <p className="font-medium">{question}</p>
          ) : (
            <TextArea name={findingId} label={question} rows={1} required />
          )}
        </div>
      ))}
      {(kind === 'schema' || kind === 'deployment') && (
        <FieldGroup label="What does it mean for your team’s readers?">
          <Checkbox
            type="radio"
            name="answer"
            value="unaffected"
            required
            label="We are unaffected"
            hint="What we run today handles it, or we read none of it."
          />
          <Checkbox
            type="radio"
            name="answer"
            value="deploy-first"
            required
            label="We must deploy first"
            hint="The schema may be registered. Its producer is blocked until the versions that we run now are gone."
          />
        </FieldGroup>
      )}
      <TextArea
        name="reason"
        label="Reason"
        hint={`${findings.length === 1 ? 'Answer the question above. ' : ''}It is kept in the audit log, with your name and teams.`}
        required
      />
    </FormDialog>
  );
}
