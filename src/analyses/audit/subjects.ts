import { groupName } from '../../cohort/groups/crossing';
import { sum } from '../../common/arithmetic';
import type { Category, Subject } from '../../common/message';
import { namesOf } from '../../common/words';
import type { Condition, Criterion } from '../../stats/rates/criteria';
import type { GroupAudit } from './result';

// Whom a reading's figures are about.

type Reading = Pick<GroupAudit, 'groups' | 'groupColumns' | 'criteria' | 'criterion'>;

/** With the people that its rate is taken over. Under noise that number is an estimate, and nobody's count. */
export function groupOf(
  { groups, groupColumns, criteria, criterion: chosen }: Reading,
  group: number,
  condition?: Condition,
  criterion = chosen,
): Category {
  const { conditions } = criteria.find((audit) => audit.criterion === criterion)!;
  const { size } = conditions.find((each) => each.condition === condition)?.rates[group] ?? groups[group];
  const isNoisy = groupColumns.some(
    ({ epsilon, design }) => epsilon !== null || (design && design !== 'probabilities'),
  );
  return {
    name: groups[group].name,
    of: groupName(namesOf(groupColumns)),
    ...(!isNoisy && { people: size }),
  };
}

/** A largest gap, a lowest ratio and a test rest on every rate that is compared, whichever two they come from. */
export function comparedUnder(reading: Reading, criterion: Criterion = reading.criterion): Subject[] {
  const { conditions } = reading.criteria.find((audit) => audit.criterion === criterion)!;
  const compared = [...reading.groups.keys()].filter((group) => reading.groups[group].compared);
  return conditions.flatMap(({ condition }) =>
    compared.map((group) => groupOf(reading, group, condition, criterion)),
  );
}

/** Figures of everyone and of one stratum differ by the people outside it, whose own then follow by subtraction. */
export const outsideLargest = (strata: { rows: number }[], others = 0): Subject =>
  sum(strata.map(({ rows }) => rows)) + others - strata.reduce((most, { rows }) => Math.max(most, rows), 0);

/** A group of a result that names its group columns. */
export const sizedGroup = (
  { columns }: { columns: string[] },
  { name, people }: Pick<Category, 'name' | 'people'>,
): Category => ({ name, of: groupName(columns), people });
