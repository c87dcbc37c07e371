import { describe, expect, it } from 'vitest';
import { decisionWeights, labelWeights, membershipsOf } from '../../src/cohort/totals/memberships';
import { tally } from '../../src/cohort/totals/tally';
import { sum } from '../../src/common/arithmetic';
import { seededRandom } from '../../src/common/random';
import { channelOf } from '../../src/stats/channels/channel';
import { probabilityMechanism } from '../../src/stats/channels/designs';
import { momentsOf } from '../../src/stats/rates/moments';
import { groupRate } from '../../src/stats/rates/intervals';
import { peopleTallied } from '../../src/stats/rates/tally';
import { channel, expectNear, inverseOf, matrixChannel } from '../stats/support';

const ROWS = 2000;
const random = seededRandom(7);
const each = (Type, draw) => Type.from({ length: ROWS }, draw);
const below = (n) => each(Uint8Array, () => Math.floor(n * random()));

const counts = each(Float64Array, () => 1 + Math.floor(3 * random()));
const surveyWeights = each(Float64Array, () => Math.exp(random() + random()));
const isBlank = each(Uint8Array, () => Number(random() < 0.1));
const LOPSIDED = [
  [0.9, 0.3],
  [0.1, 0.7],
];
const probabilities = Array.from(isBlank, (blank) => {
  const odds = [random() ** 8, random() ** 8, random() ** 8];
  return odds.map((value) => (blank ? 0 : value / sum(odds)));
});
const shares = Float64Array.from(probabilities.flat());
const massOf = (row) => counts[row] * surveyWeights[row];
const estimated = probabilityMechanism(shares, 3, massOf);
const answers = below(2);

/** n_a · (M⁻¹ b)_a, straight from its definition. */
const leastSquares = (() => {
  const over = (term) => sum(probabilities.map((b, row) => massOf(row) * term(b)));
  const inverse = inverseOf([0, 1, 2].map((a) => [0, 1, 2].map((c) => over((b) => b[a] * b[c]))));
  const sizes = [0, 1, 2].map((a) => over((b) => b[a]));
  return (a, row) => sizes[a] * sum(probabilities[row].map((share, c) => inverse[a][c] * share));
})();
const throughMatrix = (a, row) => (isBlank[row] ? 0 : inverseOf(LOPSIDED)[a][answers[row]]);

describe.each([
  [
    'a matrix',
    { channel: matrixChannel(LOPSIDED), reports: answers.map((answer, row) => (isBlank[row] ? 2 : answer)) },
    throughMatrix,
  ],
  [
    'probabilities',
    {
      channel: channelOf([estimated]),
      reports: { first: isBlank.map((blank) => 3 * blank), width: 3, shares },
    },
    leastSquares,
  ],
  [
    'a matrix crossed with probabilities',
    {
      channel: channelOf([...matrixChannel(LOPSIDED).responses, estimated]),
      reports: { first: answers.map((answer, row) => (isBlank[row] ? 6 : 3 * answer)), width: 3, shares },
    },
    (a, row) => throughMatrix(Math.floor(a / 3), row) * leastSquares(a % 3, row),
  ],
])('groups by %s, with weights and a privatized label and decision', (_, groups, w) => {
  const label = { bits: below(2), channel: matrixChannel(LOPSIDED) };
  const decisions = { chances: below(2), channel: channel(2, 2) };
  const counted = tally({ counts, surveyWeights, label, decisions: [decisions] }, groups);
  const [y, h] = [labelWeights(label), decisionWeights(decisions)];

  it('gives each person the membership that its definition does', () => {
    for (let a = 0; a < groups.channel.groups; a++)
      expectNear(
        [...membershipsOf(groups, a)],
        Array.from(counts, (_, row) => w(a, row)),
        1e-9,
      );
  });

  it.each([
    ['demographic-parity', (row) => [h[row], 1 - h[row]]],
    ['equal-opportunity', (row) => [y[row] * h[row], y[row] * (1 - h[row])]],
    ['predictive-parity', (row) => [h[row] * y[row], h[row] * (1 - y[row])]],
  ])('has the moments and the interval of %s, person by person', (criterion, sides) => {
    const [moments] = momentsOf(counted, criterion);
    const over = (term) => sum(counts.map((count, row) => count * term(row)));
    const [s, f] = [0, 1].map((side) => (a, row) => surveyWeights[row] * w(a, row) * sides(row)[side]);
    const z = 0.5;
    for (const a of [0, 1]) {
      const [S, F] = [over((row) => s(a, row)), over((row) => f(a, row))];
      const N = S + F;
      const c = over((row) => surveyWeights[row] * (s(a, row) + f(a, row))) / N;
      const V1 = Math.max(0, over((row) => s(a, row) ** 2) - c * S);
      const V0 = Math.max(0, over((row) => f(a, row) ** 2) - c * F);
      const X = c * N - 2 * over((row) => s(a, row) * f(a, row));
      const [qa, qb, qc] = [
        N ** 2 + z ** 2 * (X - V1 - V0),
        2 * S * N + z ** 2 * (X - 2 * V1),
        S ** 2 - z ** 2 * V1,
      ];
      const root = Math.sqrt(qb ** 2 - 4 * qa * qc);
      const { estimate, low, high } = groupRate(moments.groups[a], z);
      const expected = [S / N, (qb - root) / (2 * qa), (qb + root) / (2 * qa)];
      expectNear(
        [estimate, low, high],
        expected.map((rate) => Math.min(1, Math.max(0, rate))),
        1e-9,
      );
    }
    const rates = [0.3, 0.6];
    const residual = (a, row) => s(a, row) * (1 - rates[a]) - f(a, row) * rates[a];
    expectNear([moments.covariance(rates)(0, 1)], [over((row) => residual(0, row) * residual(1, row))]);
  });

  it('still counts whole people', () => {
    expect(peopleTallied(counted)).toMatchObject({
      all: sum(counts),
      nonReporters: sum(counts.filter((_, row) => isBlank[row])),
    });
  });
});
