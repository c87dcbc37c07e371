import { flags } from '../../options/flags';
import * as is from '../../options/kinds';
import { option } from '../../options/option';
import { paragraph } from '../../render/blocks';
import { analysis, command } from '../analysis';
import { GROUPED_EXAMPLES } from '../examples';
import { SELECTION_FLAGS } from '../selection';
import { minimizeByTrees } from './by-trees';
import { describeMinimize } from './describe';
import { withMinimizedCopy } from './write';

export const OPTIONS = {
  ...SELECTION_FLAGS,
  out: option(is.NEW_FILE, '<file>', 'write the minimized table to a new file'),
  ...flags('verbatim'),
};
export default command(
  withMinimizedCopy(analysis({ options: OPTIONS, needs: GROUPED_EXAMPLES, run: minimizeByTrees })),
  {
    summary: 'say which columns to keep, coarsen or drop, and what that costs',
    examples: [
      ['Which columns are needed?', 'minimize loans.csv'],
      [
        'Keep income whatever it adds, and write the smaller table',
        'minimize loans.csv --keep income --out small.csv',
      ],
    ],
    mainFlags: [
      'out',
      'label',
      'features',
      'exclude',
      'count',
      'keep',
      'maxLoss',
      'metric',
      'costs',
      'group',
    ],
    describe: (result) => [
      ...describeMinimize(result),
      ...(result.out === undefined ? [] : [paragraph(`Wrote ${result.out}.`)]),
    ],
  },
);
