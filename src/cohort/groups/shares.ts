import { sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { flagHint, hint, say } from '../../common/message';
import type { GroupChoices, SharesRole } from '../../roles/roles';
import type { Condition, Criterion } from '../../stats/rates/criteria';

const SETTING_OF = { all: 'shares', positive: 'positiveShares', negative: 'negativeShares' } as const;

/** No column says who is in which group, and none is ever guessed: only each group's share is known. */
export interface KnownShares extends GroupChoices {
  names: string[];
  /** The strongest criterion that these shares can bound. */
  criterion: Criterion;
  among(condition: Condition): number[];
}

export function knownShares(settings: SharesRole): KnownShares {
  const { shares, positiveShares, negativeShares, compare, reference } = settings;
  const names = Object.keys(shares ?? positiveShares!);
  return {
    names,
    compare,
    reference,
    criterion: !positiveShares
      ? 'demographic-parity'
      : negativeShares
        ? 'equalized-odds'
        : 'equal-opportunity',
    among(condition) {
      if (condition !== 'predicted')
        return sharesOf(settings[SETTING_OF[condition]], names, SETTING_OF[condition]);
      throw new UserError(
        'no-shares',
        'Predictive parity cannot be bounded from shares of the population.',
        'Choose another criterion.',
      );
    },
  };
}

export function sharesOf(
  given: Record<string, number> | undefined,
  names: string[],
  setting: string,
): number[] {
  const shares = names.map((name) => given?.[name] ?? NaN);
  const total = sum(shares);
  if (names.length >= 2 && shares.every((share) => share > 0) && Math.abs(total - 1) <= 0.011)
    return shares.map((share) => share / total);
  throw new UserError(
    'bad-shares',
    say`The shares${flagHint(setting)} must be of two or more groups, each above 0, and must add up to 100%.`,
    say`Give one for each group${hint('women=0.4,men=0.6')}.`,
  );
}
