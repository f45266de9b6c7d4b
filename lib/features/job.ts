import type { z } from 'zod';
import type { Context } from './context';

/** Work for the worker. It does its I/O first, then commits briefly, and it may run twice. */
export interface Job<Data extends object = object> {
  name: string;
  data: z.ZodType<Data>;
  run(context: Context, data: Data): Promise<void>;
}

export function job<Data extends object>(definition: Job<Data>): Job<Data> {
  return definition;
}
