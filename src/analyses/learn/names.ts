import type { LearnerName, Method } from '../../models/options';
import { exactPercent } from '../audit/wording';
import type { Candidate } from './candidate';
import type { LearnResult } from './train';

const METHOD_NAMES: Record<Method, string> = {
  none: 'Baseline',
  'one-step': 'One-step',
  'two-step': 'Two-step',
  'one-cut-off': 'Best single cut-off',
  'group-blind': 'Group-blind correction',
  'cut-offs': 'Cut-offs by group',
};

export function methodName(method: Method, learner: LearnerName): string {
  return method === 'one-step' && learner === 'trees' ? 'Fair trees' : METHOD_NAMES[method];
}

export function candidateName({ method, tolerance, widenedTo }: Candidate, result: LearnResult): string {
  const name = methodName(method, result.learner);
  if (method === 'none' && result.start === 'score') {
    const isOwn = result.candidates.some((other) => other.method === 'one-cut-off');
    return `${name}: ${isOwn ? 'your cut-off' : 'best single cut-off'}`;
  }
  return tolerance === null || widenedTo !== null ? name : `${name}, tolerance ${exactPercent(tolerance)}`;
}
