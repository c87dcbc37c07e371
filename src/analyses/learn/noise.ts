import { type Part, splitPeople } from '../../cohort/people/parts';
import { sum } from '../../common/arithmetic';
import { seededRandom } from '../../common/random';
import { singleQuantile } from '../../stats/rates/comparisons';

const SUBSAMPLES = 20;
const LEFT_OUT = 0.25;

/** A figure on all the held-out people, and then on each subsample of them. NaN where it cannot be measured. */
export type Resampled = number[];

export interface Figures {
  error: Resampled;
  gap: Resampled;
  /** Whether the gap's own interval is above 0. */
  hasClearGap: boolean;
}

export interface Difference {
  estimate: number;
  low: number;
  high: number;
}

/** What one model adds to another's figures. Null where the people are too few to tell. */
export interface Change {
  error: Difference | null;
  gap: Difference | null;
}

/** The held-out people, and then their subsamples. */
export function subsamplesOf(test: Part, seed: number): Part[] {
  const random = seededRandom(seed ^ 0x2545f491);
  return [test, ...Array.from({ length: SUBSAMPLES }, () => splitPeople(test, LEFT_OUT, random)[0])];
}

/**
 * The mean of some runs, less a figure of the same people. Two models mostly decide alike, so this is much surer than
 * their own intervals suggest. The people's part of the variance is the delete-d jackknife's (Shao and Wu, 1989).
 */
export function differenceOf(runs: Resampled[], from: Resampled, confidence: number): Difference | null {
  const [estimate, ...others] = from.map((figure, at) => mean(runs.map((run) => run[at])) - figure);
  const parts = [
    { variance: (varianceOf(others) * (1 - LEFT_OUT)) / LEFT_OUT, freedom: others.length - 1 },
    ...(runs.length > 1
      ? [{ variance: varianceOf(runs.map(([whole]) => whole)) / runs.length, freedom: runs.length - 1 }]
      : []),
  ];
  const variance = sum(parts.map((part) => part.variance));
  if (!Number.isFinite(estimate + variance)) return null;
  // Satterthwaite's degrees of freedom.
  const freedom = variance ** 2 / sum(parts.map((part) => part.variance ** 2 / part.freedom));
  const margin = variance > 0 ? studentQuantile(confidence, freedom) * Math.sqrt(variance) : 0;
  return { estimate, low: Math.max(-1, estimate - margin), high: Math.min(1, estimate + margin) };
}

export function changeOf(runs: Figures[], from: Figures, confidence: number): Change {
  const [error, gap] = (['error', 'gap'] as const).map((key) =>
    differenceOf(
      runs.map((run) => run[key]),
      from[key],
      confidence,
    ),
  );
  const larger = gap && gap.estimate > 0 ? runs : [from];
  if (!gap || mean(larger.map(({ hasClearGap }) => Number(hasClearGap))) > 0.5) return { error, gap };
  // A gap has no sign. Where it is unclear which group is ahead, a shift between them may as well narrow it as widen it.
  const reach = Math.max(-gap.low, gap.high);
  return { error, gap: { ...gap, low: -reach, high: reach } };
}

export const isRise = (difference: Difference | null): boolean => !!difference && difference.low > 0;
export const isFall = (difference: Difference | null): boolean => !!difference && difference.high < 0;

const mean = (values: number[]): number => sum(values) / values.length;

function varianceOf(values: number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}

/** By Fisher's expansion about the normal quantile. */
function studentQuantile(confidence: number, freedom: number): number {
  const z = singleQuantile(confidence);
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
  ];
  return sum(terms.map((term, power) => term / freedom ** power));
}
