import { ignoredIf } from '../../options/ignored';
import { paragraph } from '../../render/blocks';
import { analysis, command, orWithModel } from '../analysis';
import { GROUPED_EXAMPLES } from '../examples';
import { givenModelNeeds, ignoredWithoutModel } from '../given-model';
import { minimizeByTrees } from './by-trees';
import { describeMinimize } from './describe';
import { describeModelNeeds } from './model/describe';
import { withFilledCopy } from './model/write';
import { MODEL_OPTIONS, OPTIONS, OWN_OPTIONS } from './options';
import { withMinimizedCopy } from './write';

export { OPTIONS };

export const byTrees = withMinimizedCopy(
  analysis({ options: OWN_OPTIONS, needs: GROUPED_EXAMPLES, run: minimizeByTrees }),
);

export const forModel = withFilledCopy(
  analysis({
    options: MODEL_OPTIONS,
    needs: ({ model }, { files }) => givenModelNeeds(model, files),
    run: async (...given) => (await import('./model')).minimizeForModel(...given),
  }),
);

export default command(orWithModel(OPTIONS, byTrees, forModel), {
  summary: 'say which columns to keep, coarsen or drop, and what that costs',
  examples: [
    [
      'Which columns are needed? Keep income whatever it adds, and write the smaller table',
      'minimize loans.csv --keep income --out small.csv',
    ],
    ['Which of its inputs does a model need?', 'minimize loans.csv --model loans.lightgbm.txt'],
  ],
  mainFlags: [
    'out',
    'model',
    'label',
    'exclude',
    'count',
    'keep',
    'maxLoss',
    'metric',
    'costs',
    'known',
    'group',
  ],
  ignores: ({ given }) => [
    ...ignoredWithoutModel(given),
    ...ignoredIf(given.model, ['metric'], 'with a model, where the allowance is a share of its decisions'),
    ...ignoredIf(given.model, ['features', 'exclude'], 'with a model, whose file says what it takes'),
    ...ignoredIf(given.model, ['budget'], 'with a model, which is tried on a set number of rows'),
  ],
  describe: (result) => [
    ...('model' in result ? describeModelNeeds(result) : describeMinimize(result)),
    ...(result.out === undefined ? [] : [paragraph(`Wrote ${result.out}.`)]),
  ],
});
