import { flags, GROUP_FLAGS } from '../../options/flags';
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
  ...GROUP_FLAGS,
};
export default command(
  withMinimizedCopy(analysis({ options: OPTIONS, needs: GROUPED_EXAMPLES, run: minimizeByTrees })),
  {
    summary: 'say which columns to keep, coarsen or drop, and what that costs',
    describe: (result) => [
      ...describeMinimize(result),
      ...(result.out === undefined ? [] : [paragraph(`Wrote ${result.out}.`)]),
    ],
  },
);
