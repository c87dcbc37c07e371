import { sum } from '../../common/arithmetic';
import { pairValues } from '../../roles/probabilities';
import { isRefusal } from '../../roles/vocabulary';
import type { SpreadReports } from '../../stats/channels/reports';
import { singleQuantile } from '../../stats/rates/comparisons';
import { type Categories, categoryAt } from '../../table/values/categories';
import { byPerson } from '../people/by-person';
import { peopleIn } from '../people/parts';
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
  { rows, counts, persons, surveyWeights }: People & Weighted,
): Calibration | undefined {
  const isGiven = truth.values.map((value) => value !== '' && !isRefusal(value));
  const known = Uint32Array.from(rows.keys()).filter(
    (at) => first[at] < width && isGiven[categoryAt(truth, rows[at])],
  );
  if (known.length === 0) return undefined;
  const groupOf = pairValues(truth, names, known, (at) => categoryAt(truth, rows[at]), shares);
  const z = singleQuantile(1 - (1 - CONFIDENCE) / (BINS * width));
  const ordered = persons ? byPerson(persons, undefined, known).rows : known;
  const groups = names.map((name, group) => {
    const bins = Array.from({ length: BINS }, () => ({
      people: 0,
      mass: 0,
      expected: 0,
      found: 0,
      variance: 0,
      person: -1,
      deviation: 0,
    }));
    for (const at of ordered) {
      const [chance, people, weight] = [
        shares[at * width + group],
        counts?.[at] ?? 1,
        surveyWeights?.[at] ?? 1,
      ];
      const bin = bins[Math.min(BINS - 1, Math.floor(chance * BINS))];
      const person = persons?.codes[at] ?? at;
      if (person !== bin.person) {
        bin.people += people;
        bin.person = person;
        bin.deviation = 0;
      }
      bin.mass += people * weight;
      bin.expected += people * weight * chance;
      bin.found += groupOf[categoryAt(truth, rows[at])] === group ? people * weight : 0;
      // One person's rows share their true group, so their standard deviations add.
      const deviation = weight * Math.sqrt(chance * (1 - chance));
      bin.variance += people * deviation * (deviation + 2 * bin.deviation);
      bin.deviation += deviation;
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
  const people = persons ? peopleIn({ rows: known, persons }) : sum(groups[0].bins.map((bin) => bin.people));
  return { column: truth.name, rows: people, groups };
}
