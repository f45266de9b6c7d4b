'use client';

import { useQueryClient } from '@tanstack/react-query';
import { CircleAlert, RefreshCw } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { CoverageMeter } from '@/components/topics/coverage-meter';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { EvidenceAge } from '@/components/ui/evidence-age';
import { Link } from '@/components/ui/link';
import { Notice } from '@/components/ui/notice';
import { StatusBadge } from '@/components/ui/status-badge';
import type { ApiOutput } from '@/lib/client/api';
import { formatCount } from '@/lib/client/format';
import { routes } from '@/lib/client/routes';
import { useApi, useApiMutation } from '@/lib/client/use-api';
import { useRefusal } from '@/lib/client/use-viewer';

type Source = ApiOutput<'GET /api/environments/{env}/sync'>['sources'][number];

export function SyncStatus({ env }: { env: string }): ReactNode {
  const status = useApi(
    'GET /api/environments/{env}/sync',
    { env },
    { poll: (data) => (data?.syncing ? 1000 : 15_000) },
  );
  const sync = useApiMutation('POST /api/environments/{env}/sync');
  const refusal = useRefusal('check');
  useRefreshOnChange(`${status.data?.completed} ${status.data?.evidenceAt} ${status.data?.stale}`);
  if (!status.data) return null;

  const { evidenceAt, stale, syncing, sources, coverage } = status.data;
  const failed = sources.filter(({ error }) => error !== null);
  return (
    <div className="flex flex-col items-stretch gap-2 rounded-lg border bg-canvas p-2.5">
      <div className="flex min-h-5 items-center">
        {status.error ? (
          <StatusBadge status="unknown">Server unreachable</StatusBadge>
        ) : (
          <EvidenceAge at={evidenceAt} stale={stale} />
        )}
      </div>
      {coverage.unread !== '0' && (
        <Link
          href={routes.topics(env, { only: 'unread' })}
          className="flex items-center justify-between gap-2 rounded-xs text-xs text-muted hover:text-ink"
        >
          Log read <CoverageMeter coverage={coverage} label="Log read" />
        </Link>
      )}
      {failed.length > 0 && <FailedSources sources={failed} />}
      <Button size="sm" pending={syncing || sync.pending} disabledReason={refusal} onClick={() => sync.run({ env })}>
        <RefreshCw className="size-3.5" /> {syncing ? 'Syncing…' : 'Sync now'}
      </Button>
    </div>
  );
}

function FailedSources({ sources }: { sources: Source[] }): ReactNode {
  const trigger = (
    <Button size="sm" variant="danger">
      <CircleAlert className="size-3.5" /> {formatCount(sources.length, 'source')} failed
    </Button>
  );
  return (
    <Dialog
      trigger={trigger}
      title="The last sync failed"
      description="Pages show the last good evidence, with its age."
    >
      {sources.map(({ source, error, evidenceAt, stale }) => (
        <Notice key={source} status="blocked" title={source}>
          <p className="mb-1">{error}</p>
          <EvidenceAge at={evidenceAt} stale={stale}>
            Last read
          </EvidenceAge>
        </Notice>
      ))}
    </Dialog>
  );
}

/** New evidence, or evidence gone stale, can change anything that is on the page. */
function useRefreshOnChange(evidence: string): void {
  const client = useQueryClient();
  const shown = useRef(evidence);
  useEffect(() => {
    if (shown.current !== evidence) void client.invalidateQueries();
    shown.current = evidence;
  }, [client, evidence]);
}
