import { matrixOf } from '../../collect/matrix';
import { sum } from '../../common/arithmetic';
import { type Channel, channelOf } from '../channels/channel';
import type { GroupMoments, Moments } from '../rates/counts';
import type { Criterion } from '../rates/criteria';
import { momentsOf } from '../rates/moments';
import { peopleTallied, type Sums, type Tally } from '../rates/tally';

/** Σ w(a) w(b), Σ w(a) w(b) e and Σ w(a) w(b) e² over a stratum's people. */
export type Products = [number, number, number];

export interface StratumMoments extends Moments {
  /** Its size, free of the noise that it would otherwise share with the sums that it scales. */
  total: number;
  products(a: number, b: number): Products;
}

export const sizeOf = ({ successes, failures }: GroupMoments): number => successes + failures;

/**
 * The moments of each stratum, by condition. They are taken once, of one long tally whose groups are each
 * stratum's in turn: a thousand short ones would take longer than reading the table.
 */
export function momentsByStratum(tallies: Tally[], criterion: Criterion): StratumMoments[][] {
  const [{ channel, products: isSpread, outcomeChannels }] = tallies;
  const isNoisy = isSpread ?? outcomeChannels?.label;
  return momentsOf(stacked(tallies), criterion).map((all) => {
    // K at a common rate p is Σ w(a) w(b) (e − p)², a parabola whose coefficients three points give.
    const [zero, one, minusOne] = [0, 1, -1].map((rate) => all.covariance(all.groups.map(() => rate)));
    return tallies.map((tally, at): StratumMoments => {
      const first = at * channel.groups;
      const groups = all.groups.slice(first, first + channel.groups);
      const products = (a: number, b: number): Products => {
        const atZero = zero(first + a, first + b);
        const atOne = one(first + a, first + b);
        const atMinusOne = minusOne(first + a, first + b);
        return [(atOne + atMinusOne) / 2 - atZero, (atMinusOne - atOne) / 4, atZero];
      };
      return {
        groups,
        total: isNoisy ? peopleTallied(tally).all : sum(groups.map(sizeOf)),
        products,
        covariance: (rates) => (a, b) => {
          const sums = products(a, b);
          return sums[2] - (rates[a] + rates[b]) * sums[1] + rates[a] * rates[b] * sums[0];
        },
      };
    });
  });
}

/** Those who did not report are left out. */
function stacked(tallies: Tally[]): Tally {
  const [first] = tallies;
  const { groups } = first.channel;
  const join = (key: 'people' | 'squares' | 'products', width: number): Sums | undefined =>
    first[key]?.map((byDecision, label) =>
      byDecision.map((_, decision) => {
        const joined = new Float64Array(tallies.length * width + 1);
        for (let at = 0; at < tallies.length; at++) {
          const own = tallies[at][key]![label][decision];
          for (let report = 0; report < width; report++) joined[at * width + report] = own[report];
        }
        return joined;
      }),
    );
  return {
    ...first,
    channel: repeated(first.channel, tallies.length),
    people: join('people', groups)!,
    squares: join('squares', groups),
    products: join('products', groups * groups),
  };
}

/** Nobody is in two strata, so products are kept, and asked for, within a stratum alone. */
function repeated(channel: Channel, strata: number): Channel {
  const { groups, isPlain, responses } = channel;
  const long = channelOf([{ categories: strata, epsilon: Infinity }, ...responses]);
  if (isPlain) return long;
  const w = matrixOf(groups, channel.w);
  return {
    ...long,
    crossMoments: (counts) => (a, b) => {
      const first = a - (a % groups);
      let total = 0;
      for (let r = 0; r < groups; r++) total += w[a - first][r] * w[b - first][r] * counts[first + r];
      return total;
    },
    pairMoments(products) {
      const each = Array.from({ length: strata }, (_, at) =>
        channel.pairMoments(products.subarray(at * groups ** 2)),
      );
      return (a, b) => each[Math.floor(a / groups)](a % groups, b % groups);
    },
  };
}
