import { UserError } from '../../common/errors';
import { grouped } from '../../common/words';
import { paragraph } from '../../render/blocks';
import { flags, GROUP_FLAGS } from '../../settings/flags';
import { option } from '../../settings/option';
import { SETTINGS } from '../../settings/options';
import { analysis, type Context } from '../analysis';
import { datasetOf } from '../feature-sets';
import { MOST_CLASSES, SELECTION_FLAGS } from '../selection';
import { minimizeByCells } from './by-cells';
import { minimizeByTrees } from './by-trees';
import { describeMinimize } from './describe';
import type { MinimizeResult } from './result';
import { writeMinimized } from './write';
import * as is from '../../settings/kinds';

export const OPTIONS = {
  ...SELECTION_FLAGS,
  learner: { ...SETTINGS.minimizeLearner, argument: '<name>' },
  out: option(is.NEW_FILE, '<file>', 'write the minimized table to a new file'),
  ...flags('verbatim', 'costs', 'work', 'budget'),
  ...GROUP_FLAGS,
};
export type MinimizeContext = Context<Omit<typeof OPTIONS, 'learner'>>;

export default analysis({
  summary: 'say which columns to keep, coarsen or drop, and what that costs',
  options: OPTIONS,
  async run(context) {
    const { out, minimizeLearner } = context.settings;
    const result = await minimize(context, context.given.learner ?? minimizeLearner);
    if (out !== undefined && result.ranOut) {
      throw new UserError(
        'search-ran-out',
        'The search reached its limit before it found anything, so no table was written.',
        result.stoppedBy === 'time' ? 'Give it more time (--budget).' : 'Give it more work (--work).',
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

async function minimize(
  context: MinimizeContext,
  learner?: MinimizeResult['learner'],
): Promise<MinimizeResult> {
  const classes = learner === 'cells' ? 0 : (await datasetOf(context, 'numbers')).label.categories.length;
  if (learner !== 'cells' && classes <= MOST_CLASSES) return minimizeByTrees(context);
  const tooMany = `Trees take a label of at most ${MOST_CLASSES} values, and this one has ${grouped(classes)}.`;
  if (learner === 'trees')
    throw new UserError('too-many-labels', tooMany, 'Bin it (--bins), or use cells (--learner cells).');
  if (context.settings.metric === 'auc')
    throw new UserError(
      'bad-metric',
      'Cells are judged by accuracy alone.',
      'Choose that (--metric accuracy).',
    );
  const result = await minimizeByCells(context);
  const fallback = learner
    ? []
    : [{ code: 'cells-used', message: `${tooMany} Cells were used in their place.` }];
  return { ...result, notices: [...fallback, ...result.notices] };
}
