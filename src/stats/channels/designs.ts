import type { UnaryEncoding } from '../../collect/designs';
import { matrixOf } from '../../collect/matrix';
import { sum } from '../../common/arithmetic';
import type { GroupProbabilities } from './mechanism';

/** The membership that one bit gives. */
export const bitWeight = ({ ownBit, otherBit }: UnaryEncoding, bit: number): number =>
  (bit - otherBit) / (ownBit - otherBit);

/** From the probabilities of everyone, `width` to a row. A row that did not report holds zeros. A table of sums gives `meanProducts`. */
export function probabilityMechanism(
  shares: Float64Array,
  width: number,
  weightOf: (row: number) => number,
  meanProducts?: Float64Array,
): GroupProbabilities {
  const products = new Float64Array(width * width);
  for (let row = 0, from = 0; from < shares.length; row++, from += width) {
    const weight = weightOf(row);
    for (let a = 0; a < width; a++) {
      const share = weight * shares[from + a];
      for (let b = 0; b <= a; b++)
        products[a * width + b] += meanProducts
          ? weight * meanProducts[(from + a) * width + b]
          : share * shares[from + b];
    }
  }
  const matrix = matrixOf(width, (a, b) => products[Math.max(a, b) * width + Math.min(a, b)]).map(
    (row, a) => {
      const size = sum(row);
      // A group that nobody may be in must not make the others unknowable.
      return row.map((product, b) => (size > 0 ? product / size : Number(a === b)));
    },
  );
  return { design: 'probabilities', categories: width, epsilon: Infinity, matrix };
}
