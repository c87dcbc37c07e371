import { analysis, command, tableJob } from '../analysis';
import { describePlan } from './describe';
import { planFromShares } from './from-shares';
import { planFromTable } from './from-table';
import { PLANNING } from './options';

export const fromShares = tableJob(({ options, monitor }) => planFromShares(options, monitor), PLANNING);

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
