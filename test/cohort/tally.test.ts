import { describe, expect, it } from 'vitest';
import { tally } from '../../src/cohort/totals/tally';
import { sum } from '../../src/common/arithmetic';
import { seededRandom } from '../../src/common/random';
import { momentsOf } from '../../src/stats/rates/moments';
import { groupRate } from '../../src/stats/rates/intervals';
import { channel, expectNear, matrixChannel } from '../stats/support';

const FORCED = matrixChannel([
  [0.9, 0.3],
  [0.1, 0.7],
]);

function cohortOf(people) {
  const all = (key, Type = Float64Array) => Type.from(people, (person) => person[key] ?? 1);
  return {
    cohort: { decisions: [{ chances: all('event') }], counts: all('count'), surveyWeights: all('weight') },
    reports: all('report', Uint8Array),
  };
}

describe.each([
  ['true values', channel(2)],
  ['randomized response', channel(2, 2)],
  ['an asymmetric channel', FORCED],
])('a tally with survey weights and %s', (_, through) => {
  const draw = (random, rates = [0.3, 0.5]) => {
    const group = Number(random() < 0.4);
    return {
      event: Number(random() < rates[group]),
      report: Number(random() < through.q(1, group)),
      weight: Math.exp(random() + random() + random()),
    };
  };

  it('has the moments and the interval that their definitions give, person by person', () => {
    const random = seededRandom(1);
    const people = Array.from({ length: 400 }, () => ({
      ...draw(random),
      count: 1 + Math.floor(3 * random()),
    }));
    const { cohort, reports } = cohortOf(people);
    const [moments] = momentsOf(tally(cohort, { channel: through, reports }), 'demographic-parity');
    const over = (term) => sum(people.map((person) => person.count * term(person)));
    const s =
      (a) =>
      ({ weight, report, event }) =>
        weight * through.w(a, report) * event;
    const f =
      (a) =>
      ({ weight, report, event }) =>
        weight * through.w(a, report) * (1 - event);
    const z = 1.96;
    for (const a of [0, 1]) {
      const [S, F] = [over(s(a)), over(f(a))];
      const N = S + F;
      const c = over(({ weight, report }) => weight ** 2 * through.w(a, report)) / N;
      const V1 = Math.max(0, over((person) => s(a)(person) ** 2) - c * S);
      const V0 = Math.max(0, over((person) => f(a)(person) ** 2) - c * F);
      const [qa, qb, qc] = [
        N ** 2 + z ** 2 * (c * N - V1 - V0),
        2 * S * N + z ** 2 * (c * N - 2 * V1),
        S ** 2 - z ** 2 * V1,
      ];
      const root = Math.sqrt(qb ** 2 - 4 * qa * qc);
      const { estimate, low, high } = groupRate(moments.groups[a], z);
      expectNear([estimate, low, high], [S / N, (qb - root) / (2 * qa), (qb + root) / (2 * qa)], 1e-9);
    }
    const rates = [0.3, 0.5];
    const residual = (a, person) => s(a)(person) * (1 - rates[a]) - f(a)(person) * rates[a];
    expectNear(
      [moments.covariance(rates)(0, 1)],
      [over((person) => residual(0, person) * residual(1, person))],
    );
  });
});

it('a part is tallied with its own counts', () => {
  const { cohort, reports } = cohortOf([
    { event: 1, report: 0, count: 9 },
    { event: 1, report: 1, count: 9 },
    { event: 0.25, report: 1, count: 9 },
  ]);
  const part = { rows: Uint32Array.of(0, 2), counts: Float64Array.of(2, 4) };
  const [{ reported }] = momentsOf(
    tally(cohort, { channel: channel(2), reports }, part),
    'demographic-parity',
  );
  expect(reported).toEqual({ successes: Float64Array.of(2, 1), failures: Float64Array.of(0, 3) });
});
