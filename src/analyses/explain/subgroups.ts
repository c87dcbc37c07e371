import type { Cohort } from '../../cohort/cohort';
import type { Groups } from '../../cohort/groups/groups';
import { everyoneIn, type Part, peopleIn, splitPeople, those } from '../../cohort/people/parts';
import { conditionText } from '../../cohort/people/subgroup';
import { membershipsOf } from '../../cohort/totals/memberships';
import { tally } from '../../cohort/totals/tally';
import { methodsOf, rateTerms, rowWeightsOf } from '../../cohort/totals/terms';
import { listOf, type Message } from '../../common/message';
import type { Monitor } from '../../common/progress';
import { checkSeed, seededRandom } from '../../common/random';
import { upperQuantile } from '../../stats/distributions';
import { singleQuantile } from '../../stats/rates/comparisons';
import type { Moments } from '../../stats/rates/counts';
import type { Criterion } from '../../stats/rates/criteria';
import { groupRate, spanning } from '../../stats/rates/intervals';
import { momentsOf } from '../../stats/rates/moments';
import type { Interval, PairOfGroups } from '../../stats/rates/results';
import type { Tally } from '../../stats/rates/tally';
import { differenceOf } from '../../stats/strata/gaps';
import { searchSubgroups, subgroupFilter } from '../../stats/subgroups/search';
import { rangeName } from '../../table/values/ranges';
import type { Described } from './columns';

/** The gap that is to be explained. */
export interface GapInQuestion {
  cohort: Cohort;
  groups: Groups;
  criterion: Criterion;
  pair: PairOfGroups;
  confidence: number;
}

/** Its gaps are the higher group's rate minus the lower's, among the half of the people that the search never saw. */
export interface Subgroup {
  conditions: Record<string, string>;
  /** The same in words. */
  description: Message;
  /** Its people, in both halves. */
  rows: number;
  gap: Interval;
  /** The two rates that `gap` is between, the higher group's first, each with the people that it is taken over. */
  rates: (Interval & { size: number })[];
  elsewhere: Interval;
  confirmed: boolean;
}

export interface Subgroups {
  subgroups: Subgroup[];
  /** By how much a subgroup of this share must outdo the rest to be confirmed four times in five. Null if none could. */
  detectable: { share: number; excess: number | null };
}

const TYPICAL_SHARE = 0.1;
const POWER = 0.8;

export function findSubgroups(
  question: GapInQuestion,
  columns: Described[],
  seed: number,
  monitor: Monitor,
): Subgroups {
  const { cohort, groups, criterion, pair, confidence } = question;
  const everyone = everyoneIn(cohort);
  const [searched, held] = splitPeople(everyone, 0.5, seededRandom(checkSeed(seed)));
  const counts = new Float64Array(cohort.rows.length);
  searched.rows.forEach((row, at) => (counts[row] = searched.counts?.[at] ?? 1));
  const candidates = searchSubgroups(
    columns,
    rowWeightsOf({ ...cohort, counts }),
    [pair.higher, pair.lower].map((group) => membershipsOf(groups, group)),
    rateTerms(cohort, cohort.decisions[0], criterion, pair.condition),
    () => monitor({ stage: 'Looking for subgroups' }),
  );
  const strict = 1 - (1 - confidence) / Math.max(1, candidates.length);
  const subgroups = candidates.map(({ conditions, direction }): Subgroup => {
    const holds = subgroupFilter(columns, conditions);
    const sides = [those(held, holds), those(held, (row) => !holds(row))];
    const [gap, elsewhere] = sides.map((part) => gapAmong(question, part));
    const facing = direction > 0 ? pair : { ...pair, higher: pair.lower, lower: pair.higher };
    const confirmed = methodsOf(groups).every((method) => {
      const [own, rest] = sides.map((part) =>
        pairGap(tally(cohort, method, part), criterion, facing, strict),
      );
      if (own.estimate === null || rest.estimate === null) return false;
      const margin = Math.hypot(own.estimate - own.low, rest.high - rest.estimate);
      return own.low > 0 && own.estimate - rest.estimate > margin;
    });
    const tests = conditions.map(({ column, test }) => ({
      ...columns[column].tests[test],
      name: columns[column].name,
    }));
    return {
      conditions: Object.fromEntries(
        tests.map(({ name, value }) => [name, typeof value === 'string' ? value : rangeName(value)]),
      ),
      description: listOf(tests.map(({ name, value }) => conditionText(name, value))),
      rows: peopleIn(those(everyone, holds)),
      gap,
      rates: ratesAmong(question, sides[0]),
      elsewhere,
      confirmed,
    };
  });
  const size = ({ gap, confirmed }: Subgroup): number => (confirmed ? Math.max(gap.low, -gap.high) : -1);

  const { estimate, low, high } = pairGap(tally(cohort, groups, held), criterion, pair, confidence);
  const error =
    (high - low) / 2 / singleQuantile(confidence) / Math.sqrt(TYPICAL_SHARE * (1 - TYPICAL_SHARE));
  const excess = error * (singleQuantile(strict) + upperQuantile(1 - POWER));
  return {
    subgroups: subgroups.sort((a, b) => size(b) - size(a)),
    detectable: { share: TYPICAL_SHARE, excess: estimate === null || excess > 1 ? null : excess },
  };
}

export function gapAmong(
  { cohort, groups, criterion, pair, confidence }: GapInQuestion,
  part?: Part,
): Interval {
  return methodsOf(groups)
    .map((method) => pairGap(tally(cohort, method, part), criterion, pair, confidence))
    .reduce(spanning);
}

function ratesAmong(
  { cohort, groups, criterion, pair, confidence }: GapInQuestion,
  part: Part,
): Subgroup['rates'] {
  const moments = momentsUnder(tally(cohort, groups, part), criterion, pair);
  return [pair.higher, pair.lower].map((group) => {
    const { estimate, low, high, size } = groupRate(moments.groups[group], singleQuantile(confidence));
    return { estimate, low, high, size };
  });
}

function pairGap(counted: Tally, criterion: Criterion, pair: PairOfGroups, confidence: number): Interval {
  return differenceOf(
    momentsUnder(counted, criterion, pair),
    pair.higher,
    pair.lower,
    singleQuantile(confidence),
  );
}

const momentsUnder = (counted: Tally, criterion: Criterion, pair: PairOfGroups): Moments =>
  momentsOf(counted, criterion).find(({ condition }) => condition === pair.condition)!;
