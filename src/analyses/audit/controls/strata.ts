import { type Message, quotedColumn, quotedValues, say } from '../../../common/message';
import { caveatIf } from '../caveats';
import type { Caveat } from '../result';

/**
 * A stratum's gap is raw. The controls may explain it or not, so it is neither a failure nor a pass. `within` words the
 * strata, where the gap over them all exceeds.
 */
export function rawStrataCaveats(column: string, exceeding: string[], within: Message | false): Caveat[] {
  const isInOne = exceeding.length > 0;
  const where = isInOne ? say`where ${quotedColumn(column)} is ${quotedValues(exceeding, 4)}` : within || '';
  return caveatIf(
    where,
    isInOne ? 'gap-in-stratum' : 'gap-within-strata',
    'unsettled',
    say`With no controls, the gap clearly exceeds the tolerance ${where}. The controls may not explain that.`,
  );
}
