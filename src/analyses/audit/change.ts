import { quotedColumns, say } from '../../common/message';
import { namesOf } from '../../common/words';
import type { Interval } from '../../stats/rates/results';
import { caveatIf } from './caveats';
import type { Caveat, Change, GroupAudit } from './result';

export const NO_CHANGE: Interval = { estimate: 0, low: 0, high: 0 };

/** The tick says that the gap has not grown. These say how things stand, and are stated beside it. */
const STANDING = ['low-ratio', 'favourable-unconfirmed', 'gap-in-stratum', 'gap-within-strata'];
/** These doubt the size of a gap. Where nothing has changed, it has not grown, whatever its size. */
const OF_SIZE = ['non-reporters-differ', 'not-calibrated'];

/** The same reading with the verdict of its change, since a baseline or from another model. */
export function judgedByChange(reading: GroupAudit, change: Change, own: Caveat[]): GroupAudit {
  const harmless = [...STANDING, ...(change.isUnchanged ? OF_SIZE : [])];
  return {
    ...reading,
    verdict: change.verdict,
    change: { ...change, isGate: true },
    caveats: [
      ...reading.caveats.map((caveat): Caveat =>
        harmless.includes(caveat.code) ? { ...caveat, effect: 'none' } : caveat,
      ),
      ...caveatIf(
        reading.verdict === 'exceeds',
        'still-exceeds',
        'none',
        say`By ${quotedColumns(namesOf(reading.groupColumns))}, this audit fails on its own, whatever the change.`,
      ),
      ...own,
    ],
  };
}
