import type { Method } from '../../options/training';
import { exactPercent } from '../audit/wording';
import type { Candidate } from './candidate';
import type { LearnResult } from './train';

export const METHOD_NAMES: Record<Method, string> = {
  none: 'Baseline',
  'one-step': 'One-step',
  'two-step': 'Two-step',
  'one-cut-off': 'Best single cut-off',
  'group-blind': 'Group-blind',
  'cut-offs': 'Cut-offs by group',
};

/** A chart's series, in the order of their colours. The last is red, so it goes to the method that is seldom chosen. */
export const SERIES = (
  ['none', 'one-step', 'two-step', 'cut-offs', 'group-blind', 'one-cut-off'] as const
).map((method) => METHOD_NAMES[method]);

/** Inside a sentence. */
export const METHOD_PHRASES: Record<Method, string> = {
  none: 'the baseline',
  'one-step': 'the one-step model',
  'two-step': 'the two-step model',
  'one-cut-off': 'the best single cut-off',
  'group-blind': 'the group-blind correction',
  'cut-offs': 'cut-offs by group',
};

/** Null where it has none, or the usual one. */
export const fixedTolerance = ({ tolerance, widenedTo }: Candidate): number | null =>
  widenedTo === null ? tolerance : null;

/** Short enough to stand beside its point. */
export function candidateLabel(candidate: Candidate, { candidates }: LearnResult): string {
  const [name, fixed] = [METHOD_NAMES[candidate.method], fixedTolerance(candidate)];
  const isAlone = candidates.filter(({ method }) => method === candidate.method).length === 1;
  return fixed === null || isAlone ? name : `${name} (${exactPercent(fixed)})`;
}

export function candidateName(candidate: Candidate, { start, candidates }: LearnResult): string {
  const [name, fixed] = [METHOD_NAMES[candidate.method], fixedTolerance(candidate)];
  if (candidate.method === 'none' && start === 'score') {
    const isOwn = candidates.some((other) => other.method === 'one-cut-off');
    return `${name}: ${isOwn ? 'your cut-off' : 'best single cut-off'}`;
  }
  return fixed === null ? name : `${name}, tolerance ${exactPercent(fixed)}`;
}
