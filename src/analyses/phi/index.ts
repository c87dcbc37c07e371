import type { Classes, Labelled } from '../../cohort/cohort';
import type { Notice } from '../../common/notice';
import * as is from '../../options/kinds';
import { option } from '../../options/option';
import { phiText, type Summary } from '../../tradeoff/exact/cells';
import type { FractionText } from '../../tradeoff/exact/results';
import { analysis, type Chosen, command } from '../analysis';
import { EXAMPLES, featureNames, type Lines, linesOf } from '../feature-sets';
import { describePhi } from './describe';
import { phiTableOf } from './pages';

export const OPTIONS = {
  set: option(is.NAMES, '<a,b>', 'the features; "" for none', { isRequired: true }),
};
// A column that is asked for by name is wanted, even if it would be left out as an identifier.
const job = analysis({
  options: OPTIONS,
  needs: ({ set }: Chosen<typeof OPTIONS>) => ({ ...EXAMPLES, features: set }),
  run: phi,
});

export default command(job, {
  summary: 'give each row’s predictive power Φ under a set of features',
  describe: describePhi,
  mostRows: Infinity,
});

export interface SetSummary extends Summary {
  set: string[];
}

export interface PhiResult extends SetSummary, Lines {
  label: string;
  rows: number;
  /** For each row that takes part, in the file's order: its Φ, and its line. */
  phi: FractionText[];
  lines: number[];
  notices: Notice[];
}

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
    notices: examples.notices,
    ...linesOf(examples),
    phi: Array.from(cells.cellOf, (cell) => texts[cell]),
    lines: Array.from(examples.rows, (_, at) => examples.placeOf(at).line),
  };
}
