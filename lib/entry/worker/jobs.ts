import type { Job } from '@/lib/features/job';
import { syncEnvironment } from '@/lib/features/sync/sync-environment';
import { watchSubjects } from '@/lib/features/verdicts/watch-subjects';

export const JOBS: Job[] = [syncEnvironment, watchSubjects];
