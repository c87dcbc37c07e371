import { debias, type GroupMoments } from './moments';
import { type Sums, type Tally, UNLABELLED } from './tally';

/**
 * Each group's moments for an event whose weight e may be any number, such as the membership of one answer.
 * The two tallies take e and e² for the chance of a 1: every sum that is needed is linear in those.
 */
export function shareMoments(ofEvent: Tally, ofSquare: Tally): GroupMoments[] {
  const sides = (sums: Sums): Float64Array[] => sums[UNLABELLED];
  const squared = ({ products, squares, people }: Tally): Float64Array[] =>
    sides(products ?? squares ?? people);
  const [failures, successes] = sides(ofEvent.people);
  const [[rest, plain], [, square]] = [ofEvent, ofSquare].map(squared);
  const overlap = plain.map((value, at) => value - square[at]);
  const reweighted =
    ofEvent.squares && sides(ofEvent.squares).reduce((a, b) => a.map((value, at) => value + b[at]));
  return debias(ofEvent.channel, {
    successes,
    failures,
    second: {
      successes: square,
      failures: rest.map((value, at) => value - overlap[at]),
      overlap,
      isByPair: ofEvent.products !== undefined,
    },
    reweighted,
  }).groups;
}
