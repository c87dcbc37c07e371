import type { GroupMean } from '../../cohort/totals/group-means';
import type { Notice } from '../../common/notice';
import type { Summary } from '../../tradeoff/exact/cells';
import type { FractionText, Searched } from '../../tradeoff/exact/results';
import type { Effort } from '../allowance';
import type { OfColumn } from '../by-group';
import type { FeatureRequests } from '../feature-requests';

export interface SetFigures extends Summary {
  features: string[];
  leaveOneOut: number;
  /** Its figures are for the numbers as they are, without the default bins. */
  isUnbinned?: true;
}

export type ExactWays = Pick<WaysOutResult, 'levelled' | 'unequalPrivacy' | 'beyondNeed' | 'unequalAccuracy'>;

export interface WaysOutResult extends Effort {
  rows: number;
  /** Where anyone has several rows: the column that says whose. The exact ways count each row. */
  person?: string;
  label: string;
  features: string[];
  groupColumns: string[];
  /** What is proven holds with these bins. */
  binned: Binned[];
  witness: VerdictWitness | null;
  /** For scale: asking nothing, and asking everything. */
  nothing: SetFigures;
  everything: SetFigures;
  levelled: SetFigures & Searched & { gamma: FractionText; price: FractionText };
  unequalPrivacy: FeatureRequests &
    Searched & {
      gamma: FractionText | null;
      alone: number;
      /** The share who are predicted from a cell of under `SMALL_CELL` people. */
      inSmallCells: number;
      isUnbinned?: true;
      cost: { least: number; mean: number; most: number };
      costByGroup: (GroupMean & OfColumn)[] | null;
    };
  beyondNeed: Searched & {
    sets: (SetFigures & { gamma: FractionText; overGiving: number; isExact: boolean })[];
  };
  unequalAccuracy: Searched & { sets: (SetFigures & { neededBy: number })[] };
  notices: Notice[];
}

export interface Binned {
  name: string;
  bins: string[];
}

export interface VerdictWitness extends SetFigures {
  /** The accuracy from all the verdict's features, less its γ. */
  price: FractionText;
  inSmallCells: number;
}
