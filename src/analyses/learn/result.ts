import type { Problem } from '../../common/errors';
import type { CellValue } from '../../common/message';
import type { Notice } from '../../common/notice';
import type { LearnerName, Method, Start } from '../../options/training';
import type { Criterion } from '../../stats/rates/criteria';
import type { Interval } from '../../stats/rates/results';
import type { GroupColumnSummary } from '../audit/summaries';
import type { Candidate, Measured } from './candidate';
import type { Search } from './fewer-columns';
import type { Shortfall } from './shortfall';

export interface LearnResult {
  criterion: Criterion;
  confidence: number;
  seed: number;
  learner: LearnerName;
  start: Start;
  label: string;
  features: string[];
  groupColumns: GroupColumnSummary[];
  /** Where anyone has several rows: the column that says whose. `rows` and `heldOut` count each once. */
  person?: string;
  rows: number;
  /** The people on whom the candidates are scored; if there are none, they are scored on their training rows. */
  heldOut: number;
  constantError: number;
  /** The prediction that is good for a person, where that is settled. */
  favourable: CellValue | null;
  /** The volume that is aimed at on the training rows, and the error of drawing lots at it. */
  heldVolume: { share: number; basis: 'given' | 'today' | 'baseline'; lotteryError: number } | null;
  maxLoss: number;
  /** The gaps and ratios are among those that are compared. */
  groups: { name: CellValue; compared: boolean }[];
  /** Whether the baseline is the user's own model as it stands. */
  isCurrent: boolean;
  /** Where the baseline is newly trained: the table's own decisions, on the same held-out rows. */
  today: (Measured & { column: string }) | null;
  /** The baseline comes first. */
  candidates: Candidate[];
  /** Every set of columns that was left out. Its finalists are trained again, as candidates. */
  search: Search | null;
  /** A position among the candidates. The held-out rows have no say in it, so they stay a fair test. */
  chosen: number;
  /** The baseline's gap on the training rows. */
  trainingGap: Interval;
  /** Whether the baseline is chosen because those rows show no gap to close. */
  keepsBaseline: boolean;
  /** Or because the method found nothing better. */
  isFruitless: boolean;
  shortfall: Shortfall | null;
  refusals: { method: Method; problem: Problem }[];
  notices: Notice[];
}
