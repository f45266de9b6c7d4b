import { setTimeout as sleep } from 'node:timers/promises';
import type { Allowance } from './log';

/** One sync reads for this long at most, so that its evidence is still fresh when it ends. */
const SECONDS_OF_READING = { limited: 20, unlimited: 300 };
const SMALLEST_GRANT = 256;

/** The bytes that one sync may read from one log, and how fast. */
export class Budget {
  spent = 0;
  private readonly startedAt = performance.now();
  private readonly seconds: number;

  /** Either limit may be Infinity. */
  constructor(
    private readonly perSecond: number,
    private readonly leftToday: number,
  ) {
    this.seconds = SECONDS_OF_READING[perSecond < Infinity ? 'limited' : 'unlimited'];
  }

  /** What is left, if `reserve` bytes of the day's are not to be touched. */
  left(reserve = 0): number {
    const left = Math.min(this.leftToday - reserve, this.perSecond * this.seconds) - this.spent;
    const isOverdue = performance.now() - this.startedAt > SECONDS_OF_READING.unlimited * 1000;
    return left < SMALLEST_GRANT || isOverdue ? 0 : Math.floor(left);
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
