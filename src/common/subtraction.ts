import { sum } from './arithmetic';
import { isFew } from './crowd';

// A figure of everyone, less those of the parts that are shown, is a figure of the rest. What is counted here goes into
// `restsOn` or a category's `people`, so that whatever is shared leaves out a figure that would tell of few that way.

/** The least of some headcounts, apart from those of nobody. */
export const fewestOf = (sizes: number[]): number =>
  sizes.reduce((least, size) => (size > 0 && (least === 0 || size < least) ? size : least), 0);

/** One of the parts that add up to everyone. */
export interface Piece {
  /** Its people, in each of the sets that have a figure of their own, such as the two groups that are compared. */
  sizes: number[];
  /** Whether it has no figure even for the holder of the table. */
  isUnlisted?: boolean;
}

const isHidden = ({ sizes, isUnlisted }: Piece): boolean => !!isUnlisted || sizes.some(isFew);

/** Where one person may be in several parts, only the largest is sure. */
export const together = (sizes: number[], mayOverlap: boolean): number =>
  mayOverlap ? sizes.reduce((most, size) => Math.max(most, size), 0) : sum(sizes);

export const outsideLargest = (sizes: number[], mayOverlap: boolean): number =>
  together(sizes.toSorted((a, b) => b - a).slice(1), mayOverlap);

function restOf(pieces: Piece[], mayOverlap: boolean): number {
  const hidden = pieces.filter(isHidden);
  const inSet = (_: number, set: number): number =>
    together(
      hidden.map(({ sizes }) => sizes[set]),
      mayOverlap,
    );
  return fewestOf(hidden.at(0)?.sizes.map(inSet) ?? []);
}

/**
 * The fewest people whom each part's figure tells of. Where those that are left out hold few together, the smallest
 * other part tells of them, and so goes with them (complementary suppression).
 */
export function fewestBehind(pieces: Piece[], mayOverlap = false): number[] {
  const rest = restOf(pieces, mayOverlap);
  const [cover] = pieces
    .filter((piece) => isFew(rest) && !isHidden(piece) && !piece.sizes.includes(0))
    .sort((a, b) => sum(a.sizes) - sum(b.sizes));
  return pieces.map((piece) => (piece === cover ? rest : fewestOf(piece.sizes)));
}

/**
 * The same for a difference within strata, whose first two sizes are the groups'. It weighs people by their stratum's
 * mix of the two, so the groups' own totals cancel one mix each, and what remains is a figure of the others.
 */
export function fewestBehindAdjusted(strata: Piece[], mayOverlap = false): number {
  const hidden = strata.filter(isHidden).map(({ sizes }) => sizes);
  const outsideCommonest = (group: number): number => {
    const byMix = new Map<number, number>();
    for (const sizes of hidden) {
      const mix = sizes[0] / (sizes[0] + sizes[1]);
      byMix.set(mix, (byMix.get(mix) ?? 0) + sizes[group]);
    }
    return outsideLargest([...byMix.values()], mayOverlap);
  };
  return fewestOf([restOf(strata, mayOverlap), outsideCommonest(0) + outsideCommonest(1)]);
}

/** As a field of a result, which has it only where it matters. */
export const ifFew = (fewest: number): { fewest?: number } => (isFew(fewest) ? { fewest } : {});

export interface MayTellOfFew {
  /** How many people its figures tell of, alone or by subtraction from others, where that is under five. */
  fewest?: number;
}
