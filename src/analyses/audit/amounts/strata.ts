import type { Cohort } from '../../../cohort/cohort';
import type { Groups } from '../../../cohort/groups/groups';
import { personsAt } from '../../../cohort/people/by-person';
import { partsByCategory } from '../../../cohort/people/parts';
import { headcountOf } from '../../../cohort/people/persons';
import type { Strata } from '../../../cohort/people/strata';
import { rowWeightsOf } from '../../../cohort/totals/terms';
import { UserError } from '../../../common/errors';
import { flagHint, type Message, quotedColumn, say } from '../../../common/message';
import { fewestBehind, fewestBehindAdjusted } from '../../../common/subtraction';
import { namesOf } from '../../../common/words';
import { amountInterval } from '../../../stats/influence/amounts';
import { meanOf, minus, type Terms } from '../../../stats/influence/estimate';
import { differenceWithin } from '../../../stats/influence/within';
import { bareName } from '../../../table/names';
import type { AmountStrata } from './result';

export function amountStrata(
  strata: Strata,
  cohort: Cohort,
  groups: Groups,
  memberships: Float64Array[],
  terms: Terms,
  z: number,
): AmountStrata {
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
