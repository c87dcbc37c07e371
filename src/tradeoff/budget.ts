import { unwatched, type Monitor } from '../common/progress';

/** Milliseconds since any fixed moment. */
export type Clock = () => number;

export interface BudgetOptions {
  /** May be `Infinity`. */
  budgetSeconds: number;
  monitor?: Monitor;
  clock?: Clock;
}

const REPORT_EVERY_MS = 20;

class OutOfTime extends Error {}

/** The time that a search may take, counted from now. Progress is the share of it that is used. */
export class Budget {
  private readonly clock: Clock;
  private readonly monitor: Monitor;
  private readonly allowed: number;
  private readonly started: number;
  private nextReport = 0;

  constructor(
    private readonly stage: string,
    { budgetSeconds, monitor = unwatched, clock = () => performance.now() }: BudgetOptions,
  ) {
    this.clock = clock;
    this.monitor = monitor;
    this.allowed = budgetSeconds * 1000;
    this.started = clock();
  }

  elapsedMilliseconds(): number {
    return this.clock() - this.started;
  }

  /** Runs the work until it ends or a checkpoint finds the time up. Says whether it ended. */
  spendOn(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      if (error instanceof OutOfTime) return false;
      throw error;
    }
  }

  /** Work under `spendOn` calls this wherever it is safe to abandon. */
  readonly checkpoint = (): void => {
    const elapsed = this.elapsedMilliseconds();
    if (elapsed >= this.allowed) throw new OutOfTime();
    if (elapsed < this.nextReport) return;
    this.nextReport = elapsed + REPORT_EVERY_MS;
    this.monitor({
      stage: this.stage,
      fraction: this.allowed < Infinity ? elapsed / this.allowed : undefined,
    });
  };
}
