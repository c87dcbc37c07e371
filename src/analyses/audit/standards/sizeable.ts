import { clamp } from '../../../common/arithmetic';
import { quotedColumns, quotedValue, resting, say } from '../../../common/message';
import { namesOf } from '../../../common/words';
import { SMALL_GROUP } from '../../../stats/rates/naming';
import { auditRatio, type RatioOptions } from '../../../stats/rates/ratio';
import type { Tally } from '../../../stats/rates/tally';
import { caveatIf } from '../caveats';
import type { Caveat, GroupAudit } from '../result';
import { comparedUnder } from '../subjects';

/** The fewest people in a sizeable category: the city's 2%, but never a handful, and never so many that a minority is passed over. */
export const sizeableFrom = (everyone: number): number => clamp(Math.ceil(everyone / 50), 10, 100);

/** A category can be too small to lead, and still too large for its lead to be put down to luck. */
export function sizeableCaveats(
  result: Omit<GroupAudit, 'caveats'>,
  counted: Tally,
  options: RatioOptions,
): Caveat[] {
  const { ratio, groups, groupColumns } = result;
  if (ratio.sizeable === undefined || ratio.sizeable === ratio.highest || ratio.verdict !== 'within')
    return [];
  const leastSize = Math.min(SMALL_GROUP, options.leastSize!);
  const wider = auditRatio(counted, { ...options, leastSize });
  const message = say`By ${quotedColumns(namesOf(groupColumns))}, a ratio to ${resting(comparedUnder(result, 'demographic-parity'), quotedValue(groups[wider.sizeable!].name), 'a small category')} is clearly under ${options.floor}, although that is not a sizeable category.`;
  return caveatIf(wider.verdict === 'exceeds', 'low-ratio', 'unsettled', message);
}
