import { textOf } from '../../common/message';
import { namesOf } from '../../common/names-of';
import type { Criterion } from '../../stats/rates/criteria';
import type { AuditVerdict, Interval } from '../../stats/rates/results';
import type { Change } from './baseline';
import type { Caveat } from './caveats';
import type { KnownSharesResult } from './known-shares';
import type { GroupAudit } from './reading';

/** What all the readings of a table come to. The headline, the CodeLens, SARIF and the gate follow it. */
export interface Overall {
  verdict: AuditVerdict;
  /** Whether it is within the tolerance, with nothing that undoes that. */
  isPass: boolean;
  /** The reading that leads: a position in `otherReadings`, or null for the result's own. */
  reading: number | null;
  columns: string[];
  criterion: Criterion;
  gap: Interval;
  /** Where the verdict is of the impact ratio, or of the change since a baseline, and not of the gap. */
  ratio?: Interval & { floor: number };
  change?: Change;
  caveats: Caveat[];
}

export interface Readings {
  overall: Overall;
  /** By each other protected column, and by selection rates where the label is unconfirmed. */
  otherReadings: GroupAudit[];
}

const SEVERITY: Record<AuditVerdict, number> = { within: 0, inconclusive: 1, exceeds: 2 };

/** A reading's verdict, how bad it surely is, and what was judged if not its gap. */
export function judge(reading: GroupAudit | KnownSharesResult): {
  verdict: AuditVerdict;
  surely: number;
  by?: Pick<Overall, 'ratio' | 'change'>;
} {
  const { verdict, gap } = reading;
  if (reading.basis === 'shares') return { verdict, surely: gap.low };
  const {
    change,
    criterion,
    ratio: { estimate, low, high, floor },
  } = reading;
  if (change) return { verdict: change.verdict, surely: change.gap.low, by: { change } };
  if (criterion !== 'impact-ratio') return { verdict, surely: gap.low };
  return { verdict, surely: -high, by: { ratio: { estimate, low, high, floor } } };
}

/** The worst reading leads. Among equals, one that rests on no guess comes first, and then the surest gap. */
export function overallOf(
  readings: (GroupAudit | KnownSharesResult)[],
  isGuess: (at: number) => boolean,
  more: Caveat[],
): Overall {
  const judged = readings.map(judge);
  const rank = (at: number): number[] => [
    SEVERITY[judged[at].verdict],
    Number(!isGuess(at)),
    judged[at].surely,
  ];
  const isWorse = (at: number, than: number): boolean =>
    (rank(at)
      .map((value, key) => value - rank(than)[key])
      .find(Boolean) ?? 0) > 0;
  const lead = [...readings.keys()].reduce((worst, at) => (isWorse(at, worst) ? at : worst));
  const leading = readings[lead];
  const all = [
    ...more,
    ...[leading, ...readings].flatMap((each) => (each.basis === 'groups' ? each.caveats : [])),
  ];
  const caveats = [...new Map(all.map((caveat) => [textOf(caveat.message), caveat])).values()];
  const has = (effect: Caveat['effect']): boolean => caveats.some((caveat) => caveat.effect === effect);
  const verdict =
    judged[lead].verdict === 'within' && has('unsettled') ? 'inconclusive' : judged[lead].verdict;
  return {
    verdict,
    isPass: verdict === 'within' && !has('no-tick'),
    reading: lead === 0 ? null : lead - 1,
    columns: leading.basis === 'groups' ? namesOf(leading.groupColumns) : [],
    criterion: leading.criterion,
    gap: leading.gap,
    ...judged[lead].by,
    caveats,
  };
}

export function leadingReading<Own>(result: Own & Readings): Own | GroupAudit {
  return result.overall.reading === null ? result : result.otherReadings[result.overall.reading];
}
