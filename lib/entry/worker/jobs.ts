import { readCensusShare } from '@/lib/features/census/share-census';
import type { Job } from '@/lib/features/job';
import { deliver, notify } from '@/lib/features/notifications/notify';
import { reportCommitStatuses } from '@/lib/features/reviews/report-commit-statuses';
import { catchUpModes } from '@/lib/features/schemas/catch-up-modes';
import { syncEnvironment } from '@/lib/features/sync/sync-environment';
import { watchSubjects } from '@/lib/features/verdicts/watch-subjects';

export const JOBS: Job[] = [
  syncEnvironment,
  readCensusShare,
  catchUpModes,
  watchSubjects,
  reportCommitStatuses,
  notify,
  deliver,
];
