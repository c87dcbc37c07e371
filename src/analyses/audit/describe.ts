import { type Block, heading, paragraph, questionBlocks, withNoticesOnce } from '../../render/blocks';
import { describeChange } from './against/describe';
import { describeAmounts } from './amounts/describe';
import { describeAdjusted } from './controls/describe-rates';
import { describeAnswer, describeReading } from './describe-answer';
import { describeKnownShares } from './describe-bounds';
import { describeClasses } from './describe-classes';
import { describeAuditEvidence } from './describe-evidence';
import type { AuditResult, DecisionAudit, GroupAudit } from './result';
import { scoresDocument } from './scores/describe';
import { describeFiling, isFiling } from './standards/describe';
import { describeStrata } from './strata/describe';

export function auditDocument(result: AuditResult): Block[] {
  const { scores, amounts, change } = result;
  const noVerdict = 'No cut-off is set, so there are no decisions and no verdict.';
  const isDecided = result.basis !== 'no-decisions';
  const raw = isDecided && result.overall.controls ? ', with no controls' : '';
  return withNoticesOnce([
    ...(isDecided
      ? describeDecisions(result)
      : [
          ...questionBlocks(result.questions),
          ...(amounts ? describeAmounts(amounts) : [paragraph(noVerdict)]),
        ]),
    ...(!isDecided && result.decisions
      ? [heading(`Decisions: ${result.decisions.prediction}`), ...describeDecisions(result.decisions)]
      : []),
    // The change since a baseline is in the headline.
    ...(change?.kind === 'against'
      ? [heading(`Against ${change.baseline.name}${raw}`), ...describeChange(change)]
      : []),
    ...(scores ? scoresDocument(scores) : []),
    ...(amounts && isDecided ? [heading(`Amounts: ${amounts.column}`), ...describeAmounts(amounts)] : []),
  ]);
}

/** A document's tables hold the groups that a panel folds under its picture. */
const answerOf = (result: GroupAudit & DecisionAudit): Block[] =>
  describeAnswer(result).filter(({ kind }) => kind !== 'folded');

function describeDecisions(result: DecisionAudit): Block[] {
  if (result.basis === 'shares') return [...questionBlocks(result.questions), ...describeKnownShares(result)];
  if (isFiling(result))
    return [
      ...questionBlocks(result.questions),
      ...describeFiling(result),
      ...(result.overall.change ? answerOf({ ...result, questions: [] }) : []),
      ...describeStrata(result),
      ...describeAdjusted(result),
    ];
  return [
    ...answerOf(result),
    ...describeReading(result),
    ...describeClasses(result),
    ...describeAdjusted(result),
    ...describeStrata(result),
    ...describeAuditEvidence(result),
  ];
}
