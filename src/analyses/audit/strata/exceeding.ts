import { sum } from '../../../common/arithmetic';
import { singleQuantile, verdictOf } from '../../../stats/rates/comparisons';
import { type Moments, peopleOf } from '../../../stats/rates/counts';
import { conditionsOf } from '../../../stats/rates/criteria';
import { differenceLimit, type JointRates, ratioLimit } from '../../../stats/rates/intervals';
import { relativeRate } from '../../../stats/rates/ratio';
import { differenceIn, jointRatesOf } from '../../../stats/strata/gaps';
import type { GroupAudit } from '../result';
import type { StratumExcess } from './result';

/** Far out in its tail, a score interval on fewer people errs much more often than it says. */
const ENOUGH = 30;

export interface Stratum {
  name: string;
  rows: number;
  /** By condition. */
  moments: Moments[];
  /** Survey weights are no people, so a group is taken to have its share of the stratum's. */
  peoplePerWeight: number;
}

export const peopleInGroup = (
  { moments, peoplePerWeight }: Stratum,
  condition: number,
  group: number,
): number => Math.max(0, Math.round(peoplePerWeight * peopleOf(moments[condition].groups[group])) || 0);

/**
 * The strata that clearly fail the reading's own test, each with its surest comparison. The confidence is shared among
 * every stratum, condition and pair of groups that has enough people to be judged (Bonferroni).
 */
export function exceedingStrata(
  strata: Stratum[],
  { criterion, confidence, tolerance, ratio, groups }: GroupAudit,
): StratumExcess[] {
  const compared = [...groups.keys()].filter((group) => groups[group].compared);
  const conditions = conditionsOf(criterion);
  const judged = strata.map((stratum) =>
    conditions.map((_, at) => compared.filter((group) => peopleInGroup(stratum, at, group) >= ENOUGH)),
  );
  const pairs = sum(judged.flat().map(({ length }) => (length * (length - 1)) / 2));
  const z = singleQuantile(1 - (1 - confidence) / Math.max(1, pairs));
  /** How far the limit of a comparison is on the wrong side, if it is. */
  const excessOf = (joint: JointRates, higher: number, lower: number): number => {
    if (criterion === 'impact-ratio') return ratio.floor - 1 / ratioLimit(joint, higher, lower);
    const low = differenceLimit(joint, higher, lower);
    return verdictOf({ low, high: 1 }, tolerance) === 'exceeds' ? low - tolerance : 0;
  };
  return strata.flatMap(({ name, moments }, stratum) => {
    let [surest, most]: [StratumExcess[], number] = [[], 0];
    judged[stratum].forEach((some, at) => {
      if (some.length < 2) return;
      const joint = jointRatesOf(moments[at], z);
      const { rates, centres } = joint;
      const resolved = some.filter((group) => !rates[group].unresolved);
      for (const higher of resolved) {
        for (const lower of resolved) {
          const excess = centres[higher] > centres[lower] ? excessOf(joint, higher, lower) : 0;
          if (!(excess > most)) continue;
          const gap = differenceIn(joint, higher, lower);
          const own = criterion === 'impact-ratio' && { ratio: relativeRate(joint, lower, higher) };
          [surest, most] = [[{ name, condition: conditions[at], higher, lower, gap, ...own }], excess];
        }
      }
    });
    return surest;
  });
}
