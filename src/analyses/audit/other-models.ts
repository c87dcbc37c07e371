import type { Cohort } from '../../cohort/cohort';
import { tally } from '../../cohort/totals/tally';
import { sum } from '../../common/arithmetic';

const MODEL = /^(model|decision|pred|predicted|prediction|champion|challenger)$/;
/** Alone, these may as well be said of people: the old, the new, those with a prior. */
const VERSION = /^(old|new|prev|previous|prior|current|baseline|v|\d+)$/;

const LEAST_AGREEMENT = 0.8;
const LEAST_ACCURACY = 0.7;

/**
 * The unaudited columns that plainly hold another model's decisions. Agreement cannot show that, since decisions that
 * follow a group coded 0 and 1 agree with it too. So the name must say so, and one that only may must predict the label.
 */
export function otherModels(cohort: Cohort): string[] {
  const [{ names }] = cohort.decisions;
  const isModel = ({ column, groups: read }: Cohort['unaudited'][number]): boolean => {
    const words = (column.match(/\p{Lu}?\p{Ll}+|\p{L}+|\d+/gu) ?? []).map((word) => word.toLowerCase());
    if (words.length === 0 || !words.every((word) => MODEL.test(word) || VERSION.test(word))) return false;
    const groups = read();
    if (!groups || groups.names.length !== 2 || !names.every((name) => groups.names.includes(name)))
      return false;
    const { people } = tally(cohort, groups);
    // Of some people, counted by the column's values: whether this share have the one for that side.
    const follows = (side: number, counts: ArrayLike<number>[], least: number): boolean => {
      const [zeros, ones] = names.map((name) => sum(counts.map((each) => each[groups.names.indexOf(name)])));
      return (side ? ones : zeros) / (zeros + ones) >= least;
    };
    const isNamed = words.some((word) => MODEL.test(word));
    return [0, 1].every(
      (side) =>
        follows(
          side,
          people.map((bySide) => bySide[side]),
          LEAST_AGREEMENT,
        ) &&
        (isNamed || (cohort.label?.basis !== 'open' && follows(side, people[side], LEAST_ACCURACY))),
    );
  };
  return cohort.classes ? [] : cohort.unaudited.filter(isModel).map(({ column }) => column);
}
