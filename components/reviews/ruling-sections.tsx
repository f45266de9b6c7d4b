'use client';

import type { ReactNode } from 'react';
import { Fold } from '@/components/ui/fold';
import { Section } from '@/components/ui/section';
import { ReadersTable } from '@/components/verdicts/readers-table';
import { ReasonList } from '@/components/verdicts/reason-list';
import { formatCount } from '@/lib/client/format';
import type { ReaderResult } from '@/lib/domain/verdict/ruling';
import type { Check, ProposalId } from './review-data';
import { WaiveDialog } from './waive-dialog';

interface Props {
  env: string;
  ruling: Check['ruling'];
}

/** The reasons that no sign-off clears, each with the buttons that do. */
export function Obstacles({ env, ruling, ...waiver }: Props & { proposal: ProposalId; isAuthor: boolean }): ReactNode {
  const reasons = ruling.reasons.filter(({ code }) => code !== 'unsigned-finding');
  if (reasons.length === 0) return null;
  return (
    <Section title="In the way" count={reasons.length}>
      <ReasonList
        env={env}
        reasons={reasons}
        renderAction={(reason) => reason.verdict !== 'needs-review' && <WaiveDialog {...waiver} waived={reason} />}
      />
    </Section>
  );
}

export function AffectedReaders({
  env,
  ruling: { readers },
  signedTeams = [],
}: Props & { signedTeams?: string[] }): ReactNode {
  if (readers.length === 0) return null;
  return (
    <Section title="Readers" count={readers.length}>
      <ReadersTable env={env} readers={readers.map((reader) => inBrief(reader, signedTeams))} />
    </Section>
  );
}

/** The page has spelt out each finding and each obstacle already, so a reader's row only names its part. */
function inBrief(reader: ReaderResult, signedTeams: readonly string[]): ReaderResult {
  const { verdict, team, reasons } = reader;
  if (verdict !== 'needs-review') return { ...reader, reasons: [] };
  const fields = new Set(reasons.map(({ field }) => field ?? 'the whole record'));
  const reached = `The change to ${[...fields].join(', ')} reaches it.`;
  return team !== undefined && signedTeams.includes(team)
    ? { ...reader, verdict: 'safe', summary: `${reached} Its team has signed.`, reasons: [] }
    : { ...reader, summary: reached, reasons: [] };
}

export function Warnings({ env, ruling: { warnings } }: Props): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Fold summary={formatCount(warnings.length, 'warning')}>
      <ReasonList env={env} reasons={warnings} asWarnings />
    </Fold>
  );
}
