'use client';

import { useMutation } from '@tanstack/react-query';
import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { CopyCommand } from '@/components/ui/copy-command';
import { Dialog } from '@/components/ui/dialog';
import { TextField } from '@/components/ui/fields';
import { Form } from '@/components/ui/form';
import { VerdictBanner } from '@/components/ui/verdict-banner';
import { callApi } from '@/lib/client/api';
import { formatCount } from '@/lib/client/format';

export function VerifyChain(): ReactNode {
  const verify = useMutation({ mutationFn: (head: string) => callApi('GET /api/audit/verify', { head }) });
  const result = verify.data;
  return (
    <Dialog
      large
      trigger={
        <Button variant="primary">
          <ShieldCheck /> Verify the log
        </Button>
      }
      onOpenChange={verify.reset}
      title="Verify the log"
      description="Each entry’s hash covers the one before it, so an edited, removed or reordered entry shows."
    >
      <Form submitLabel="Verify" onSubmit={({ text }) => verify.mutateAsync(text('head').trim())}>
        <TextField
          name="head"
          label="A head hash that you kept"
          hint="Optional. With one, a rewrite of the whole log shows too."
          className="font-mono"
        />
      </Form>
      {result?.whole === false && <VerdictBanner verdict="blocked" word="Broken" title={result.problem} />}
      {result?.whole && (
        <VerdictBanner verdict="safe" word="Whole" title={`${formatCount(result.entries, 'entry', 'entries')} checked`}>
          <p className="mb-2">Keep this head hash somewhere else, to verify against later.</p>
          <CopyCommand command={result.head} label="head hash" />
        </VerdictBanner>
      )}
    </Dialog>
  );
}
