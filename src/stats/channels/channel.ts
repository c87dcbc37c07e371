import { inverseOf, matrixOf, transposed } from '../../collect/matrix';
import { dense, entry, type Factor, multiply, sandwich } from './matrix';
import { holdsTrueValues, type Mechanism } from './mechanism';
import { lieProbability, truthProbability } from './response';

/** How true groups become reports. Methods that take counts read only the first `groups` of them. */
export interface Channel {
  groups: number;
  isPlain: boolean;
  responses: Mechanism[];
  /**
   * With probabilities: the channel that takes them at face value. It understates a gap where least squares
   * overstates it, so an interval must span the two.
   */
  faceValue?: Channel;
  /** The chance that someone in group a reports r. */
  q(r: number, a: number): number;
  /** The inverse of q: how much a report of r counts towards group a. */
  w(a: number, r: number): number;
  /** The expected counts by report. */
  transmit(countsByGroup: ArrayLike<number>): Float64Array;
  /** Unbiased counts by true group, which may be negative. */
  invert(countsByReport: ArrayLike<number>): Float64Array;
  /** The transpose of `transmit`: for each a, the mean of a figure that depends on the report. */
  meanByGroup(byReport: ArrayLike<number>): Float64Array;
  /** The transpose of `invert`: for each r, the sum over a of w(a, r) · figure. */
  sumByReport(byGroup: ArrayLike<number>): Float64Array;
  /** For each a, the sum over r of w(a, r)² · count. */
  squareMoments(countsByReport: ArrayLike<number>): Float64Array;
  /** For any a and b, the sum over r of w(a, r) · w(b, r) · count. */
  crossMoments(countsByReport: ArrayLike<number>): (a: number, b: number) => number;
  /** The same from sums by pair of reports, r · groups + s, for rows that are spread over several. */
  pairMoments(products: Float64Array): (a: number, b: number) => number;
}

/** Columns privatized independently. With two, the group of categories a₁ and a₂ is a₁·k₂ + a₂. */
export function channelOf(responses: Mechanism[]): Channel {
  const forward = responses.map(forwardFactor);
  const inverse = responses.map(inverseFactor);
  const [forwardBack, inverseBack] = [forward, inverse].map((factors) => factors.map(transposedFactor));
  const squared = inverse.map(squaredFactor);
  const groups = responses.reduce((product, { categories }) => product * categories, 1);
  const isPlain = responses.every(holdsTrueValues);
  const read = (counts: ArrayLike<number>): Float64Array => new Float64Array(groups).map((_, i) => counts[i]);
  const transmit: Channel['transmit'] = (counts) => multiply(forward, read(counts));
  const invert: Channel['invert'] = (counts) => multiply(inverse, read(counts));
  return {
    groups,
    isPlain,
    responses,
    faceValue: responses.some(({ design }) => design === 'probabilities')
      ? channelOf(responses.map(atFaceValue))
      : undefined,
    q: (r, a) => entry(forward, r, a),
    w: (a, r) => entry(inverse, a, r),
    transmit,
    invert,
    meanByGroup: (figures) => multiply(forwardBack, read(figures)),
    sumByReport: (figures) => multiply(inverseBack, read(figures)),
    squareMoments: (counts) => multiply(squared, read(counts)),
    crossMoments(counts) {
      if (isPlain) return (a, b) => (a === b ? counts[a] : 0);
      const moments = sandwich(inverse, read(counts));
      return (a, b) => moments[a * groups + b];
    },
    pairMoments(products) {
      const moments = multiply([...inverse, ...inverse], products.subarray(0, groups * groups));
      return (a, b) => moments[a * groups + b];
    },
  };
}

function atFaceValue(response: Mechanism): Mechanism {
  return response.design === 'probabilities'
    ? { categories: response.categories, epsilon: Infinity }
    : response;
}

const identity = (size: number): Factor => ({ size, diagonal: 1, elsewhere: 0 });

const transposedFactor = (factor: Factor): Factor =>
  'rows' in factor ? dense(transposed(factor.rows)) : factor;

function squaredFactor(factor: Factor): Factor {
  if ('rows' in factor) return dense(factor.rows.map((row) => row.map((value) => value ** 2)));
  return { size: factor.size, diagonal: factor.diagonal ** 2, elsewhere: factor.elsewhere ** 2 };
}

function forwardFactor(response: Mechanism): Factor {
  if (response.design === 'unary') return identity(response.categories);
  if (response.design) return dense(transposed(response.matrix));
  return {
    size: response.categories,
    diagonal: truthProbability(response),
    elsewhere: lieProbability(response),
  };
}

/** Telling groups apart at this ε takes some 10²⁴ people, and a smaller one would overflow the variances. */
const LEAST_EPSILON = 1e-12;

function inverseFactor(response: Mechanism): Factor {
  const { categories, epsilon } = response;
  if (response.design === 'unary') return identity(categories);
  // With no inverse nobody counts towards any group, which leaves them all unresolved.
  if (response.design) return dense(inverseOf(transposed(response.matrix)) ?? matrixOf(categories, () => 0));
  const leak = 1 / Math.expm1(Math.max(epsilon, LEAST_EPSILON));
  return { size: categories, diagonal: 1 + (categories - 1) * leak, elsewhere: 0 - leak };
}

export const plainChannel = (groups: number): Channel =>
  channelOf([{ categories: groups, epsilon: Infinity }]);
