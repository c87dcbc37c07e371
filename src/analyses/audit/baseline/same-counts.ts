import { lookUpGroup } from '../../../cohort/groups/crossing';
import { namesOf } from '../../../common/words';
import type { GroupAudit } from '../result';
import type { SavedReading } from './saved';

/** The same rows in another order sum to this much more or less. */
const ROUNDING = 1e-10;

type Figure = number | string | null | undefined;

const isSame = (a: Figure, b: Figure): boolean =>
  typeof a === 'number' && typeof b === 'number'
    ? Math.abs(a - b) <= ROUNDING * Math.max(1, Math.abs(a))
    : (a ?? null) === (b ?? null);

/**
 * A saved audit holds its counts as each rate and the number of people that it is over. Its intervals are not compared,
 * since a release may work them out in another way.
 */
export function hasSameCounts(reading: GroupAudit, saved: SavedReading): boolean {
  const places = reading.groups.map(({ name }) => lookUpGroup(namesOf(saved.groups), name));
  if (places.includes(-1) || places.length !== saved.groups.length) return false;
  // Without a label, an audit has fewer criteria.
  const shared = reading.criteria
    .map(({ criterion }) => criterion)
    .filter((name) => name !== 'impact-ratio' && saved.criteria.some(({ criterion }) => criterion === name));

  const figuresOf = (of: GroupAudit | SavedReading, groups: number[]): Figure[] => [
    of.gap.estimate,
    of.adjusted?.verdict && of.adjusted.clearest?.estimate,
    of.person,
    of.weighting?.effectiveRows,
    of.voluntary?.nonReporters,
    of.voluntary?.worstCase.gap.least,
    of.voluntary?.worstCase.gap.most,
    ...of.groupColumns.flatMap(({ epsilon, truthProbability }) => [epsilon, truthProbability]),
    ...shared.flatMap((name) => {
      const { conditions = [] } = of.criteria.find(({ criterion }) => criterion === name)!;
      // Selection rates count whichever decision was taken for the favourable one.
      const ofOnes = (rate: number | null): Figure =>
        rate !== null && name === 'demographic-parity' && of.favourable === 0 ? 1 - rate : rate;
      return conditions
        .flatMap(({ rates }) => groups.map((group) => rates[group]))
        .flatMap((rate) => (rate ? [rate.size, ofOnes(rate.estimate), ofOnes(rate.uncorrected)] : []));
    }),
  ];
  const [now, then] = [figuresOf(reading, [...places.keys()]), figuresOf(saved, places)];
  return shared.length > 0 && now.length === then.length && now.every((own, at) => isSame(own, then[at]));
}
