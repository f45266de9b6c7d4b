import { groupBy } from '@/lib/domain/group-by';
import type { Queue } from './queue';

export interface CountedQueue extends Omit<Queue, 'emptyAt'> {
  /** Its count may be this many milliseconds older than the survey. */
  countAge: number;
}

/**
 * Each queue's new `emptyAt`, in milliseconds, with -Infinity for "never". A dead letter is as old as it was in the
 * queue that it left, so a queue that may have received one is no younger than that queue was.
 */
export function dateBacklogs(
  counted: readonly CountedQueue[],
  before: ReadonlyMap<string, Pick<Queue, 'depth' | 'emptyAt'>>,
  surveyedAt: number,
): Map<string, number> {
  const now = new Map(counted.map((queue) => [queue.name, queue]));
  const ageOf = ({ name, depth, countAge }: CountedQueue): number => {
    const old = before.get(name);
    return !old && depth === 0 ? surveyedAt - countAge : (old?.emptyAt?.getTime() ?? -Infinity);
  };
  const hasShrunk = (name: string) => (now.get(name)?.depth ?? 0) < (before.get(name)?.depth ?? 0);
  // Dead letters that have left a dead end may have been moved back by hand.
  const moves = counted.flatMap(({ name, feeders, deadLetterQueues }) =>
    [...feeders, ...deadLetterQueues.filter(hasShrunk)].map((from) => ({ from, to: name })),
  );
  const movesFrom = groupBy(moves, ({ from }) => from);

  /** For each queue, the oldest of these that it is, or that can feed it. */
  function oldestAmong(sources: readonly CountedQueue[]): Map<string, number> {
    const oldest = new Map<string, number>();
    for (const source of sources.toSorted((a, b) => ageOf(a) - ageOf(b) || 0)) {
      const open = [source.name];
      for (const name of open) {
        if (oldest.has(name)) continue;
        oldest.set(name, ageOf(source));
        for (const { to } of movesFrom.get(name) ?? []) open.push(to);
      }
    }
    return oldest;
  }

  const inherited = oldestAmong(counted);
  // A count that lags can miss what has just come from a queue that held something.
  const unseen = oldestAmong(
    counted.filter(({ name, depth }) => movesFrom.has(name) && (depth !== 0 || (before.get(name)?.depth ?? 0) > 0)),
  );
  return new Map(
    counted.map(({ name, depth, countAge, feeders }) => {
      if (depth !== 0) return [name, inherited.get(name) ?? -Infinity];
      const arriving = countAge > 0 ? feeders.map((feeder) => unseen.get(feeder) ?? Infinity) : [];
      return [name, arriving.reduce((a, b) => Math.min(a, b), surveyedAt - countAge)];
    }),
  );
}
