import { sum } from '../../common/arithmetic';
import { pairValues } from '../../roles/probabilities';
import { isRefusal } from '../../roles/vocabulary';
import type { SpreadReports } from '../../stats/channels/reports';
import { singleQuantile } from '../../stats/rates/comparisons';
import { type Categories, categoryAt } from '../../table/values/categories';
import type { People } from '../people/people';
import type { Weighted } from '../people/weights';

const BINS = 5;
/** A bin is off if its share misses its mean probability by this much, and by more than chance explains. */
const MATERIAL = 0.05;
const CONFIDENCE = 0.95;

/** How probabilities compare with the true groups of the people who have one. */
export interface Calibration {
  column: string;
  rows: number;
  groups: {
    name: string;
    /** The true values that are taken to be this group. */
    values: string[];
    bins: { people: number; probability: number; share: number; isOff: boolean }[];
  }[];
}

export function calibrationOf(
  truth: Categories,
  names: string[],
  { first, width, shares }: SpreadReports,
  { rows, counts, surveyWeights }: People & Weighted,
): Calibration | undefined {
  const isGiven = truth.values.map((value) => value !== '' && !isRefusal(value));
  const known = Uint32Array.from(rows.keys()).filter(
    (at) => first[at] < width && isGiven[categoryAt(truth, rows[at])],
  );
  if (known.length === 0) return undefined;
  const groupOf = pairValues(truth, names, known, (at) => categoryAt(truth, rows[at]), shares);
  const z = singleQuantile(1 - (1 - CONFIDENCE) / (BINS * width));
  const groups = names.map((name, group) => {
    const bins = Array.from({ length: BINS }, () => ({
      people: 0,
      mass: 0,
      expected: 0,
      found: 0,
      variance: 0,
    }));
    for (const at of known) {
      const [chance, people, weight] = [
        shares[at * width + group],
        counts?.[at] ?? 1,
        surveyWeights?.[at] ?? 1,
      ];
      const bin = bins[Math.min(BINS - 1, Math.floor(chance * BINS))];
      bin.people += people;
      bin.mass += people * weight;
      bin.expected += people * weight * chance;
      bin.found += groupOf[categoryAt(truth, rows[at])] === group ? people * weight : 0;
      bin.variance += people * weight ** 2 * chance * (1 - chance);
    }
    return {
      name,
      values: truth.values.filter((_, category) => isGiven[category] && groupOf[category] === group),
      bins: bins
        .filter(({ mass }) => mass > 0)
        .map(({ people, mass, expected, found, variance }) => ({
          people,
          probability: expected / mass,
          share: found / mass,
          isOff: Math.abs(found - expected) > Math.max(MATERIAL * mass, z * Math.sqrt(variance)),
        })),
    };
  });
  return { column: truth.name, rows: sum(groups[0].bins.map(({ people }) => people)), groups };
}
