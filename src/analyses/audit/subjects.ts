import { groupName } from '../../cohort/groups/crossing';
import { sum } from '../../common/arithmetic';
import { isFew } from '../../common/crowd';
import type { Category, Subject } from '../../common/message';
import { fewestOf, type MayTellOfFew } from '../../common/subtraction';
import { namesOf } from '../../common/words';
import type { Condition, Criterion } from '../../stats/rates/criteria';
import type { PairOfGroups } from '../../stats/rates/results';
import { hasNoise, isAmongMany } from './reading';
import type { GroupAudit } from './result';

// Whom a reading's figures are about.

type Reading = Pick<GroupAudit, 'groups' | 'groupColumns' | 'criteria' | 'criterion'>;

const isOfOneLabel = (condition?: Condition): boolean => condition === 'positive' || condition === 'negative';

/** With the people that its rate is taken over. Under noise that number is an estimate, and nobody's count. */
export function groupOf(
  reading: Reading,
  group: number,
  condition?: Condition,
  criterion = reading.criterion,
): Category {
  const { groups, groupColumns, criteria } = reading;
  const { conditions } = criteria.find((audit) => audit.criterion === criterion)!;
  const { size } = conditions.find((each) => each.condition === condition)?.rates[group] ?? groups[group];
  const isNoisy = hasNoise(groupColumns);
  const rest = isOfOneLabel(condition) ? 0 : outsideRates(reading, group);
  return {
    name: groups[group].name,
    of: groupName(namesOf(groupColumns)),
    ...(!isNoisy && { people: fewestOf([size, rest, groups[group].fewest ?? 0]) }),
  };
}

/** A group's rate over both labels, less those that are shown for one, tells of these people. */
function outsideRates({ groups, criteria, criterion }: Reading, group: number): number {
  const sizesUnder = (wanted: Criterion): [Condition, number][] =>
    criteria
      .filter((audit) => audit.criterion === wanted)
      .flatMap(({ conditions }) => conditions)
      .filter(({ condition }) => isOfOneLabel(condition))
      .map(({ condition, rates }) => [condition, rates[group].size]);
  const shown = new Map(sizesUnder(criterion).filter(([, size]) => size > 0 && !isFew(size)));
  if (shown.size === 0) return 0;
  // One person's rows may have both labels.
  const hidden = sizesUnder('equalized-odds').flatMap(([condition, size]) =>
    shown.has(condition) ? [] : size,
  );
  return Math.round(Math.max(groups[group].size - sum([...shown.values()]), ...hidden));
}

/** A largest gap, a lowest ratio and a test rest on every rate that is compared, whichever two they come from. */
export function comparedUnder(reading: Reading, criterion: Criterion = reading.criterion): Subject[] {
  const { conditions } = reading.criteria.find((audit) => audit.criterion === criterion)!;
  const compared = [...reading.groups.keys()].filter((group) => reading.groups[group].compared);
  return conditions.flatMap(({ condition }) =>
    compared.map((group) => groupOf(reading, group, condition, criterion)),
  );
}

/** A named comparison tells of its two groups. Of only two, the widest of several rates is named, which tells of each rate. */
export function namedUnder(reading: Reading, pair: PairOfGroups, criterion = reading.criterion): Subject[] {
  return isAmongMany(reading)
    ? [pair.higher, pair.lower].map((group) => groupOf(reading, group, pair.condition, criterion))
    : comparedUnder(reading, criterion);
}

/** A group of a result that names its group columns. */
export const sizedGroup = (
  { columns }: { columns: string[] },
  { name, people, fewest }: Pick<Category, 'name' | 'people'> & MayTellOfFew,
): Category => ({ name, of: groupName(columns), people: fewest ?? people });
