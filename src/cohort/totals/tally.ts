import { cached } from '../../common/cache';
import { type Channel, plainChannel } from '../../stats/channels/channel';
import {
  firstReports,
  isSpread,
  type Reports,
  type SingleReports,
  type SpreadReports,
} from '../../stats/channels/reports';
import type { RowsByPerson } from '../../stats/persons';
import type { PersonRows } from '../../stats/rates/person-rows';
import { emptySums, type Sums, type Tally, UNLABELLED } from '../../stats/rates/tally';
import type { Cohort, Decisions, Label } from '../cohort';
import type { Groups } from '../groups/groups';
import { byPerson } from '../people/by-person';
import { type Part, partsByCategory } from '../people/parts';

type Counted = Pick<Cohort, 'counts' | 'persons' | 'surveyWeights' | 'squaredWeights'> & {
  label?: Pick<Label, 'bits' | 'channel'>;
  decisions: Pick<Decisions, 'chances' | 'channel' | 'chancesByGroup'>[];
  favourable?: 0 | 1;
};

/**
 * Sums a cohort, or a part of it, by label, decision and report. A randomized model's row counts in part as 1 and
 * in part as 0. With no groups, everyone counts as not having reported.
 */
export function tally(cohort: Counted, groups?: Pick<Groups, 'channel' | 'reports'>, subset?: Part): Tally {
  const { surveyWeights, label, favourable = 1 } = cohort;
  const [{ channel: decision, chancesByGroup }] = cohort.decisions;
  const { channel = plainChannel(0), reports } = groups ?? {};
  const first = reports && firstReports(reports);
  const sumOf = (power: 0 | 1 | 2): Sums => singleSums(cohort, channel, first, subset, power);
  const outcomeChannels = (label?.channel ?? decision) && { label: label?.channel, decision };
  const asEachGroup = chancesByGroup?.map((own) =>
    tally({ ...cohort, decisions: [{ chances: own }] }, groups, subset),
  );
  const persons = personRows(cohort, channel, reports, subset);
  const common = { channel, favourable, outcomeChannels, asEachGroup, ...(persons && { persons }) };
  if (reports && isSpread(reports))
    return { ...common, ...spreadSums(cohort, channel, reports, subset), heads: sumOf(0) };
  return { ...common, people: sumOf(1), ...(surveyWeights && { squares: sumOf(2), heads: sumOf(0) }) };
}

function personRows(
  cohort: Counted,
  { groups }: Channel,
  reports?: Reports,
  subset?: Part,
): PersonRows | undefined {
  const persons = subset?.persons ?? cohort.persons;
  if (!persons) return undefined;
  const { rows, starts } = byPerson(persons, (subset ?? cohort).counts, subset?.rows);
  return {
    rows,
    starts,
    labels:
      cohort.label?.bits ??
      cached(persons, 'no labels', '', () => new Uint8Array(persons.codes.length).fill(UNLABELLED)),
    chances: cohort.decisions[0].chances,
    weights: cohort.surveyWeights,
    reports,
    isByPair: !!reports && (isSpread(reports) || changesReport({ rows, starts }, reports, groups)),
    identity: {},
  };
}

function changesReport({ rows, starts }: RowsByPerson, reports: SingleReports, none: number): boolean {
  for (let person = 1; person < starts.length; person++) {
    let own = none;
    for (let at = starts[person - 1]; at < starts[person]; at++) {
      const report = reports[rows[at]];
      if (own === none) own = report;
      else if (report !== own && report !== none) return true;
    }
  }
  return false;
}

/** Each weight is taken to this power. As a closure, made anew for each of many strata, the loop is much slower. */
function singleSums(
  cohort: Counted,
  { groups }: Channel,
  reports: SingleReports | undefined,
  subset: Part | undefined,
  power: 0 | 1 | 2,
): Sums {
  const { surveyWeights, squaredWeights } = cohort;
  const { chances } = cohort.decisions[0];
  const labels = cohort.label?.bits;
  const rows = subset?.rows;
  const { counts } = subset ?? cohort;
  const { length } = rows ?? chances;
  const sums = emptySums(groups);
  if (!rows && !counts && !surveyWeights && chances instanceof Uint8Array) {
    const heads = countCells(labels, chances, reports, groups);
    sums
      .flat()
      .forEach((sum, cell) => sum.forEach((_, report) => (sum[report] = heads[CELLS * report + cell])));
    return sums;
  }
  for (let at = 0; at < length; at++) {
    const row = rows ? rows[at] : at;
    const weight = surveyWeights && power > 0 ? surveyWeights[row] : 1;
    const people =
      (counts ? counts[at] : 1) *
      (power < 2 ? weight : squaredWeights ? squaredWeights[row] : weight * weight);
    const byDecision = sums[labels ? labels[row] : UNLABELLED];
    const report = reports ? reports[row] : 0;
    byDecision[1][report] += people * chances[row];
    byDecision[0][report] += people * (1 - chances[row]);
  }
  return sums;
}

/** Of three labels and two decisions. */
const CELLS = 6;

/** The usual table, with one person to a row and no chance, is counted in whole numbers: four times as fast. */
function countCells(
  labels: Uint8Array | undefined,
  decisions: Uint8Array,
  reports: SingleReports | undefined,
  groups: number,
): Int32Array {
  const heads = new Int32Array(CELLS * (groups + 1));
  const { length } = decisions;
  for (let row = 0; row < length; row++)
    heads[CELLS * (reports ? reports[row] : 0) + 2 * (labels ? labels[row] : UNLABELLED) + decisions[row]]++;
  return heads;
}

function spreadSums(
  cohort: Counted,
  { groups }: Channel,
  { first, width, shares, products: summed }: SpreadReports,
  subset?: Part,
): Pick<Tally, 'people' | 'squares' | 'products'> {
  const [{ chances }] = cohort.decisions;
  const [labels, rows, { counts }] = [cohort.label?.bits, subset?.rows, subset ?? cohort];
  const { surveyWeights, squaredWeights } = cohort;
  const [people, squares, products] = [emptySums(groups), emptySums(groups), emptySums(groups * groups)];
  for (let at = 0; at < (rows ?? chances).length; at++) {
    const row = rows ? rows[at] : at;
    const label = labels ? labels[row] : UNLABELLED;
    const weight = surveyWeights ? surveyWeights[row] : 1;
    const reweight = squaredWeights ? squaredWeights[row] / weight : weight;
    const report = first[row];
    for (let decision = 0; decision < 2; decision++) {
      const mass = (counts ? counts[at] : 1) * weight * (decision ? chances[row] : 1 - chances[row]);
      if (mass === 0) continue;
      const once = people[label][decision];
      const twice = squares[label][decision];
      const pairs = products[label][decision];
      if (report === groups) {
        once[groups] += mass;
        twice[groups] += mass * reweight;
        continue;
      }
      for (let i = 0, from = row * width; i < width; i++) {
        const share = mass * shares[from + i];
        const to = (report + i) * groups + report;
        once[report + i] += share;
        if (!summed) {
          twice[report + i] += share * reweight;
          for (let j = 0; j <= i; j++) pairs[to + j] += share * reweight * shares[from + j];
          continue;
        }
        // Probabilities sum to 1, so a share is the sum of its products.
        for (let j = 0; j < width; j++) {
          const product = mass * reweight * summed[(from + i) * width + j];
          twice[report + i] += product;
          pairs[to + j] += product;
        }
      }
    }
  }
  for (const pairs of products.flat())
    for (let r = 0; r < groups; r++)
      for (let s = 0; s < r; s++) pairs[s * groups + r] = pairs[r * groups + s];
  return { people, squares: surveyWeights && squares, products };
}

/** Tallies each band of people once. It gives the tally of any rule that decides by the band, with no further pass
 * unless a person's rows can be in several bands. */
export function tallyBands(
  cohort: Cohort,
  groups: Groups,
  codes: Uint32Array,
  bands: number,
): (isOne: (band: number) => boolean) => Tally {
  const undecided = { ...cohort, persons: undefined, decisions: [{ chances: new Uint8Array(codes.length) }] };
  const persons = personRows({ ...undecided, persons: cohort.persons }, groups.channel, groups.reports);
  const categories = Array.from({ length: bands }, String);
  const each = partsByCategory({ name: '', categories, codes }, cohort.counts).map((part) =>
    tally(undecided, groups, part),
  );
  return (isOne) => {
    const joined = (key: 'people' | 'squares' | 'products' | 'heads'): Sums | undefined =>
      each[0][key]?.map(([{ length }], label) => {
        const sides = [new Float64Array(length), new Float64Array(length)];
        each.forEach((own, band) => {
          const [from, to] = [own[key]![label][0], sides[Number(isOne(band))]];
          for (let at = 0; at < length; at++) to[at] += from[at];
        });
        return sides;
      });
    const [squares, products, heads] = [joined('squares'), joined('products'), joined('heads')];
    const counted = { ...each[0], people: joined('people')!, squares, products, heads };
    if (!persons) return counted;
    const chances = new Uint8Array(codes.length);
    for (let row = 0; row < codes.length; row++) chances[row] = Number(isOne(codes[row]));
    return { ...counted, persons: { ...persons, chances } };
  };
}
