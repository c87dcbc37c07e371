import { expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { largestAdjusted } from '../../src/stats/rates/adjusted';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { normal } from '../support/people';

const ERROR = 0.01;

/** Audits of groups whose means are each off by a normal error. */
function audits(means: number[]) {
  const random = seededRandom(5);
  const options = { compared: [...means.keys()], anchors: [0], tolerance: 0.05, confidence: 0.95 };
  return Array.from({ length: 1500 }, () => {
    const drawn = means.map((mean) => mean + ERROR * normal(random));
    const gap = (a: number, b: number, z: number) => {
      const [estimate, margin] = [drawn[a] - drawn[b], z * Math.SQRT2 * ERROR];
      return { estimate, low: estimate - margin, high: estimate + margin };
    };
    return largestAdjusted([{ gap }], [means.map(() => 1000)], options);
  });
}

it.each([[[0, 0.05]], [[0, 0.025, -0.025]], [[0, 0, 0.05, 0.05]]])(
  'the largest gap of %j is covered, and at the tolerance seldom passes or fails',
  (means) => {
    const all = audits(means);
    const gaps = all.map(({ gap }) => gap);
    expect(coverageOf(gaps, 0.05)).toBeGreaterThan(0.94);
    expect(relativeWidth(gaps, 0.05, [0, 1])).toBeLessThan(WIDEST);
    for (const wrong of ['within', 'exceeds'])
      expect(all.filter(({ verdict }) => verdict === wrong).length / all.length).toBeLessThan(0.035);
    const covers = all.flatMap(({ named }) => {
      const truth = named && means[named.higher] - means[named.lower];
      return named ? Number(named.low <= truth && truth <= named.high) : [];
    });
    expect(covers.filter(Boolean).length / covers.length).toBeGreaterThan(0.93);
  },
);
