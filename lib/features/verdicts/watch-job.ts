import { z } from 'zod';
import { name } from '@/lib/features/inputs';

/**
 * Enqueue it after a sync, and after a change to the inventory with the services or subjects that it touched. It is
 * apart from its handler so that those who enqueue it don't import the verdict.
 */
export const WATCH_JOB = {
  name: 'watch-subjects',
  data: z.object({ env: name, services: z.array(z.string()).optional(), subjects: z.array(z.string()).optional() }),
};
