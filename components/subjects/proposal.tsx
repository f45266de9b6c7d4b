'use client';

import { useQueryClient } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import { TextArea } from '@/components/ui/fields';
import { Form } from '@/components/ui/form';
import { Loaded } from '@/components/ui/loaded';
import { Toolbar } from '@/components/ui/toolbar';
import { VerdictBanner } from '@/components/ui/verdict-banner';
import { ReasonList } from '@/components/verdicts/reason-list';
import { callApi, type ApiInput } from '@/lib/client/api';
import { formatCount } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { useApi, useApiMutation } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { useToast } from '@/lib/client/use-toast';
import { useRefusal } from '@/lib/client/use-viewer';
import { MAX_SCHEMA_BYTES } from '@/lib/domain/schema/limits';
import { BothDirections } from './both-directions';
import { HistoryCheck } from './history-check';
import { SchemaDiff } from './schema-diff';
import { diffFilters, type SubjectProps } from './subject-filters';
import { VersionSelect } from './version-select';

const PREVIEW = 'POST /api/environments/{env}/subjects/{subject}/diff';

/** A pasted or uploaded schema, against a registered version. */
export function Proposal({ env, subject, toolbarEnd }: SubjectProps & { toolbarEnd: ReactNode }): ReactNode {
  const { filters, setFilters } = useFilters(diffFilters);
  const base = useApi('GET /api/environments/{env}/subjects/{subject}/tree', { env, subject, version: filters.before });
  const [draft, setDraft] = useState<string>();
  const [submitted, setSubmitted] = useState<ApiInput<typeof PREVIEW>>();
  const client = useQueryClient();
  const picker = useRef<HTMLInputElement>(null);
  const toast = useToast();

  async function upload(file: File | undefined) {
    if (!file) return;
    if (file.size > MAX_SCHEMA_BYTES) toast(`${file.name} is larger than a schema may be.`, 'failed');
    else setDraft(await file.text());
  }

  if (submitted) return <Result input={submitted} onEdit={() => setSubmitted(undefined)} />;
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
              // As a query, the verdict follows what is then claimed, signed or synced.
              client.setQueryData([PREVIEW, input], await callApi(PREVIEW, input));
              setSubmitted(input);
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

function Result({ input, onEdit }: { input: ApiInput<typeof PREVIEW>; onEdit: () => void }): ReactNode {
  const { env, subject } = input;
  const query = useApi(PREVIEW, input);
  const check = useApiMutation('POST /api/environments/{env}/subjects/{subject}/checks');
  const refusal = useRefusal('check');
  const review = check.data?.review;
  return (
    <Loaded query={query}>
      {({ outcome: { verdict, reasons, warnings }, needsSignOff, proposal, diff, history }) => (
        <>
          <VerdictBanner
            verdict={verdict}
            title={
              reasons.length === 0
                ? 'this schema may be registered'
                : `${formatCount(reasons.length, 'thing')} to settle first`
            }
            action={
              <Toolbar>
                <Button onClick={onEdit}>Edit the proposal</Button>
                {review ? (
                  <ButtonLink variant="primary" href={routes.review(env, review.id)}>
                    Go to review {review.id}
                  </ButtonLink>
                ) : (
                  needsSignOff && (
                    <Button
                      variant="primary"
                      pending={check.pending}
                      disabledReason={refusal}
                      onClick={() => check.run({ env, subject, ...proposal })}
                    >
                      Ask for a review
                    </Button>
                  )
                )}
              </Toolbar>
            }
          >
            {review ? 'Its findings are in review. Nothing is registered.' : 'This is a preview: nothing is stored.'}
          </VerdictBanner>
          <ReasonList env={env} reasons={reasons} />
          <ReasonList env={env} reasons={warnings} asWarnings />
          <BothDirections diff={diff} />
          <SchemaDiff subject={subject} diff={diff} />
          <HistoryCheck {...{ env, subject }} check={history} />
        </>
      )}
    </Loaded>
  );
}
