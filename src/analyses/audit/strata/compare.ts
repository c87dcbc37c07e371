import type { Cohort } from '../../../cohort/cohort';
import type { Groups } from '../../../cohort/groups/groups';
import type { Part } from '../../../cohort/people/parts';
import { headcountOf } from '../../../cohort/people/persons';
import type { Strata } from '../../../cohort/people/strata';
import { membershipsOf } from '../../../cohort/totals/memberships';
import { tally } from '../../../cohort/totals/tally';
import { rateTerms, rowWeightsOf } from '../../../cohort/totals/terms';
import { sum } from '../../../common/arithmetic';
import type { Monitor } from '../../../common/progress';
import {
  fewestBehind,
  fewestBehindAdjusted,
  fewestOf,
  ifFew,
  type MayTellOfFew,
  outsideLargest,
  together,
} from '../../../common/subtraction';
import { namesOf } from '../../../common/words';
import { differenceWithin } from '../../../stats/influence/within';
import { singleQuantile } from '../../../stats/rates/comparisons';
import type { Moments } from '../../../stats/rates/counts';
import { conditionsOf, type Criterion, needsLabel } from '../../../stats/rates/criteria';
import { momentsOf } from '../../../stats/rates/moments';
import type { PairOfGroups } from '../../../stats/rates/results';
import {
  peopleByReport,
  peopleTallied,
  pooledTally,
  type Tally,
  UNLABELLED,
} from '../../../stats/rates/tally';
import {
  type Adjusted,
  adjustedByPerson,
  adjustedGap,
  differenceOf,
  ratioOf,
  signedVerdict,
} from '../../../stats/strata/gaps';
import { momentsByStratum, sizeOf } from '../../../stats/strata/moments';
import { picturedPair } from '../reading';
import type { GroupAudit } from '../result';
import { exceedingStrata, peopleInGroup, type Stratum } from './exceeding';
import type { AdjustedPair, StrataAudit, StratumGap } from './result';

/** Nothing, where the reading has no two groups with a rate. */
export function auditStrata(
  cohort: Cohort,
  groups: Groups,
  reading: GroupAudit,
  strata: Strata,
  parts: Part[],
  monitor: Monitor,
): StrataAudit | undefined {
  const { criterion, confidence, tolerance, groups: summaries } = reading;
  const lead = picturedPair(reading);
  if (!lead) return undefined;
  const { higher, lower } = lead;
  const z = singleQuantile(confidence);

  const tallies = parts.map((part) => {
    monitor({ stage: 'Comparing within strata' });
    return tally(cohort, groups, part);
  });
  const { whole, momentsIn, adjust } = cohort.persons
    ? byPersons(cohort, groups, criterion, strata, tallies)
    : byRows(criterion, tallies);
  const others = [...summaries.keys()].filter((group) => summaries[group].compared && group !== higher);
  const pairs = momentsOf(whole, criterion).flatMap((moments, at) =>
    others.map((other): AdjustedPair => {
      const { gap, p } = adjust(at, higher, other, z);
      const pooled = differenceOf(moments, higher, other, z);
      return { condition: moments.condition, higher, lower: other, pooled, adjusted: gap, p };
    }),
  );
  const own = pairs.find((pair) => pair.condition === lead.condition && pair.lower === lower)!;

  const labels = needsLabel(criterion) ? [0, 1] : undefined;
  const all = tallies.map((counted, at) => {
    const rows = peopleTallied(counted, labels).all;
    const isWeighted = cohort.surveyWeights && !cohort.persons;
    const peoplePerWeight = isWeighted ? rows / sum(peopleByReport(counted, labels)) : 1;
    return {
      name: strata.categories[at],
      start: strata.starts?.[at],
      rows,
      moments: momentsIn(at),
      peoplePerWeight,
    };
  });
  const condition = conditionsOf(criterion).indexOf(lead.condition);
  // Reports cannot show that a group is absent, but one person is never both.
  const isKnown = groups.channel.isPlain && !cohort.label?.channel;
  const holds = ({ moments }: Stratum, group: number): boolean =>
    sizeOf(moments[condition].groups[group]) > 0;
  const isKept = all.map((stratum) =>
    isKnown ? holds(stratum, higher) && holds(stratum, lower) : stratum.rows > 1,
  );
  const pieces = all.map((stratum, at) => {
    // A person with a small survey weight still counts as one.
    const sizes = [higher, lower].map((group) =>
      Math.max(peopleInGroup(stratum, condition, group), Number(isKnown && holds(stratum, group))),
    );
    return { sizes: [...sizes, stratum.rows], isUnlisted: !isKept[at] };
  });
  const mayOverlap = !!cohort.persons;
  const fewest = fewestBehind(pieces, mayOverlap);
  const each = all.flatMap(({ name, start, rows, moments }, at): StratumGap[] => {
    if (!isKept[at]) return [];
    const gap = differenceOf(moments[condition], higher, lower, z);
    const ratio = criterion === 'impact-ratio' && {
      ratio: ratioOf(moments[condition], lower, higher, z, reading.ratio.floor),
    };
    return [{ name, start, rows, fewest: fewest[at], gap, verdict: signedVerdict(gap, tolerance), ...ratio }];
  });
  const leftOut = all.filter((_, at) => !isKept[at]);
  const excesses = exceedingStrata(all, reading);
  /** The least that `count` makes of a pair's groups. Those of the leading pair are seen to above. */
  const fewestIn = (pair: PairOfGroups, count: (sizes: number[], group: number) => number): MayTellOfFew => {
    const at = conditionsOf(criterion).indexOf(pair.condition);
    const some = [pair.higher, pair.lower].filter(
      (group) => at !== condition || (group !== higher && group !== lower),
    );
    return ifFew(
      fewestOf(
        some.map((group) =>
          count(
            all.map((stratum) => peopleInGroup(stratum, at, group)),
            group,
          ),
        ),
      ),
    );
  };
  const outsideExcesses =
    (pair: PairOfGroups) =>
    (sizes: number[], group: number): number => {
      const shown = new Set(
        namesOf(
          excesses.filter(
            (each) => each.condition === pair.condition && [each.higher, each.lower].includes(group),
          ),
        ),
      );
      return together(
        sizes.filter((_, at) => !shown.has(all[at].name)),
        mayOverlap,
      );
    };
  return {
    column: strata.name,
    period: strata.period ?? null,
    ...own,
    each,
    fewest: fewestBehindAdjusted(pieces, mayOverlap),
    leftOut: {
      strata: leftOut.length,
      rows: cohort.persons
        ? headcountOf(
            cohort,
            (row) => !isKept[strata.codes[row]] && !(labels && cohort.label!.bits[row] === UNLABELLED),
          )
        : sum(leftOut.map(({ rows }) => rows)),
    },
    exceeding: namesOf(excesses),
    excesses: excesses.map((excess) => ({ ...excess, ...fewestIn(excess, outsideExcesses(excess)) })),
    otherPairs: pairs
      .filter((pair) => pair !== own)
      .map((pair) => ({ ...pair, ...fewestIn(pair, (sizes) => outsideLargest(sizes, mayOverlap)) })),
  };
}

/** Conditions go by their position among the criterion's. */
interface Stratified {
  whole: Tally;
  momentsIn(stratum: number): Moments[];
  adjust(condition: number, a: number, b: number, z: number): Adjusted;
}

/** Strata of different people are independent, and their sums add up. */
function byRows(criterion: Criterion, tallies: Tally[]): Stratified {
  const [byCondition, whole] = [momentsByStratum(tallies, criterion), pooledTally(tallies)];
  return {
    whole,
    momentsIn: (stratum) => byCondition.map((moments) => moments[stratum]),
    adjust: (condition, a, b, z) => adjustedGap(whole, byCondition[condition], a, b, z),
  };
}

/** A person with several rows may be in every stratum, so what spans the strata is taken from the rows. */
function byPersons(
  cohort: Cohort,
  groups: Groups,
  criterion: Criterion,
  { codes, categories }: Strata,
  tallies: Tally[],
): Stratified {
  const rowWeights = rowWeightsOf(cohort);
  const terms = conditionsOf(criterion).map((condition) =>
    rateTerms(cohort, cohort.decisions[0], criterion, condition),
  );
  return {
    whole: tally(cohort, groups),
    momentsIn: (stratum) => momentsOf(tallies[stratum], criterion),
    adjust(condition, a, b, z) {
      const memberships = [a, b].map((group) => membershipsOf(groups, group));
      const within = differenceWithin(rowWeights, memberships, terms[condition], codes, categories.length);
      return adjustedByPerson(rowWeights, within, z);
    },
  };
}
