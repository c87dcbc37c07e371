import type { Cohort } from '../../../cohort/cohort';
import type { Groups } from '../../../cohort/groups/groups';
import { personsAt } from '../../../cohort/people/by-person';
import { partsByCategory } from '../../../cohort/people/parts';
import { headcountOf } from '../../../cohort/people/persons';
import { membershipsOf } from '../../../cohort/totals/memberships';
import { rowWeightsOf } from '../../../cohort/totals/terms';
import { UserError } from '../../../common/errors';
import { flagHint, type Message, quotedColumn, quotedValues, say } from '../../../common/message';
import { fewestBehind, fewestBehindAdjusted } from '../../../common/subtraction';
import { namesOf } from '../../../common/words';
import { amountInterval } from '../../../stats/influence/amounts';
import { meanOf, minus, type Terms } from '../../../stats/influence/estimate';
import { differenceWithin } from '../../../stats/influence/within';
import { singleQuantile } from '../../../stats/rates/comparisons';
import type { Interval } from '../../../stats/rates/results';
import { bareName } from '../../../table/names';
import { caveatIf } from '../caveats';
import { everyPair } from '../controls/figures';
import type { Comparison } from '../options';
import type { Caveat } from '../result';
import { rawStrataCaveats } from '../controls/strata';
import type { Judgement } from './largest';
import type { Compared } from './means';
import type { AmountStrata } from './result';

/** `bases` are the size of the pair's higher mean, in `each` stratum. */
export function amountStrata(
  cohort: Cohort,
  groups: Groups,
  pair: number[],
  terms: Terms,
  z: number,
): { strata: AmountStrata; bases: number[] } {
  const strata = cohort.strata!;
  const memberships = pair.map((group) => membershipsOf(groups, group));
  const { name, codes, categories, notices } = strata;
  const refuse = (message: Message): UserError =>
    new UserError(
      'no-strata',
      message,
      say`Leave out the strata${flagHint('by')}, or choose another column.`,
    );
  if (groups.channel.faceValue) throw refuse('Probabilities of the groups cannot be compared within strata.');
  if (name === cohort.amount?.name || namesOf(groups.columns).includes(bareName(name)))
    throw refuse(say`${quotedColumn(name)} is given two roles.`);
  const rowWeights = rowWeightsOf(cohort);
  const all = partsByCategory(strata, cohort.counts).map(({ rows, counts }, at) => {
    const own = (all: Float64Array): Float64Array =>
      new Float64Array(rows.length).map((_, to) => all[rows[to]]);
    const people = { rows, counts, persons: personsAt(cohort.persons, rows) };
    const within = rowWeightsOf({
      ...people,
      surveyWeights: cohort.surveyWeights && own(cohort.surveyWeights),
    });
    const part = { value: own(terms.value), base: own(terms.base) };
    const [first, second] = memberships.map((group) => meanOf(within, own(group), part));
    const difference = amountInterval(within, minus(first, second), z);
    const sizes = memberships.map((group) => headcountOf(people, (row) => group[rows[row]] > 0));
    const base = Math.max(Math.abs(first.value), Math.abs(second.value));
    return { name: categories[at], rows: headcountOf(people), sizes, difference, base };
  });
  const pieces = all.map(({ sizes, rows }) => ({ sizes: [...sizes, rows], isUnlisted: sizes.includes(0) }));
  const fewest = fewestBehind(pieces, !!cohort.persons);
  const each = all.map(({ name, rows, difference }, at) => ({ name, rows, fewest: fewest[at], difference }));
  const adjusted = differenceWithin(rowWeights, memberships, terms, codes, categories.length);
  return {
    bases: all.filter(({ rows }) => rows > 0).map(({ base }) => base),
    strata: {
      column: name,
      each: each.filter(({ rows }) => rows > 0),
      adjusted: amountInterval(rowWeights, adjusted, z),
      fewest: fewestBehindAdjusted(pieces, !!cohort.persons),
      notices,
    },
  };
}

/** The verdict over everyone must not hide a gap that the strata show between any two groups. */
export function strataCaveats(
  cohort: Cohort,
  { groups, compared, means }: Compared,
  { largest, controls }: Judgement,
  { tolerance, confidence }: Comparison,
): Caveat[] {
  if (!largest) return [];
  const { name, categories } = cohort.strata!;
  const pairs = everyPair(compared.filter((group) => !largest.untold.includes(group)));
  const z = singleQuantile(1 - (1 - confidence) / (pairs.length * (categories.length + 1)));
  const isPast = (gap: Interval | null, base: number): boolean =>
    !!gap && Math.max(gap.low, -gap.high) > tolerance * base;
  const all = pairs.map((pair) => {
    const { strata, bases } = amountStrata(cohort, groups, pair, means.terms, z);
    const base = Math.max(...pair.map((group) => Math.abs(means.estimateOf(group).value)));
    const past = strata.each.filter(({ difference }, at) => isPast(difference, bases[at]));
    return { past: namesOf(past), hidesGap: isPast(strata.adjusted, base) };
  });
  const past = [...new Set(all.flatMap((each) => each.past))];
  const hidesGap = all.some((each) => each.hidesGap);
  if (controls.length > 0)
    return rawStrataCaveats(name, past, hidesGap && say`among people with the same ${quotedColumn(name)}`);
  return past.length > 0
    ? caveatIf(
        true,
        'gap-in-stratum',
        'exceeds',
        say`The gap clearly exceeds the tolerance where ${quotedColumn(name)} is ${quotedValues(past, 4)}.`,
      )
    : caveatIf(
        hidesGap,
        'gap-within-strata',
        'unsettled',
        say`Among people with the same ${quotedColumn(name)}, the gap clearly exceeds the tolerance.`,
      );
}
