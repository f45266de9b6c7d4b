import { fromJson } from '@/lib/adapters/db/db';
import type { DeadLetterWatch } from '@/lib/generated/sqlite/client';

export const HOUR_MS = 60 * 60 * 1000;
export const DAY_MS = 24 * HOUR_MS;

export type Arrival = [hour: number, records: number];

export interface Sender {
  service: string;
  team?: string | undefined;
}

export interface DeadLetters extends Pick<DeadLetterWatch, 'topic' | 'behind' | 'since' | 'grewAt'> {
  readers: Sender[];
  /** The offsets that it retains. */
  depth: number;
  /** Arrivals in the last day, or from `since` on where that is later. */
  growth: number;
}

export function recentArrivals({ arrivals }: Pick<DeadLetterWatch, 'arrivals'>, now: Date): Arrival[] {
  return fromJson<Arrival[]>(arrivals).filter(([hour]) => hour + HOUR_MS > now.getTime() - DAY_MS);
}

export function describeDeadLetters(watch: DeadLetterWatch, now: Date): DeadLetters {
  const { topic, behind, since, grewAt } = watch;
  const growth = recentArrivals(watch, now).reduce((sum, [, records]) => sum + records, 0);
  return {
    topic,
    behind,
    readers: fromJson<Sender[]>(watch.readers),
    depth: Number(watch.depth),
    growth,
    since,
    grewAt,
  };
}
