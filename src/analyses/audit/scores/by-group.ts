import type { Cohort, Score } from '../../../cohort/cohort';
import type { Groups } from '../../../cohort/groups/groups';
import { labelWeights, membershipsOf } from '../../../cohort/totals/memberships';
import { tallyBands } from '../../../cohort/totals/tally';
import { methodsOf, rowWeightsOf } from '../../../cohort/totals/terms';
import { clamp, countUpTo } from '../../../common/arithmetic';
import type { Monitor } from '../../../common/progress';
import { singleQuantile } from '../../../stats/rates/comparisons';
import { estimatesOf } from '../../../stats/rates/estimates';
import { spanning } from '../../../stats/rates/intervals';
import type { GroupRate } from '../../../stats/rates/results';
import { aucInterval, aucOf } from '../../../stats/scores/auc';
import { bandEnds, type Ranks } from '../../../stats/scores/ranks';
import { resolvedRate } from './curve';
import type { Band, GroupScores } from './result';

export function scoresByGroup(
  cohort: Cohort & { score: Score },
  groups: Groups,
  ranked: Ranks,
  { compared, confidence, below }: { compared: number[]; confidence: number; below: boolean },
  monitor: Monitor,
): GroupScores[] {
  const [rowWeights, numbers] = [rowWeightsOf(cohort), cohort.score.values];
  const { bands, codes } = bandsOf(ranked, bandEnds(ranked, rowWeights.weights));
  const tallyOf = tallyBands({ ...cohort, favourable: 1 }, groups, codes, bands.length);
  const ratesBy = (criterion: 'demographic-parity' | 'predictive-parity'): GroupRate[][] =>
    bands.map((_, at) => {
      const counted = tallyOf((band) => band === at);
      const [own, ...other] = methodsOf(counted).map(
        (each) => estimatesOf(each, criterion, { confidence })[0],
      );
      return own.single.rates.map((rate, group) =>
        other[0] ? spanning(rate, other[0].single.rates[group]) : rate,
      );
    });
  const shares = ratesBy('demographic-parity');
  const labels = cohort.label && labelWeights(cohort.label);
  const rates = labels ? ratesBy('predictive-parity') : [];
  const ordered = labels && below ? labels.map((label) => 1 - label) : labels;

  return compared.map((group): GroupScores => {
    monitor({ stage: 'Comparing scores' });
    const common = {
      name: groups.names[group],
      people: Math.max(0, shares[0][group].size),
      distribution: bands.map((band, at) => ({ ...band, share: resolvedRate(shares[at][group]) })),
    };
    if (!ordered) return { ...common, auc: null, calibration: null };
    const memberships = methodsOf(groups).map((method) => membershipsOf(method, group));
    const [totals, sizes] = [new Float64Array(bands.length), new Float64Array(bands.length)];
    for (let row = 0; row < codes.length; row++) {
      if (Number.isNaN(ordered[row])) continue;
      const weight = rowWeights.weights[row] * memberships[0][row];
      totals[codes[row]] += weight * numbers[row];
      sizes[codes[row]] += weight;
    }
    return {
      ...common,
      auc: memberships
        .map((each) =>
          aucInterval(rowWeights, aucOf(ranked, rowWeights, each, ordered), singleQuantile(confidence)),
        )
        .reduce(spanning),
      calibration: bands.flatMap((band, at) => {
        const rate = rates[at][group];
        const score = clamp(totals[at] / (cohort.persons ? sizes[at] || 1 : rate.size), band.from, band.to);
        return rate.size > 0 ? [{ ...band, score, people: rate.size, rate: resolvedRate(rate) }] : [];
      }),
    };
  });
}

/** The bands that hold anyone, and each person's. */
function bandsOf({ values, ranks }: Ranks, ends: number[]): { bands: Band[]; codes: Uint32Array } {
  const stops = [...new Set(ends.map((end) => countUpTo(values, end)))].filter((stop) => stop > 0);
  return {
    bands: stops.map((stop, at) => ({ from: values[stops[at - 1] ?? 0], to: values[stop - 1] })),
    codes: ranks.map((rank) => countUpTo(stops, rank)),
  };
}
