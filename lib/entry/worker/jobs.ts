import type { Job } from '@/lib/features/job';
import { syncEnvironment } from '@/lib/features/sync/sync-environment';

export const JOBS: Job[] = [syncEnvironment];
