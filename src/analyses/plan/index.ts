import { analysis, command, type Job } from '../analysis';
import { decisionNeeds } from '../audit/options';
import { describePlan } from './describe';
import { planFromShares } from './from-shares';
import { planFromTable } from './from-table';
import { ignoredByPlan, PLANNING } from './options';
import type { PlanResult } from './plan';

export const fromShares: Job<typeof PLANNING, unknown, PlanResult> = {
  options: PLANNING,
  run: async ({ options, monitor, files }) =>
    options.collect === undefined
      ? planFromShares(options, monitor)
      : (await import('./collection')).planCollection(options.collect, options, monitor, files),
};

const fromTable = analysis({
  options: PLANNING,
  needs: ({ model }, { files }) => decisionNeeds(model, files),
  run: planFromTable,
});

export default command(fromTable, {
  summary: 'say how many people, or what ε, would settle an audit',
  examples: [
    [
      'Before there is any data: how many people would an audit need at ε = 1?',
      'plan --shares women=0.3,men=0.7 --epsilon 1',
    ],
    ['The same for people like those in a table', 'plan loan-decisions.csv --at-epsilon 1'],
  ],
  mainFlags: [
    'atEpsilon',
    'rows',
    'power',
    'baseRates',
    'rates',
    'shares',
    'collect',
    'epsilon',
    'group',
    'criterion',
    'tolerance',
  ],
  ignores: ignoredByPlan,
  runWithoutTable: fromShares.run,
  describe: describePlan,
});
