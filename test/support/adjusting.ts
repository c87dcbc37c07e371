import { adjust } from '../../src/cohort/controls/adjust';
import { cohortOf } from '../../src/cohort/read';
import { rateTerms } from '../../src/cohort/totals/terms';
import { unwatched } from '../../src/common/progress';
import { amountTerms } from '../../src/stats/influence/amounts';
import { inputOf } from './jobs';

export const Z = 1.959963984540054;

/** A table's amount, or else its decisions. */
export async function outcomeIn(content, settings) {
  const views = settings.amount ? ['amount'] : [];
  const needs = { prediction: 'decisions', groups: 'each', controls: true, views };
  const read = await cohortOf(inputOf(content, settings), needs);
  const cohort = read.having.amount ?? read;
  const [groups] = cohort.groupings;
  const terms = settings.amount
    ? amountTerms(cohort.amount.values)
    : rateTerms(cohort, cohort.decisions[0], 'demographic-parity', 'all');
  return { cohort, groups, terms };
}

/** Its adjusted figures, with `at` to find a group by its name. */
export async function adjusted(content, settings, scale = settings.amount ? 'amount' : 'rate') {
  const { cohort, groups, terms } = await outcomeIn(content, settings);
  const figures = adjust(
    cohort,
    groups,
    { scale, terms, compared: [...(groups?.names.keys() ?? [])] },
    unwatched,
  );
  return { ...figures, at: (name) => groups.names.indexOf(name) };
}
