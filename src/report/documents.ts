/** Whole results, as the terminal prints them and as reports hold them. */
import type { AuditResult } from '../jobs/audit';
import type { KnownSharesResult } from '../jobs/known-shares';
import type { LearnResult } from '../jobs/learn';
import type { VerifyResult } from '../jobs/verify';
import type { TargetResult, WaysOutResult } from '../jobs/ways-out';
import { describeAudit, describeAuditEvidence } from './audit';
import { type Block, heading } from './blocks';
import { describeNearestMisses, describeTarget } from './dials';
import { describeCandidates, describeChoice } from './learn';
import { describePruning, describePruningBySize } from './pruning';
import { describeEvidence, describeVerdict } from './verdict';
import { describeKnownShares } from './voluntary';
import { describeWaysOut } from './ways-out';

export function verifyDocument(result: VerifyResult): Block[] {
  const pruning =
    result.privacy === 'match'
      ? [
          heading('Pruning'),
          ...describePruning(result.search),
          ...describePruningBySize(result.search).slice(0, 1),
        ]
      : [];
  return [...describeVerdict(result), ...describeEvidence(result), ...pruning];
}

export function waysOutDocument(result: WaysOutResult & { target: TargetResult }): Block[] {
  return [
    ...describeWaysOut(result),
    heading('Or aim for a target'),
    ...describeTarget(result.target),
    ...describeNearestMisses(result),
  ];
}

export function auditDocument(result: AuditResult | KnownSharesResult): Block[] {
  return 'bounds' in result
    ? describeKnownShares(result)
    : [...describeAudit(result), ...describeAuditEvidence(result)];
}

export function learnDocument(result: LearnResult, chosen = result.candidates.length - 1): Block[] {
  return [...describeChoice(result, chosen), ...describeCandidates(result, chosen)];
}
