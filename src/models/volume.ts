import { UserError } from '../common/errors';
import { flagHint, type Message, say } from '../common/message';
import type { Linear } from './learners/design';
import type { Aim } from './solvers/aim';

/**
 * The two neighbouring scores between which to cut, so that the weight above is nearest to this share. Ties stay
 * together. One is infinite only where all scores are equal, or the share is 0 or 1. It is a weighted quickselect.
 */
export function cutNearest(scores: Float64Array, weights: Float64Array, share: number): [number, number] {
  const [open, held] = [scores.slice(), weights.slice()];
  let [size, wanted, pivot, over, level] = [open.length, 0, 0, 0, 0];
  for (let at = 0; at < size; at++) wanted += share * held[at];
  while (size > 0) {
    [pivot, over, level] = [open[size >> 1], 0, 0];
    for (let at = 0; at < size; at++) {
      over += held[at] * Number(open[at] > pivot);
      level += held[at] * Number(open[at] === pivot);
    }
    const side = over > wanted ? 1 : over + level < wanted ? -1 : 0;
    let kept = 0;
    for (let at = 0; at < size; at++) {
      open[kept] = open[at];
      held[kept] = held[at];
      kept += Number(side * (open[at] - pivot) > 0);
    }
    if (side < 0 && kept > 0) wanted -= over + level;
    size = kept;
  }
  let [under, above] = [-Infinity, Infinity];
  for (let at = 0; at < scores.length; at++) {
    if (scores[at] > under && scores[at] < pivot) under = scores[at];
    if (scores[at] < above && scores[at] > pivot) above = scores[at];
  }
  const isAtEnd = share > 0 && share < 1 && (under === -Infinity) !== (above === Infinity);
  const passes = isAtEnd ? above === Infinity : wanted > over + level / 2;
  return passes ? [under, pivot] : [pivot, above];
}

/** The same member, with the intercept at which this share of the people whom it gave these scores is predicted 1. */
export function atShare<Member extends Linear>(
  member: Member,
  scores: Float64Array,
  weights: Float64Array,
  ones: number,
): Member {
  const [low, high] = cutNearest(scores, weights, ones);
  const cut = low === -Infinity ? high - 1 : high === Infinity ? low + 1 : (low + high) / 2;
  return { ...member, intercept: member.intercept - cut };
}

/** For the paper's methods. `subject` and `instead` each begin a sentence. */
export function refuseVolume(
  { ones, ratio }: Pick<Aim, 'ones' | 'ratio'>,
  subject: string,
  instead: Message,
): void {
  if (ones === undefined) return;
  throw new UserError(
    'criterion-unavailable',
    `${subject} cannot hold the share who are approved${ratio ? ', as a search for the highest impact ratio must' : ''}.`,
    ratio
      ? say`${instead}, or choose demographic parity${flagHint('criterion', 'demographic-parity')}.`
      : say`${instead}, or let that share change${flagHint('volume', 'any')}.`,
  );
}
