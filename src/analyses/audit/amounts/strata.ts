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
import type { Comparison } from '../options';
import type { Caveat } from '../result';
import type { Compared } from './means';
import type { AmountStrata } from './result';

export function amountStrata(
  cohort: Cohort,
  groups: Groups,
  pair: number[],
  terms: Terms,
  z: number,
): AmountStrata {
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
    return { name: categories[at], rows: headcountOf(people), sizes, difference };
  });
  const pieces = all.map(({ sizes, rows }) => ({ sizes: [...sizes, rows], isUnlisted: sizes.includes(0) }));
  const fewest = fewestBehind(pieces, !!cohort.persons);
  const each = all.map(({ name, rows, difference }, at) => ({ name, rows, fewest: fewest[at], difference }));
  const adjusted = differenceWithin(rowWeights, memberships, terms, codes, categories.length);
  return {
    column: name,
    each: each.filter(({ rows }) => rows > 0),
    adjusted: amountInterval(rowWeights, adjusted, z),
    fewest: fewestBehindAdjusted(pieces, !!cohort.persons),
    notices,
  };
}

/** The verdict over everyone must not hide a gap to the reference that the strata show. */
export function strataCaveats(
  cohort: Cohort,
  { groups, compared, reference, means }: Compared,
  { tolerance, confidence }: Comparison,
): Caveat[] {
  const { name, categories } = cohort.strata!;
  const others = compared.filter((group) => group !== reference);
  const z = singleQuantile(1 - (1 - confidence) / (others.length * (categories.length + 1)));
  const all = others.map((group) => amountStrata(cohort, groups, [group, reference], means.terms, z));
  const allowed = tolerance * Math.abs(means.estimateOf(reference).value);
  const isPast = (gap: Interval | null): boolean => !!gap && Math.max(gap.low, -gap.high) > allowed;
  const past = new Set(
    all.flatMap(({ each }) => namesOf(each.filter(({ difference }) => isPast(difference)))),
  );
  return past.size > 0
    ? caveatIf(
        true,
        'gap-in-stratum',
        'exceeds',
        say`The gap clearly exceeds the tolerance where ${quotedColumn(name)} is ${quotedValues([...past], 4)}.`,
      )
    : caveatIf(
        all.some(({ adjusted }) => isPast(adjusted)),
        'gap-within-strata',
        'unsettled',
        say`Among people with the same ${quotedColumn(name)}, the gap clearly exceeds the tolerance.`,
      );
}
