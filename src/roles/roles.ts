import type { Question } from '../common/errors';
import type { Notice } from '../common/notice';
import type { SettingsChange } from '../options/changes';
import type { Facts, Settings } from '../options/settings';
import type { Value } from '../table/reading';
import type { Bins } from '../table/values/ranges';
import type { Recode } from '../table/values/recode';
import type { Basis, Column } from './column';

/** The columns of numbers, and the second model, that an audit can also look at. */
export const VIEWS = ['score', 'amount', 'against'] as const;
export type AuditView = (typeof VIEWS)[number];

/** What a job needs of a table. Only that is guessed, checked and read. */
export interface Needs {
  /** Everyone must have a label, read as any number of classes or as two sides. An audit takes one if there is one. */
  label?: 'classes' | 'sides';
  prediction?: 'decisions' | 'score';
  /** The named or likeliest grouping; each protected column as well; or the first, where it can be read. */
  groups?: 'first' | 'each' | 'if-any';
  /** Names among them are wanted even if they would be left out, and then no others are. */
  features?: true | string[];
  strata?: boolean;
  controls?: boolean;
  views?: AuditView[];
  /** The groupings are those of this rule's tables. */
  standard?: Settings['standard'];
  /** Whether the group was saved for another look at the table, and so does not narrow a filing to itself. */
  isGroupSaved?: boolean;
  /** The first grouping is the answers to a question, and the second is what they are grouped by. */
  answers?: { column?: string };
  where?: Where;
  /** It decides, in place of a prediction column. */
  model?: ModelRoles;
  /** The fields on which the score of a library's model may depend. */
  modelReads?: number[];
  /** Every column is loaded, for a job that looks at them all. */
  everything?: true;
  /** It advises, trains or writes, so it asks rather than go on with an open label or prediction. */
  isAdvice?: true;
  /** Where the job departs from the settings. */
  change?: SettingsChange;
}

export const needsGroups = ({ groups, answers, prediction }: Needs): boolean =>
  !!(groups ?? answers ?? prediction);

/** What each column is. Those that have a role are loaded. */
export interface Roles {
  columns: Column[];
  questions: Question[];
  label?: Column;
  prediction?: Column;
  /** Whether no model gave the prediction, which is the table's outcome. */
  isRecord?: boolean;
  score?: Column;
  amount?: Column;
  /** Whether the amount is what the user asks about: there are no decisions, or they were only guessed at. */
  isAmountFirst?: boolean;
  /** What an amount should have been. */
  trueAmount?: Column;
  against?: Column;
  by?: Column;
  controls?: Column[];
  possibleControls?: Column[];
  count?: Column;
  /** Rows with one value in it are one person. */
  person?: Column;
  weight?: Column;
  /** The first is the one that was named or guessed. */
  groupings: GroupRole[];
  /** Until the user names a group: one for each other column of few values, any of which may be protected. */
  unaudited: GroupRole[];
  /** In place of a group column. */
  shares?: SharesRole;
  /** Whether or not they are audited. */
  protected: Column[];
  features: Column[];
  /** Where the table holds the sums that a query made. */
  sums?: SumColumns;
  conditions: Restriction[];
  /** Where a library's model decides. */
  modelClasses?: ModelClasses;
  /** The outcome that people want, as it was typed. */
  favourable?: Value;
  /** Of values in the settings that the table lacks, and of how a library's model is read. */
  unmatched: Notice[];
  /** The choices that these were resolved from. */
  settings: Settings;
  /** The column that the user means by a name, which `option` gave. */
  find(name: string, option: string): Column;
}

/** The settings that give one grouping as a column for each group. */
export const SPREAD_SETTINGS = ['groupBits', 'groupProbabilities'] as const;

export type SpreadSetting = (typeof SPREAD_SETTINGS)[number];

/** One way of grouping people: the intersections of these columns, of the bits and of the probabilities. */
export interface GroupRole extends GroupChoices {
  columns: Column[];
  bits: Column[];
  probabilities: Column[];
  /** With probabilities: the column that holds the true group of some rows. */
  trueGroup?: Column;
  basis: Basis;
  notices: Notice[];
}

/** As the user typed them. */
export type GroupChoices = Pick<Facts, 'compare' | 'reference'>;

export type SharesRole = GroupChoices & Pick<Settings, 'shares' | 'positiveShares' | 'negativeShares'>;

export const namesGroup = ({ group, protected: each, groupProbabilities, groupBits }: Settings): boolean =>
  group !== undefined || each !== undefined || !!groupProbabilities?.length || !!groupBits?.length;

/** What a model file says of the table that it is applied to. */
export interface ModelRoles {
  /** The columns that it reads. */
  inputs: string[];
  label: { column: string; positive: string };
  groups: Pick<Settings, 'group' | SpreadSetting>;
  /** Of the group columns that were numbers. */
  bins: (readonly [column: string, bins: Bins])[];
  reading: {
    missing: string[];
    caseSensitive: boolean;
    recode?: Record<string, Recode>;
    units?: Record<string, string>;
  };
  /** What the user said of the label and the decisions in training. */
  question: Pick<Facts, 'favourable' | 'blank' | 'trainedFor'>;
  /** What was said of single columns in training. */
  facts: (readonly [column: string, facts: Facts])[];
  /** By role, the column without a value in which it cannot decide. */
  required: Record<string, string>;
}

export interface ModelClasses {
  /** Whether its scores are chances, and no amounts. */
  areChances: boolean;
  /** What its decisions stand for: 0 and 1 of its cut-off, or each of its classes. */
  decisions: string[];
  /** What its classes stand for, in its own order. */
  names: string[];
  /** Whether those are an outcome's own values, and not the model's numbers or the sides of its cut-off. */
  areNamed: boolean;
}

/** A value or a range for each column; as typed, a list of COLUMN=VALUE. */
export type Where = Record<string, Value> | string[];

export interface Restriction {
  column: Column;
  value: string;
}

export interface SumColumns {
  columns: Column[];
  productOf(...factors: Column[]): Column;
}

export type OutcomeRoles = Pick<
  Roles,
  | 'label'
  | 'prediction'
  | 'by'
  | 'controls'
  | 'possibleControls'
  | 'isAmountFirst'
  | 'trueAmount'
  | 'isRecord'
  | 'questions'
  | AuditView
>;

export interface GroupRoles extends Pick<Roles, 'groupings' | 'shares' | 'protected'> {
  /** The columns that can have no other role. */
  taken: Column[];
}
