import { z } from 'zod';

const MEBIBYTE = 1024 ** 2;
const GIBIBYTE = 1024 ** 3;

const text = z.string().min(1);
const byteCount = z.coerce.number().int().nonnegative();

/** What every kind of log is configured with. */
export interface LogSettings {
  name?: string | undefined;
  /** Patterns of topic names, with `*` and `?`. */
  include?: string[] | undefined;
  exclude?: string[] | undefined;
  /** 0 means no limit. */
  maxBytesPerSecond: number;
  maxBytesPerDay: number;
}

export const logSettings = {
  name: text.refine((name) => name !== 'registry', 'The name "registry" is taken').optional(),
  include: z.array(text).min(1).optional(),
  exclude: z.array(text).optional(),
  maxBytesPerSecond: byteCount.optional(),
  maxBytesPerDay: byteCount.optional(),
};

type Limit = 'maxBytesPerSecond' | 'maxBytesPerDay';

/** Nobody bills for reading a folder. */
export function withDefaultLimits<Log extends Partial<Record<Limit, number | undefined>>>(
  log: Log,
  from: 'server' | 'folder',
): Log & Record<Limit, number> {
  return {
    ...log,
    maxBytesPerSecond: log.maxBytesPerSecond ?? (from === 'server' ? 50 * MEBIBYTE : 0),
    maxBytesPerDay: log.maxBytesPerDay ?? (from === 'server' ? 50 * GIBIBYTE : 0),
  };
}
