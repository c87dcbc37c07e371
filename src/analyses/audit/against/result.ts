import type { CellValue } from '../../../common/message';
import type { Notice } from '../../../common/notice';
import type { MayTellOfFew } from '../../../common/subtraction';
import type { Condition, Criterion } from '../../../stats/rates/criteria';
import type { Interval } from '../../../stats/rates/results';

export interface ModelFigures {
  name: string;
  /** The decision that people want, in this model's words. */
  favourable: CellValue;
  gap: number | null;
  accuracy: number | null;
}

/** The shares who get the favourable decision from the audited model alone, and from the other alone. */
export interface Switched {
  gained: Interval;
  lost: Interval;
}

/** Every change is the audited model's figure minus the other's, on the same people. */
export interface PairedChange extends Switched, MayTellOfFew {
  models: ModelFigures[];
  columns: string[];
  criterion: Criterion;
  confidence: number;
  rows: number;
  /** How many just one of the models decided. Every figure here, the other’s gap too, is without them. */
  undecided: number;
  accuracy: Interval | null;
  /** The change in the comparison that the audit leads with, allowing for its having been picked. */
  pair: { condition: Condition; higher: CellValue; lower: CellValue; change: Interval } | null;
  groups: (Switched & MayTellOfFew & { name: CellValue })[];
  notices: Notice[];
}
