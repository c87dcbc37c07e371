import { flagHint, say } from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import type { Monitor } from '../common/progress';
import { type Limits, limitsOf } from '../options/limits';
import type { BudgetOptions, Limit } from '../tradeoff/exact/budget';

/** The limits of a result's searches, and which of them cut any short. */
export interface Effort extends Limits {
  stoppedBy: Limit | null;
}

/** Shares out `--work` and `--budget` among the searches of one analysis. The seconds count from now. */
export class Allowance {
  readonly effort: Effort;
  private readonly started = performance.now();
  private given = 0;

  constructor(
    limits: Partial<Limits>,
    private readonly monitor: Monitor,
    private readonly stepsPerWork: number,
    /** The share of the seconds by which the last search must end. */
    private readonly ofTheTime = 1,
  ) {
    this.effort = { ...limitsOf(limits), stoppedBy: null };
  }

  /** For the next search: its share of the work, and of the time, with whatever time the earlier ones left. */
  next(share = 1): BudgetOptions {
    const { effort, given } = this;
    this.given += share;
    const deadline = this.started + 1000 * effort.budget * this.ofTheTime * this.given;
    return {
      steps: effort.work * this.stepsPerWork * share,
      budgetSeconds: Math.max(0, deadline - performance.now()) / 1000,
      monitor: ({ stage, fraction = 0 }) => this.monitor({ stage, fraction: given + share * fraction }),
      onStop(limit) {
        if (effort.stoppedBy !== 'time') effort.stoppedBy = limit;
      },
    };
  }
}

export function limitNotices({ stoppedBy }: Pick<Effort, 'stoppedBy'>): Notice[] {
  return [
    ...noticeIf(
      stoppedBy === 'work',
      'out-of-work',
      say`The search stopped at its limit. A longer one${flagHint('work')} goes further.`,
    ),
    ...noticeIf(
      stoppedBy === 'time',
      'out-of-time',
      say`Time ran out, so this result may not repeat. Allow more time${flagHint('budget')}, or ask for less work${flagHint('work')}.`,
    ),
  ];
}

const LONGER = 6;

/** The limits for searching longer, where one of them was reached. More work needs more time too. */
export function longerThan({ work, budget, stoppedBy }: Effort): Limits | undefined {
  if (!stoppedBy) return undefined;
  return { work: stoppedBy === 'work' ? work * LONGER : work, budget: budget * LONGER };
}
