import type { Examples } from '../../cohort/cohort';
import type { FeatureSet } from '../../tradeoff/exact/results';
import { type Cells, summarize, type Summary } from '../../tradeoff/exact/cells';
import { leaveOneOut } from '../../tradeoff/exact/leave-one-out';
import { featureNames } from '../feature-sets';

/** Among so many sets, a cell of fewer people than this often agrees by luck. */
export const SMALL_CELL = 10;

export interface SetFigures extends Summary {
  features: string[];
  leaveOneOut: number;
  /** Its figures are for the numbers as they are, without the default bins. */
  isUnbinned?: true;
}

export function figuresOf(examples: Examples, set: FeatureSet, cells: Cells): SetFigures {
  return {
    features: featureNames(examples, set),
    ...summarize(cells),
    leaveOneOut: leaveOneOut(examples, cells),
  };
}
