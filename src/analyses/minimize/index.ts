import { UserError } from '../../common/errors';
import { flagHint, say } from '../../common/message';
import { paragraph } from '../../render/blocks';
import { flags, GROUP_FLAGS } from '../../settings/flags';
import { option } from '../../settings/option';
import { analysis, type Context } from '../analysis';
import { SELECTION_FLAGS } from '../selection';
import { minimizeByTrees } from './by-trees';
import { describeMinimize } from './describe';
import { writeMinimized } from './write';
import * as is from '../../settings/kinds';

export const OPTIONS = {
  ...SELECTION_FLAGS,
  out: option(is.NEW_FILE, '<file>', 'write the minimized table to a new file'),
  ...flags('verbatim', 'costs', 'work', 'budget'),
  ...GROUP_FLAGS,
};
export type MinimizeContext = Context<typeof OPTIONS>;

export default analysis({
  summary: 'say which columns to keep, coarsen or drop, and what that costs',
  options: OPTIONS,
  async run(context) {
    const { out } = context.settings;
    const result = await minimizeByTrees(context);
    if (out !== undefined && result.ranOut) {
      throw new UserError(
        'search-ran-out',
        'The search reached its limit before it found anything, so no table was written.',
        say`Give it more time${flagHint('budget')}.`,
      );
    }
    const written =
      out === undefined ? [] : (await writeMinimized(context, { ...result.recommendation, out })).notices;
    return { ...result, out, notices: [...result.notices, ...written] };
  },
  describe: (result) => [
    ...describeMinimize(result),
    ...(result.out === undefined ? [] : [paragraph(`Wrote ${result.out}.`)]),
  ],
});
