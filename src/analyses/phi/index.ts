import type { Labelled } from '../../cohort/cohort';
import type { Classes } from '../../cohort/features/features';
import { FEATURE_FLAGS } from '../../options/flags';
import * as is from '../../options/kinds';
import { option } from '../../options/option';
import { phiText } from '../../tradeoff/exact/cells';
import { analysis, type Chosen, command } from '../analysis';
import { exactQuestions, EXAMPLES, featureNames, linesOf } from '../examples';
import { describePhi, type PhiResult } from './describe';
import { phiTableOf } from './pages';

export const OPTIONS = {
  set: option(is.NAMES, '<a,b>', 'the features; "" for none', { isRequired: true }),
  ...FEATURE_FLAGS,
};
// A column that is asked for by name is wanted, even if it would be left out as an identifier.
const job = analysis({
  options: OPTIONS,
  needs: ({ set }: Chosen<typeof OPTIONS>) => ({ ...EXAMPLES, features: set }),
  run: phi,
});

export default command(job, {
  summary: 'give each row’s predictive power Φ under a set of features',
  examples: [
    ['Each row’s Φ under one feature', 'phi four-rows.csv --set f1'],
    ['Under two, as JSON', 'phi four-rows.csv --set f1,f2 --json'],
  ],
  mainFlags: ['label', 'count', 'bins', 'missing'],
  describe: describePhi,
  mostRows: Infinity,
});

function phi(cohort: Labelled<Classes>, options: Chosen<typeof OPTIONS>): PhiResult {
  const examples = cohort.withFeatures();
  const set = examples.featureSet(options.set, 'set');
  const { cells, summary } = phiTableOf(examples, set);
  const texts = Array.from({ length: cells.count }, (_, cell) => phiText(cells, cell));
  return {
    set: featureNames(examples, set),
    label: examples.label.name,
    rows: examples.total,
    ...summary,
    questions: exactQuestions(examples),
    notices: examples.notices,
    ...linesOf(examples),
    phi: Array.from(cells.cellOf, (cell) => texts[cell]),
    lines: Array.from(examples.rows, (_, at) => examples.placeOf(at).line),
  };
}
