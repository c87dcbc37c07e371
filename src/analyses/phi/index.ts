import { featureRoles } from '../../cohort/feature-roles';
import type { Notice } from '../../common/notice';
import { lookUpField } from '../../data/names';
import { option } from '../../settings/option';
import type { Settings } from '../../settings/options';
import { phiText, type Summary } from '../../tradeoff/cells';
import type { FractionText } from '../../tradeoff/verification';
import { analysis, type Context } from '../analysis';
import { datasetOf, featureNames, featureSet, type Lines, linesOf } from '../feature-sets';
import { describePhi } from './describe';
import { phiTableOf } from './pages';
import * as is from '../../settings/kinds';

export const OPTIONS = {
  set: option(is.NAMES, '<a,b>', 'the features; "" for none', { isRequired: true }),
};
type Own = typeof OPTIONS;

export default analysis({
  summary: 'give each row’s predictive power Φ under a set of features',
  options: OPTIONS,
  run: phi,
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

async function phi(context: Context<Own>): Promise<PhiResult> {
  // A column that is asked for by name is wanted, even if it would be left out as an identifier.
  const dataset = await datasetOf({ ...context, settings: await withFeatures(context) });
  const set = featureSet(context.frame, dataset, context.settings.set);
  const { cells, summary } = phiTableOf(dataset, set);
  const texts = Array.from({ length: cells.count }, (_, cell) => phiText(cells, cell));
  return {
    set: featureNames(dataset, set),
    label: dataset.label.name,
    rows: dataset.total,
    ...summary,
    notices: dataset.notices,
    ...linesOf(context.frame),
    phi: Array.from(cells.cellOf, (cell) => texts[cell]),
    lines: Array.from(dataset.rows, (row) => context.frame.placeOf(row).line),
  };
}

async function withFeatures(context: Context<Own>): Promise<Settings> {
  const { frame, settings } = context;
  const { set } = settings;
  // Listing the label among the features would move the guess to another column.
  const label = (await featureRoles(context)).indexOf('label');
  const hasLabel = set.some((name) => lookUpField(frame, name) === label);
  return set.length === 0 || hasLabel || settings.features ? settings : { ...settings, features: set };
}
