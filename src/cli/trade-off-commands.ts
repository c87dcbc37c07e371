import { runJob } from '../jobs/list';
import { heading } from '../report/blocks';
import { describePhi } from '../report/phi';
import { describePruning } from '../report/pruning';
import { describeEvidence, describeVerdict } from '../report/verdict';
import type { Pruning } from '../tradeoff/verification';
import { command } from './command';
import { BUDGET_FLAG, flag, list } from './flags';

export const verify = command({
  name: 'verify',
  summary: 'say whether a table forces a trade-off between equal accuracy, need-to-know and equal privacy',
  flags: [
    flag('--pruning <rules>', 'our search, or the paper’s (default: full)').choices(['full', 'paper']),
    BUDGET_FLAG,
  ],
  run: (context, { pruning }: { pruning?: Pruning }) => runJob('verify', context, { pruning }),
  describe: (result) => [
    ...describeVerdict(result),
    ...describeEvidence(result),
    heading('Pruning'),
    ...describePruning(result.search),
  ],
  mostRows: 20,
});

export const phi = command({
  name: 'phi',
  summary: 'give each row’s predictive power Φ under a set of features',
  flags: [flag('--set <a,b>', 'the features; "" for none', list).makeOptionMandatory()],
  run: (context, { set }: { set: string[] }) => runJob('phi', context, { set }),
  describe: describePhi,
  mostRows: Infinity,
});
