import type { Settings } from './settings';

export const DEFAULT_WORK = 1;
/** Far more than a unit of work takes, so that the clock stops only a search that has all but stalled. */
const SECONDS_PER_WORK = 300;

export interface Limits {
  work: number;
  /** In seconds. */
  budget: number;
}

export function limitsOf({ work = DEFAULT_WORK, budget }: Pick<Settings, 'work' | 'budget'>): Limits {
  return { work, budget: budget ?? SECONDS_PER_WORK * Math.max(1, work) };
}
