import { setTimeout as sleep } from 'node:timers/promises';
import type { Allowance } from './log';

/** One sync reads for this long at most, so that its evidence is still fresh when it ends. */
const SECONDS_OF_READING = { limited: 20, unlimited: 300 };
export const LONGEST_READING_MS = SECONDS_OF_READING.unlimited * 1000;
const SMALLEST_GRANT = 256;

/** The bytes that one sync may read from one log, and how fast. */
export class Budget {
  spent = 0;
  private readonly startedAt = performance.now();
  private readonly seconds: number;

  /** Either limit may be Infinity. With `part`, it has only that part of a sync's time, and so of its bytes. */
  constructor(
    private readonly perSecond: number,
    private readonly leftToday: number,
    private readonly part = 1,
  ) {
    this.seconds = SECONDS_OF_READING[perSecond < Infinity ? 'limited' : 'unlimited'] * part;
  }

  /** What is left, if `reserve` bytes of the day's are not to be touched. */
  left(reserve = 0): number {
    const left = Math.min(this.leftToday - reserve, this.perSecond * this.seconds) - this.spent;
    const isOverdue = performance.now() - this.startedAt > LONGEST_READING_MS * this.part;
    return left < SMALLEST_GRANT || isOverdue ? 0 : Math.floor(left);
  }

  /** The part of its bytes or of its time that is unused, whichever is less. */
  partLeft(): number {
    const timeUsed = (performance.now() - this.startedAt) / (LONGEST_READING_MS * this.part);
    return 1 - Math.max(timeUsed, this.spent / (this.perSecond * this.seconds));
  }

  /** An allowance that also ends at `until`, on the clock of `performance.now()`. */
  allowance(reserve: number, until: number): Allowance {
    return {
      take: async (wanted) => {
        const wait = this.startedAt + (this.spent / this.perSecond) * 1000 - performance.now();
        if (performance.now() > until) return 0;
        const taken = Math.min(wanted, this.left(reserve), Math.max(SMALLEST_GRANT, Math.floor(this.perSecond / 4)));
        this.spent += taken;
        if (taken > 0 && wait >= 1) await sleep(wait);
        return taken;
      },
      settle: (taken, received) => {
        this.spent += received - taken;
      },
    };
  }
}
