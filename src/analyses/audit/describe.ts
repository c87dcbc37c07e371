import type { Block } from '../../render/blocks';
import { describeAnswer, describeReading } from './describe-answer';
import { describeKnownShares } from './describe-bounds';
import { describeAuditEvidence } from './describe-evidence';
import type { AuditResult } from './index';
import { leadingReading } from './overall';
import { describeFiling, isFiling } from './standards/describe';
import { describeStrata } from './strata/describe';

export function auditDocument(result: AuditResult): Block[] {
  if (result.basis === 'shares') return describeKnownShares(result);
  if (isFiling(result))
    return [
      ...describeFiling(result),
      ...(result.change ? describeAnswer(result) : []),
      ...describeStrata(result),
    ];
  return [
    ...describeAnswer(result),
    ...describeReading(leadingReading(result)),
    ...describeStrata(result),
    ...describeAuditEvidence(leadingReading(result)),
  ];
}
