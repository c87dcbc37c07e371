import { type Message, quotedColumns, say } from '../../common/message';
import { namesOf } from '../../common/words';
import type { Interval } from '../../stats/rates/results';
import { caveatIf, hiddenIfFew } from './caveats';
import { findingOf } from './findings';
import type { Caveat, Change, GroupAudit } from './result';

export const NO_CHANGE: Interval = { estimate: 0, low: 0, high: 0 };

/** The tick says that the gap has not grown. These say how things stand, and are stated beside it. */
const STANDING = ['low-ratio', 'favourable-unconfirmed', 'gap-in-stratum', 'gap-within-strata'];
/** These doubt the size of a gap. Where nothing has changed, it has not grown, whatever its size. */
const OF_SIZE = ['non-reporters-differ', 'not-calibrated'];

interface Counted {
  criterion: string;
  groups: { compared: boolean }[];
  criteria: { criterion: string; conditions?: { rates: { size: number }[] }[] }[];
  weighting?: object;
}

/** The most that the decisions of so many more people could move a gap: all may be in its smallest rate, or weigh most. */
export function largestShift(people: number, { criterion, criteria, groups, weighting }: Counted): number {
  if (people <= 0) return 0;
  const { conditions } = criteria.find((audit) => audit.criterion === criterion) ?? {};
  if (weighting || !conditions) return Infinity;
  const sizes = conditions.flatMap(({ rates }) => rates.filter((_, at) => groups[at].compared));
  return people / Math.max(0, Math.min(...sizes.map(({ size }) => size)));
}

/** A pass must hold however those who were left undecided would have been decided. */
export function undecidedChange(change: Change, shift: number, said: Message): Caveat[] {
  const mayHide = change.gap.high + shift > change.maxIncrease;
  return caveatIf(
    shift > 0,
    'other-undecided',
    mayHide ? 'unsettled' : 'none',
    say`${said}${mayHide ? ' They could hide a larger gap.' : ''}`,
  );
}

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
      ...hiddenIfFew(
        findingOf(reading).restsOn,
        caveatIf(
          reading.verdict === 'exceeds',
          'still-exceeds',
          'none',
          say`By ${quotedColumns(namesOf(reading.groupColumns))}, this audit fails on its own, whatever the change.`,
        ),
      ),
      ...own,
    ],
  };
}
