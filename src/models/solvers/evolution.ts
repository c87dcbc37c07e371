import { seededRandom } from '../../common/random';

/** Once the better half of the points cost the same to within this, more rounds gain nothing. */
const SETTLED = 2e-5;

/**
 * The cheapest point found by differential evolution (Storn and Price, 1997), which is never dearer than a start.
 * A rule's cost moves in steps, with no slope to follow, and is low only along narrow valleys. Differences between
 * good points lie along those. Above `toBeat`, a cost need not be exact.
 */
export function cheapestFrom(
  starts: number[][],
  costOf: (point: number[], toBeat: number) => number,
  rounds: number,
): number[] {
  const random = seededRandom(1);
  const points = starts.map((point) => ({ point, cost: costOf(point, Infinity) }));
  const rank = () => points.sort((a, b) => a.cost - b.cost);
  const among = (share: number): number[] => points[Math.floor(random() * share * points.length)].point;
  for (let round = 0; round < rounds; round++) {
    if (rank()[points.length >> 1].cost - points[0].cost < SETTLED && round > rounds / 2) break;
    points.forEach((own, at) => {
      const [good, from, to, length] = [among(0.25), among(1), among(1), (1 + random()) / 2];
      const point = own.point.map((x, i) => x + length * (good[i] - x + to[i] - from[i]));
      const cost = costOf(point, own.cost);
      if (cost <= own.cost) points[at] = { point, cost };
    });
  }
  return rank()[0].point;
}
