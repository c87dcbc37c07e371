import { membershipsOf } from '../../cohort/totals/memberships';
import { rowWeightsOf, methodsOf, rateTerms } from '../../cohort/totals/terms';
import type { Monitor } from '../../common/progress';
import { meanOf, minus, rateInterval } from '../../stats/influence/estimate';
import { differenceWithin } from '../../stats/influence/within';
import { spanning } from '../../stats/rates/intervals';
import { singleQuantile } from '../../stats/rates/comparisons';
import type { Interval } from '../../stats/rates/results';
import type { Described } from './columns';
import type { GapInQuestion } from './subgroups';

export interface Driver {
  column: string;
  /** The gap among people who are alike in this column, and how far that is under the gap over everyone. */
  within: Interval;
  part: Interval;
}

/** The largest part comes first. Columns go together, so the parts do not add up to the gap. */
export function driversOf(question: GapInQuestion, columns: Described[], monitor: Monitor): Driver[] {
  const { cohort, groups, criterion, pair, confidence } = question;
  const [rowWeights, z] = [rowWeightsOf(cohort), singleQuantile(confidence)];
  const terms = rateTerms(cohort, cohort.decisions[0], criterion, pair.condition);
  const methods = methodsOf(groups).map((method) => {
    const memberships = [pair.higher, pair.lower].map((group) => membershipsOf(method, group));
    const [first, second] = memberships.map((each) => meanOf(rowWeights, each, terms));
    return { memberships, pooled: minus(first, second) };
  });
  const drivers = columns.map(({ name, codes, categories }): Driver => {
    monitor({ stage: 'Comparing within each column' });
    const each = methods.map(({ memberships, pooled }) => {
      const within = differenceWithin(rowWeights, memberships, terms, codes, categories.length);
      return [rateInterval(rowWeights, within, z), rateInterval(rowWeights, minus(pooled, within), z, -2, 2)];
    });
    const [within, part] = [0, 1].map((at) => each.map((figures) => figures[at]).reduce(spanning));
    return { column: name, within, part };
  });
  return drivers.sort((a, b) => (b.part.estimate ?? -3) - (a.part.estimate ?? -3));
}
