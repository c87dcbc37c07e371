import { analysis, command, type Job } from '../analysis';
import { describePlan } from './describe';
import { planFromShares } from './from-shares';
import { planFromTable } from './from-table';
import { PLANNING } from './options';
import type { PlanResult } from './plan';

export const fromShares: Job<typeof PLANNING, unknown, PlanResult> = {
  options: PLANNING,
  run: async ({ options, monitor }) => planFromShares(options, monitor),
};

const fromTable = analysis({
  options: PLANNING,
  needs: { prediction: 'decisions', groups: 'first' },
  run: planFromTable,
});

export default command(fromTable, {
  summary: 'say how many rows, or what ε, would settle an audit',
  runWithoutTable: fromShares.run,
  describe: describePlan,
});
