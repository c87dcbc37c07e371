import { unwatched, type Monitor } from '../../common/progress';

/** Milliseconds since any fixed moment. */
export type Clock = () => number;

/** Called wherever it is safe to abandon a search, with the work at hand. A step is about one row of one split. */
export type Checkpoint = (steps: number) => void;

export type Limit = 'work' | 'time';

export interface BudgetOptions {
  /** Without it, only the clock stops the search. */
  steps?: number;
  /** May be `Infinity`. */
  budgetSeconds: number;
  /** Hears which limit stopped the search, if one did. */
  onStop?(limit: Limit): void;
  monitor?: Monitor;
  clock?: Clock;
}

const REPORT_EVERY_MS = 20;

class Spent extends Error {
  constructor(readonly limit: Limit) {
    super();
  }
}

/**
 * The work that a search may do, and the time that it may take from now. A search that its work stops
 * gives the same answer on every machine. Progress is the share used of whichever is nearer its end.
 */
export class Budget {
  private readonly clock: Clock;
  private readonly monitor: Monitor;
  private readonly onStop: BudgetOptions['onStop'];
  private readonly steps: number;
  private readonly milliseconds: number;
  private readonly started: number;
  private taken = 0;
  private nextReport = 0;

  constructor(
    private readonly stage: string,
    {
      steps = Infinity,
      budgetSeconds,
      onStop,
      monitor = unwatched,
      clock = () => performance.now(),
    }: BudgetOptions,
  ) {
    this.clock = clock;
    this.monitor = monitor;
    this.onStop = onStop;
    this.steps = steps;
    this.milliseconds = budgetSeconds * 1000;
    this.started = clock();
  }

  elapsedMilliseconds(): number {
    return this.clock() - this.started;
  }

  /** Runs the work until it ends or a checkpoint finds a limit reached. Says whether it ended. */
  spendOn(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      if (!(error instanceof Spent)) throw error;
      this.onStop?.(error.limit);
      return false;
    }
  }

  readonly checkpoint: Checkpoint = (steps) => {
    if (this.taken > this.steps) throw new Spent('work');
    this.taken += steps;
    const elapsed = this.elapsedMilliseconds();
    if (elapsed >= this.milliseconds) throw new Spent('time');
    if (elapsed < this.nextReport) return;
    this.nextReport = elapsed + REPORT_EVERY_MS;
    const isLimited = Math.min(this.steps, this.milliseconds) < Infinity;
    const used = Math.min(1, Math.max(this.taken / this.steps, elapsed / this.milliseconds));
    this.monitor({ stage: this.stage, fraction: isLimited ? used : undefined });
  };
}
