import type { Headline } from '../analysis';
import { amountFinding } from './amounts/finding';
import { findingOf } from './findings';
import type { AuditResult } from './result';
import { lacksWantedClass } from './standards/describe';

const OF_GAP = { within: 'Within', exceeds: 'Exceeds', inconclusive: 'Inconclusive' };
const OF_CHANGE = { ...OF_GAP, within: 'Not grown', exceeds: 'Grown' };

export function auditHeadline(result: AuditResult): Headline {
  if (result.basis === 'groups' && lacksWantedClass(result))
    return { verdict: 'Not a pass', measure: 'no class is known to be wanted' };
  const isDecided = result.basis !== 'no-decisions';
  const finding = isDecided ? findingOf(result) : result.amounts && amountFinding(result.amounts);
  if (!finding) return { verdict: 'No verdict', measure: 'a score with no cut-off' };
  const { verdict, figure, measure, restsOn, excess } = finding;
  const words = (result.change?.isGate ? OF_CHANGE : OF_GAP)[verdict];
  return { verdict: verdict === result.verdict ? words : 'Not a pass', figure, measure, restsOn, excess };
}
