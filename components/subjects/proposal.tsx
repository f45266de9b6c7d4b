'use client';

import { Upload } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CopyCommand } from '@/components/ui/copy-command';
import { TextArea } from '@/components/ui/fields';
import { Form } from '@/components/ui/form';
import { Loaded } from '@/components/ui/loaded';
import { StatusBadge } from '@/components/ui/status-badge';
import { Toolbar } from '@/components/ui/toolbar';
import { VerdictBanner } from '@/components/ui/verdict-banner';
import { callApi, type ApiOutput } from '@/lib/client/api';
import { formatCount } from '@/lib/client/format';
import { shellCommand } from '@/lib/client/shell-command';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { useToast } from '@/lib/client/use-toast';
import { MAX_SCHEMA_BYTES } from '@/lib/domain/schema/limits';
import { BothDirections } from './both-directions';
import { HistoryCheck } from './history-check';
import { SchemaDiff } from './schema-diff';
import { diffFilters, type SubjectProps } from './subject-filters';
import { VersionSelect } from './version-select';

type Preview = ApiOutput<'POST /api/environments/{env}/subjects/{subject}/diff'>;

/** A pasted or uploaded schema, against a registered version. */
export function Proposal({ env, subject, toolbarEnd }: SubjectProps & { toolbarEnd: ReactNode }): ReactNode {
  const { filters, setFilters } = useFilters(diffFilters);
  const base = useApi('GET /api/environments/{env}/subjects/{subject}/tree', { env, subject, version: filters.before });
  const [draft, setDraft] = useState<string>();
  const [preview, setPreview] = useState<Preview>();
  const picker = useRef<HTMLInputElement>(null);
  const toast = useToast();

  async function upload(file: File | undefined) {
    if (!file) return;
    if (file.size > MAX_SCHEMA_BYTES) toast(`${file.name} is larger than a schema may be.`, 'failed');
    else setDraft(await file.text());
  }

  if (preview) return <Result {...{ env, subject, preview }} onEdit={() => setPreview(undefined)} />;
  return (
    <>
      <Toolbar end={toolbarEnd}>
        <span className="text-muted">Compare with</span>
        <VersionSelect
          {...{ env, subject }}
          label="Before"
          value={filters.before ?? base.data?.version}
          onChange={(before) => setFilters({ before })}
        />
      </Toolbar>
      <Loaded query={base}>
        {({ text, version }) => (
          <Form
            submitLabel="Compare"
            onSubmit={async (form) => {
              const input = { env, subject, before: version, schema: form.text('schema') };
              setDraft(input.schema);
              setPreview(await callApi('POST /api/environments/{env}/subjects/{subject}/diff', input));
            }}
            secondary={
              <Button onClick={() => picker.current?.click()}>
                <Upload /> Upload a file
              </Button>
            }
          >
            <TextArea
              name="schema"
              label="Proposed schema"
              hint={`Edit it, paste over it or upload a file. It takes v${version}’s references. Nothing is stored or registered.`}
              rows={20}
              required
              spellCheck={false}
              wrap="off"
              className="font-mono text-xs leading-5"
              value={draft ?? text}
              onChange={(event) => setDraft(event.target.value)}
            />
            <input
              ref={picker}
              type="file"
              hidden
              aria-label="Schema file"
              onChange={(event) => {
                void upload(event.target.files?.[0]);
                event.target.value = '';
              }}
            />
          </Form>
        )}
      </Loaded>
    </>
  );
}

function Result({ env, subject, preview, onEdit }: SubjectProps & { preview: Preview; onEdit: () => void }): ReactNode {
  const { outcome, diff, history } = preview;
  const { verdict, reasons, warnings } = outcome;
  return (
    <>
      <VerdictBanner
        verdict={verdict}
        title={
          reasons.length === 0
            ? 'this schema may be registered'
            : `${formatCount(reasons.length, 'thing')} to settle first`
        }
        action={<Button onClick={onEdit}>Edit the proposal</Button>}
      >
        This is a preview, and opens no review.
      </VerdictBanner>
      {reasons.length + warnings.length > 0 && (
        <Card>
          {[...reasons, ...warnings].map((reason, index) => (
            <div key={index} className="grid items-start gap-x-4 gap-y-1 md:grid-cols-[7rem_1fr]">
              <span>
                <StatusBadge status={index < reasons.length ? reason.verdict : 'info'} />
              </span>
              <p className="min-w-0 wrap-anywhere">
                {reason.problem} <span className="text-muted">{reason.nextStep}</span>
              </p>
            </div>
          ))}
          {diff.signoff && <CopyCommand command={shellCommand('readership', 'check', subject, 'FILE', '--env', env)} />}
        </Card>
      )}
      <BothDirections diff={diff} />
      <SchemaDiff subject={subject} diff={diff} />
      <HistoryCheck {...{ env, subject }} check={history} />
    </>
  );
}
