import type { PartitionSurvey } from '@/lib/adapters/log/log';
import { cover, parseCoverage, within } from '@/lib/domain/census/coverage';
import type { PartitionCensus } from '@/lib/domain/census/partition-census';
import type { Progress } from '@/lib/domain/census/plan-readings';
import type { Reading } from '@/lib/domain/census/reading';
import type { Partition } from '@/lib/generated/sqlite/client';

/** One partition during a sync: its row as last committed, and what has been learnt since. */
export interface PartitionScan extends Progress {
  row: Partition;
  identity: string | null;
  compacts: boolean;
  /** What is stored was read from records that are no longer at those offsets. */
  isOutdated: boolean;
  uncommitted: PartitionCensus[];
  problem: string | undefined;
  /** We may not read its topic. */
  refused: boolean;
  /** Nothing more is tried in this sync. */
  stopped: boolean;
  recheck: Pick<Partition, 'recheckedAt' | 'recheckFrom'> | undefined;
}

export function startScan(
  row: Partition,
  survey: PartitionSurvey,
  facts: Pick<PartitionScan, 'topic' | 'compacts' | 'aheadOfGroups' | 'awaited'>,
): PartitionScan {
  const bounds = survey.bounds ?? { from: row.startOffset, to: row.endOffset };
  const identity = survey.identity ?? row.identity;
  // Offsets never go back, unless the topic was made again or a leader lost records.
  const isOutdated = identity !== row.identity || bounds.to < row.endOffset || bounds.from < row.startOffset;
  const isKnown = !isOutdated && row.revision > 0;
  return {
    row,
    partition: row.number,
    bounds,
    identity,
    isOutdated,
    unsettledFrom: survey.unsettledFrom,
    coverage: isKnown ? within(parseCoverage(row.coverage), bounds) : [],
    bytesPerOffset: isKnown ? (row.bytesPerOffset ?? undefined) : undefined,
    previousEnd: isKnown ? row.endOffset : undefined,
    uncommitted: [],
    problem: survey.problem,
    refused: false,
    stopped: survey.bounds === undefined,
    recheck: undefined,
    ...facts,
  };
}

/** Takes over what a reading has found so far. */
export function collect(scan: PartitionScan, reading: Reading): void {
  const found = reading.take();
  if (found.coverage.length > 0) scan.uncommitted.push(found);
  scan.coverage = cover(scan.coverage, found.coverage);
  scan.bytesPerOffset = reading.bytesPerOffset ?? scan.bytesPerOffset;
  scan.problem = reading.problem?.message ?? scan.problem;
  scan.refused ||= reading.problem?.refused ?? false;
  scan.stopped ||= reading.stopped;
}

export function hasMoved({ row, bounds }: PartitionScan): boolean {
  return bounds.from !== row.startOffset || bounds.to !== row.endOffset;
}
