import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Fold } from '@/components/ui/fold';
import { Link } from '@/components/ui/link';
import { StatusBadge } from '@/components/ui/status-badge';
import { formatCount } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { readingInWords, versionsInWords } from '@/lib/domain/compatibility/direction-words';
import { modeInWords, pairFor } from '@/lib/domain/compatibility/modes';
import type { HistoryCheck as Check } from '@/lib/domain/usage/impact';
import { PartyLinks } from './party-links';
import type { SubjectProps } from './subject-filters';

type OlderBreak = Check['olderBreaks'][number];

interface Props extends SubjectProps {
  check: Check;
  /** Left out for a proposal. */
  version?: number;
}

/** Which versions the registry checks, and the older ones that break all the same. */
export function HistoryCheck({ env, subject, check, version }: Props): ReactNode {
  const { mode, checked, refusedBy, olderBreaks, logIsKnown } = check;
  const name = version === undefined ? 'proposed' : `v${version}`;
  const [affected, others] = [true, false].map((wanted) => olderBreaks.filter((each) => each.affected === wanted));

  const row = (each: OlderBreak) => {
    const words = readingInWords(pairFor(each.direction, { before: `v${each.version}`, after: name }), false);
    const cell = version !== undefined && pairFor(each.direction, { before: each.version, after: version });
    return (
      <div key={words} className="flex items-start justify-between gap-3">
        <p className="min-w-0 wrap-anywhere">
          {cell ? <Link href={routes.matrix(env, subject, { ...cell })}>{words}</Link> : words}: {each.message}.{' '}
          <span className="text-muted">{usageInWords(each, logIsKnown)}</span>
        </p>
        {each.affected && <StatusBadge status="blocked">Still in use</StatusBadge>}
      </div>
    );
  };

  return (
    <Card title="Against the whole history">
      <p>
        {checked.length === 0
          ? 'The registry checks it against no version.'
          : `In ${modeInWords(mode).toLowerCase()} mode the registry checks ${version === undefined ? 'it' : name} against ${versionsInWords(checked)}, and ${
              refusedBy.length === 0 ? 'it passes' : `it fails against ${versionsInWords(refusedBy)}`
            }.`}{' '}
        {olderBreaks.length > 0 &&
          `It breaks ${versionsInWords([...new Set(olderBreaks.map((each) => each.version))])}, which the mode doesn’t check.`}
      </p>
      {affected?.map(row)}
      {others && others.length > 0 && (
        <Fold summary={`${formatCount(others.length, 'break')} that nothing known runs into`}>{others.map(row)}</Fold>
      )}
    </Card>
  );
}

function usageInWords(
  { direction, version, use: { readers, writers, records } }: OlderBreak,
  logIsKnown: boolean,
): ReactNode {
  if (direction === 'forward') {
    return readers.length > 0 ? (
      <>
        Deployed on v{version}: <PartyLinks parties={readers} />.
      </>
    ) : (
      'No known reader is on it.'
    );
  }
  const retained =
    records > 0
      ? `The log holds ${formatCount(records, 'record')} of v${version}.`
      : logIsKnown
        ? 'No record of it is retained.'
        : 'Whether records of it are retained isn’t known.';
  return writers.length > 0 ? (
    <>
      {retained} Still written by <PartyLinks parties={writers} />.
    </>
  ) : (
    retained
  );
}
