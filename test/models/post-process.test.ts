import { describe, expect, it } from 'vitest';
import { sum } from '../../src/common/arithmetic';
import { seededRandom } from '../../src/common/random';
import { channelOf } from '../../src/stats/channels/channel';
import { emptySums } from '../../src/stats/rates/tally';
import { loadSolver } from '../../src/models/solvers/linear-program';
import { postProcess } from '../../src/models/solvers/post-process';
import { range } from './support';

await loadSolver();

/** By report, for (label, prediction) = (0, 0), (0, 1), (1, 0) and (1, 1). */
const TWO = [
  [1400, 1320],
  [200, 280],
  [225, 275],
  [375, 725],
];
const THREE = [
  [2180, 1550, 1250],
  [320, 350, 350],
  [350, 350, 320],
  [1100, 650, 530],
];

function solved(counts, epsilon, tolerance, criterion = 'equalized-odds') {
  const groups = counts[0].length;
  const tally = {
    channel: channelOf([{ categories: groups, epsilon }]),
    people: emptySums(groups),
    favourable: 1,
  };
  counts.forEach((row, at) => tally.people[at >> 1][at & 1].set(row));
  const x = postProcess(tally, { criterion, tolerance, names: range(groups).map(String) });
  const wrong = counts.flatMap((row, cell) =>
    Array.from(row, (people, r) => people * Math.abs((cell >> 1) - x[cell & 1][r])),
  );
  return { x, error: sum(wrong) / sum(counts.map(sum)) };
}

const near = (value) => expect.closeTo(value, 6);

describe('post-processing', () => {
  it.each([
    [0, 0.27037, [0.074074, 0], [1, 0.481481]],
    [0.05, 0.246548, [0, 0], [1, 0.542857]],
  ])('gives the worked figures for two groups at tolerance %s', (tolerance, error, ifZero, ifOne) => {
    expect(solved(TWO, Math.log(3), tolerance)).toEqual({
      error: near(error),
      x: [ifZero.map(near), ifOne.map(near)],
    });
  });

  it('gives the worked figures for three groups, where the best is a constant', () => {
    expect(solved(THREE, Math.log(4), 0.05)).toMatchObject({ error: near(0.325127) });
    expect(solved(THREE, Math.log(4), 0)).toEqual({
      error: near(0.354839),
      x: [
        [0, 0, 0],
        [0, 0, 0],
      ],
    });
  });

  it.each([
    ['equalized-odds', [[0], [1]]],
    ['equal-opportunity', [[1]]],
    ['demographic-parity', [[0, 1]]],
  ])('brings the true groups of a known population within the tolerance for %s', (criterion, conditions) => {
    for (const seed of range(120)) {
      const random = seededRandom(seed);
      const groups = [2, 3, 5, 12, 30][seed % 5];
      const epsilon = [0.5, 1, 3, Infinity][seed % 4];
      const tolerance = [0, 0.01, 0.1][seed % 3];
      const channel = channelOf([{ categories: groups, epsilon }]);
      const people = [5, 1, 1, 4].map((share) => range(groups).map(() => 1e6 * share * (0.2 + random())));
      const { x } = solved(
        people.map((row) => channel.transmit(row)),
        epsilon,
        tolerance,
        criterion,
      );
      for (const labels of conditions) {
        const rates = range(groups).map((a) => {
          let [ones, size] = [0, 0];
          for (const cell of range(4).filter((cell) => labels.includes(cell >> 1))) {
            size += people[cell][a];
            for (const r of range(groups)) ones += people[cell][a] * channel.q(r, a) * x[cell & 1][r];
          }
          return ones / size;
        });
        expect(Math.max(...rates) - Math.min(...rates)).toBeLessThanOrEqual(tolerance + 1e-6);
      }
    }
  });

  it.each(['accuracy-parity', 'predictive-parity'])('refuses %s', (criterion) => {
    expect(() => solved(TWO, 1, 0, criterion)).toThrow(
      expect.objectContaining({ code: 'criterion-unavailable' }),
    );
  });

  it('refuses groups that the noise hides', () => {
    expect(() => solved(TWO, 0.01, 0)).toThrow(expect.objectContaining({ code: 'too-thin' }));
  });
});
