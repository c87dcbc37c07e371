import type { GivenModel } from '../../../cohort/given-model';
import type { CellValue } from '../../../common/message';
import type { Notice } from '../../../common/notice';
import type { MayTellOfFew } from '../../../common/subtraction';
import type { Interval } from '../../../stats/rates/results';
import type { OfColumn } from '../../by-group';
import type { Judgement, Register } from '../register/entry';

export interface GroupChange extends OfColumn, MayTellOfFew {
  group: CellValue;
  /** The share of the group's decisions. It is null where the group cannot be told from the noise. */
  changed: Interval<number> | null;
}

/** What changes for the held-out people, where constants take the place of some inputs. */
export interface Changes {
  changed: Interval<number>;
  /** For each decision: the share that changes, of those who get it before or after. */
  byDecision: { decision: CellValue; changed: Interval<number> }[];
}

/** One input, replaced while the others stay. Its constant is in the register. */
export interface InputChanges extends Changes {
  column: string;
  /** False where the model's file shows that no decision depends on it. */
  isRead: boolean;
  groups: GroupChange[];
}

/** The inputs that can all go at once. */
export interface Together extends Changes {
  columns: string[];
  groups: GroupChange[];
  /** Those of the groups that bear much more than the allowance. */
  burdened: GroupChange[];
  /** Where the table has a label. The loss may be negative. */
  accuracy?: { label: string; before: Interval<number>; after: Interval<number>; loss: Interval<number> };
}

/** A protected input, of which everyone was given each value in turn. */
export interface ProtectedInput {
  column: string;
  isRead: boolean;
  /** How many values were given, and whether those are all that it has. If not, the figures are lower bounds. */
  values: number;
  isEveryValue: boolean;
  /** Those whose decision is not the same under every value, and those who were tried: everyone, or a sample. */
  people: number;
  tried: number;
  /** Whether the model draws its decisions, so that `people` is the number to expect. */
  isExpected: boolean;
  /** The share of decisions that depend on it. */
  depends: Interval<number>;
  groups: GroupChange[];
}

/** What `minimize` says of a model that it is given. */
export interface ModelNeeds extends Register {
  model: Pick<GivenModel, 'name' | 'source'> & { inputs: string[] };
  /** The people who take part, and those on whom the changes are measured. */
  rows: number;
  heldOut: number;
  seed: number;
  confidence: number;
  /** The share of all decisions that may change, and of each single decision. */
  maxLoss: number;
  maxLossOfEach: number;
  mustKeep: string[];
  groupColumns: string[];
  /** The decisions that five people or more get. With fewer than two, nothing that the model reads is dropped. */
  decisions: { decision: CellValue; share: number }[];
  protectedInputs: ProtectedInput[];
  /** Each input that a constant can stand in for. */
  alone: InputChanges[];
  together: Together;
  /** The inputs that are kept only because the rows cannot show that they can go too. The figures are with the first. */
  unsettled: (Changes & { columns: string[] }) | null;
  notices: Notice[];
  /** The copy that was written. */
  out?: string;
}

/** With what was said of each input, since a copy needs the constants that the register withholds. */
export type JudgedNeeds = ModelNeeds & { judged: Judgement[] };
