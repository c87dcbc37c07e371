import { listed, shortened } from '../../common/words';
import type { Settings } from '../../options/settings';
import type { Method, Start } from '../../options/training';
import { exactPercent } from '../audit/wording';
import type { Candidate } from './candidate';
import type { LearnResult } from './result';

export const METHOD_NAMES: Record<Method, string> = {
  none: 'Baseline',
  'one-step': 'One-step',
  'two-step': 'Two-step',
  'one-cut-off': 'Best single cut-off',
  'group-blind': 'Group-blind',
  'cut-offs': 'Cut-offs by group',
  'fewer-columns': 'Fewer columns',
};

/** A chart's series, in the order of their colours. The last is red, so it goes to the method that is seldom chosen. */
export const seriesOf = (start: Start): string[] =>
  (
    [
      'none',
      'one-step',
      start === 'score' ? 'cut-offs' : 'two-step',
      'fewer-columns',
      'group-blind',
      'one-cut-off',
    ] as const
  ).map((method) => METHOD_NAMES[method]);

export const SERIES = seriesOf('features');

/** Inside a sentence. */
export const METHOD_PHRASES: Record<Method, string> = {
  none: 'the baseline',
  'one-step': 'the one-step model',
  'two-step': 'the two-step model',
  'one-cut-off': 'the best single cut-off',
  'group-blind': 'the group-blind correction',
  'cut-offs': 'cut-offs by group',
  'fewer-columns': 'fewer columns',
};

/** Null where it has none, or the usual one. */
export const fixedTolerance = ({ tolerance, widenedTo }: Candidate): number | null =>
  widenedTo === null ? tolerance : null;

/** The position of the model that the settings pick. Of a search's models it is the first, if theirs is no longer one. */
export function pickedIn(
  { candidates }: LearnResult,
  { trainingModel: pick, tolerance }: Pick<Settings, 'trainingModel' | 'tolerance'>,
): number | undefined {
  const own = candidates.filter(
    (each) =>
      each.method === pick?.method &&
      (each.tolerance === null || fixedTolerance(each) === (pick.tolerance ?? tolerance ?? null)),
  );
  const picked = own.find(({ without }) => String(without) === String(pick?.without)) ?? own.at(0);
  return picked && candidates.indexOf(picked);
}

/** A search for a score trains anew, and so always does without that. */
export const withoutName = (without: string[], start: Start, most = 40): string =>
  `Without ${listed([...(start === 'score' ? ['the score'] : []), ...without.map((name) => shortened(name, most))])}`;

/** Short enough to stand beside its point. */
export function candidateLabel(candidate: Candidate, { candidates, start, isCurrent }: LearnResult): string {
  const { without } = candidate;
  if (without?.length) return withoutName(without, 'features', 14);
  if (without) return withoutName(without, start);
  if (candidate.method === 'none' && isCurrent) return 'Today';
  const [name, fixed] = [METHOD_NAMES[candidate.method], fixedTolerance(candidate)];
  const isAlone = candidates.filter(({ method }) => method === candidate.method).length === 1;
  return fixed === null || isAlone ? name : `${name} (${exactPercent(fixed)})`;
}

export function candidateName(candidate: Candidate, { start, isCurrent, heldVolume }: LearnResult): string {
  if (candidate.without) return withoutName(candidate.without, start);
  const [name, fixed] = [METHOD_NAMES[candidate.method], fixedTolerance(candidate)];
  if (candidate.method === 'none' && start === 'score') {
    const ours = heldVolume?.basis === 'given' ? 'one cut-off at that volume' : 'best single cut-off';
    return `${name}: ${isCurrent ? 'your cut-off' : ours}`;
  }
  return fixed === null ? name : `${name}, tolerance ${exactPercent(fixed)}`;
}

/** What a model must beat to be of any use. */
export const rivalName = ({ heldVolume }: LearnResult): string => (heldVolume ? 'a lottery' : 'a constant');

/** Why no model is chosen, where that is because none could be trained. */
export const leadingRefusal = ({
  chosen,
  keepsBaseline,
  isFruitless,
  refusals,
}: LearnResult): LearnResult['refusals'][number] | undefined =>
  chosen === 0 && !keepsBaseline && !isFruitless ? refusals.at(0) : undefined;
