import type { Notice } from '../../common/notice';
import type { LearnerName, Method } from '../../options/training';
import type { Criterion } from '../../stats/rates/criteria';
import { type Change, type Difference, isFall, isRise } from '../learn/noise';

/** A rise that is clear and yet under half a point is no price that anyone would weigh. */
const LEAST_PRICE = 0.005;

export interface Spread {
  mean: number;
  low: number;
  high: number;
}

export interface ErrorAndGap {
  error: number;
  gap: number;
}

export interface SweepPoint {
  method: Method;
  epsilon: number;
  price: number;
  refused: number;
  /** Error and true gap on held-out rows. They are null where every run was refused as too noisy. */
  error: Spread | null;
  gap: Spread | null;
  /** What its mean adds to the figures of `withTrueGroups`. */
  added: Change;
  /** Its mean gap, less the baseline's. */
  gapChange: Difference | null;
}

export interface SweepResult {
  criterion: Criterion;
  learner: LearnerName;
  tolerance: number;
  seed: number;
  seeds: number;
  rows: number;
  label: string;
  groupColumns: string[];
  /** Where the gaps are between only some of the groups. */
  compared?: string[];
  baseline: ErrorAndGap;
  /** A one-step model that was trained with no privacy. Null where even that was refused. */
  withTrueGroups: (ErrorAndGap & Pick<SweepPoint, 'gapChange'>) | null;
  /** In ascending order of ε. */
  points: SweepPoint[];
  /** One-step models clearly narrow the gap at this ε. From it up, all were trained, and have no clear price. */
  leastEpsilon: number | null;
  notices: Notice[];
}

export const isPrice = (added: Difference | null): boolean => isRise(added) && added!.estimate >= LEAST_PRICE;

const hasPrice = ({ added }: SweepPoint): boolean => isPrice(added.error) || isPrice(added.gap);

export const fails = (point: SweepPoint): boolean => point.refused > 0 || hasPrice(point);

/** No clear price is no finding by itself, since thin data shows none. So the gap must clearly fall there too. */
export function leastEpsilonOf(points: SweepPoint[]): number | null {
  const own = points.filter(({ method }) => method === 'one-step');
  const lastFailing = own.findLastIndex(fails);
  return own.slice(lastFailing + 1).find(({ gapChange }) => isFall(gapChange))?.epsilon ?? null;
}
