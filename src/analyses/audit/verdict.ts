import type { Answer } from '../../common/errors';
import type { Notice } from '../../common/notice';
import type { MayTellOfFew } from '../../common/subtraction';
import type { AuditVerdict } from '../../stats/rates/results';

/** Something that changes what a verdict means, and so stands in the headline. */
export interface Caveat extends Notice, MayTellOfFew {
  /** What becomes of a pass: it stands; the verdict is inconclusive; or, like any other, it becomes a failure. */
  effect: 'none' | 'unsettled' | 'exceeds';
}

export interface Verdict {
  verdict: AuditVerdict;
  /** Whether it is within the tolerance, with nothing that undoes that: a tick, and exit 0. */
  isPass: boolean;
  caveats: Caveat[];
}

/** Two caveats can have one answer, which is given once. */
export const answersTo = ({ caveats }: Verdict): Answer[] => [
  ...new Map(
    caveats.flatMap(({ answers = [] }) => answers).map((own) => [JSON.stringify(own.settings), own]),
  ).values(),
];

export const SEVERITY: Record<AuditVerdict, number> = { within: 0, inconclusive: 1, exceeds: 2 };

/** What the leading reading's verdict comes to under the caveats of all. Of those with one key, the first is kept. */
export function verdictUnder(
  own: AuditVerdict,
  all: Caveat[],
  keyOf = ({ message }: Caveat): string => JSON.stringify(message),
): Verdict {
  const caveats = all.filter((caveat, at) => all.findIndex((other) => keyOf(other) === keyOf(caveat)) === at);
  const has = (wanted: Caveat['effect']): boolean => caveats.some(({ effect }) => effect === wanted);
  const verdict = has('exceeds') ? 'exceeds' : own === 'within' && has('unsettled') ? 'inconclusive' : own;
  return { verdict, isPass: verdict === 'within', caveats };
}
