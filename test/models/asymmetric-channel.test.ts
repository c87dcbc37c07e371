import { describe, expect, it } from 'vitest';
import { sum } from '../../src/common/arithmetic';
import { seededRandom } from '../../src/common/random';
import { constraintOf } from '../../src/models/solvers/constraint';
import { loadSolver } from '../../src/models/solvers/linear-program';
import { postProcess } from '../../src/models/solvers/post-process';
import { estimatesOf } from '../../src/stats/rates/estimates';
import { expectNear, matrixChannel, tallyOf, via } from '../stats/support';
import { problemOf, randomPeople, range } from './support';

await loadSolver();

const channel = matrixChannel([
  [0.9, 0.25, 0.05],
  [0.06, 0.7, 0.15],
  [0.04, 0.05, 0.8],
]);

describe('through a channel that is not its own transpose', () => {
  it.each(['equalized-odds', 'demographic-parity', 'accuracy-parity'])(
    'the cost of a row under %s is what predicting 1 there adds to the priced rates',
    (criterion) => {
      const people = randomPeople(1, { groups: 3, blanks: 0.1, hasCounts: true });
      const constraint = constraintOf({ ...problemOf(people, criterion, { groups: 3 }), channel });
      const random = seededRandom(2);
      const none = new Uint8Array(people.length);
      const prices = constraint.rates(none).map((rates) => rates.map(() => random() - 0.5));
      const priced = (decisions) =>
        sum(constraint.rates(decisions).flatMap((rates, c) => rates.map((rate, a) => rate * prices[c][a])));
      const added = range(40).map((row) => priced(none.with(row, 1)) - priced(none));
      expectNear([...constraint.costs(prices).subarray(0, 40)], added, 1e-12);
    },
  );

  /** By true group, for (label, prediction) = 00, 01, 10 and 11. */
  const TRUTH = [
    [9e4, 5e4, 4e4],
    [1e4, 2e4, 3e4],
    [1e4, 2e4, 2e4],
    [4e4, 3e4, 1e4],
  ];
  const reported = via(
    channel,
    tallyOf(
      3,
      TRUTH.map((row) => [...channel.transmit(row)]),
    ),
  );
  const trueRates = (x, label) =>
    range(3).map((a) => {
      const ones = range(2).flatMap((h) =>
        range(3).map((r) => TRUTH[2 * label + h][a] * channel.q(r, a) * x[h][r]),
      );
      return sum(ones) / (TRUTH[2 * label][a] + TRUTH[2 * label + 1][a]);
    });

  it('the audit of a two-step model finds its true rates', () => {
    const postProcessing = [
      [0.3, 0, 0.1],
      [1, 0.6, 0.9],
    ];
    estimatesOf(reported, 'equalized-odds', { confidence: 0.95, postProcessing }).forEach(
      ({ single }, label) =>
        expectNear(
          single.rates.map(({ estimate }) => estimate),
          trueRates(postProcessing, label),
          1e-12,
        ),
    );
  });

  it('post-processing brings the true groups just within the tolerance', () => {
    const x = postProcess(reported, {
      criterion: 'equal-opportunity',
      tolerance: 0.2,
      names: ['a', 'b', 'c'],
    });
    expect(Math.max(...trueRates(x, 1)) - Math.min(...trueRates(x, 1))).toBeCloseTo(0.2, 6);
  });
});
