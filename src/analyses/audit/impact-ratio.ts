import type { Cohort } from '../../cohort/cohort';
import { favourableSide } from '../../cohort/outcomes';
import { flagHint, quotedValue, say } from '../../common/message';
import type { Settings } from '../../settings/options';
import { auditRatio, type RatioOptions } from '../../stats/rates/ratio';
import type { Tally } from '../../stats/rates/tally';
import type { Caveat } from './caveats';

/** A gap is the same whichever outcome people want, and a ratio is not: 90% and 95% refused are 10% and 5% hired. */
export function directionCaveats(
  { models: [{ name, names, values }], favourable }: Cohort,
  settings: Settings,
  counted: Tally,
  options: RatioOptions,
): Caveat[] {
  if (settings.favourable !== undefined || (values && favourableSide(values) !== undefined)) return [];
  const other = favourable ? 0 : 1;
  const { estimate } = auditRatio({ ...counted, favourable: other }, options);
  if (estimate === null || estimate >= options.floor) return [];
  const message = say`Nothing says that people want ${name} to be ${quotedValue(names[favourable])}. If they want ${quotedValue(names[other])}, the lowest ratio is ${estimate.toFixed(2)}. Say which they want${flagHint('favourable')}.`;
  return [{ code: 'favourable-unconfirmed', effect: 'unsettled', message }];
}
