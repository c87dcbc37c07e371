import type { Place, Problem, Question } from '../common/errors';
import type { Message } from '../common/message';
import type { Notice } from '../common/notice';
import type { Monitor } from '../common/progress';
import type { SettingsChange } from '../options/changes';
import type { Basis, Column, TableInput } from '../roles/column';
import type { Favourable } from '../roles/favourable';
import type { Needs, Roles } from '../roles/roles';
import type { Sides } from '../roles/sides';
import type { Channel } from '../stats/channels/channel';
import type { Feature } from './features/bins';
import type { Classes, Features, ManyNumbers } from './features/features';
import type { GivenModel } from './given-model';
import type { Groups } from './groups/groups';
import type { KnownShares } from './groups/shares';
import type { ModelColumns, ModelReading } from './model-reading';
import type { Step } from './people/funnel';
import type { People } from './people/people';
import type { Strata } from './people/strata';
import type { Weighted } from './people/weights';
import type { WholeTable } from './whole-table';

/** What became of people, or what was decided about them. */
export type Outcome = Classes | Label | Decisions | Score | Amount;

/** A label with one class against the rest. */
export interface Label extends Sides {
  kind: 'sides';
  /** For each person: 0, 1 or UNLABELLED. */
  bits: Uint8Array;
  /** Where it is privatized: how the true 0 and 1 became these. */
  channel?: Channel;
  /** It is open where it is only the last column of two values, which may as well be a trait or a place. */
  basis: Basis;
}

/** What a model decided for each person. */
export interface Decisions {
  kind: 'decisions';
  name: string;
  /** What 0 and 1 stand for, in the user's words. */
  names: [string, string];
  /** Of a 1. They are fractions only for a randomized model. */
  chances: Uint8Array | Float64Array;
  /** Where they are privatized: how the true 0 and 1 became these. */
  channel?: Channel;
  /** Where they were read from a column's values, and where from a score. */
  values?: Sides;
  cutOff?: CutOff;
  /** Of a model that was given: the outcomes that 0 and 1 predict, where that is known. */
  forecasts?: string[];
  /** With a cut-off: the score in each row of the table. */
  scores?: Float64Array;
  /** For a two-step model: the chance of a final 1 by base prediction, which `chances` then holds, and report. */
  postProcessing?: number[][];
  /** For cut-offs that read a privatized report: everyone's chance of a 1, were they truly in each group. */
  chancesByGroup?: Float64Array[];
  /** Those two hold only for the grouping that the model reads. This gives the decisions for an audit by any. */
  seenBy?(groups: Groups): Decisions;
  notices: Notice[];
}

/** A decision of several classes, which is audited one class at a time. */
export interface SeveralClasses {
  names: string[];
  /** The one that people want, if that is known. */
  wanted?: string;
  /** One class against the rest. */
  of(name: string): ClassOutcomes;
  /** Whether each decision is right, as the decision itself. It needs true labels and true decisions. */
  correctness?: () => ClassOutcomes;
}

export interface ClassOutcomes extends Favourable {
  label?: Label;
  decisions: [Decisions];
}

export interface CutOff {
  threshold: number;
  below: boolean;
  /** Where it selects those above the median, as Local Law 144 has it. */
  median?: number;
}

export interface Score extends Partial<CutOff> {
  kind: 'score';
  name: string;
  values: Float64Array;
  /** One object for all the cohorts of a table that differ only in the cut-off, for a cache to keep their results by. */
  identity: object;
  /** The same as categories, for a learner to read. */
  asFeature(): Feature;
}

export interface Amount {
  kind: 'amount';
  name: string;
  values: Float64Array;
  /** What each should have been. It is NaN where that is not known. */
  truth?: Amount;
  /** Whether it leads an audit. */
  isFirst?: boolean;
  /** Whether its name says that it is pay, and whether it is only the likeliest outcome. */
  isPay?: boolean;
  isOpen?: boolean;
}

/** The only input of an analysis: who is counted, their outcomes, their groups and their features. Arrays are parallel to `rows`. */
export interface Cohort<Truth extends Outcome = Label> extends People, Weighted {
  label?: Truth;
  decisions: Decisions[];
  score?: Score;
  amount?: Amount;
  /** The decision that people want, which selection rates count, and whether anything says so. */
  favourable: 0 | 1;
  isFavourableKnown: boolean;
  /** Where the decisions have several classes. `label` and `decisions` are then of the wanted one, or the first. */
  classes?: SeveralClasses;
  /** The first is the one that was named or guessed. With none named, every other protected column follows. */
  groupings: Groups[];
  /** Those that were only guessed, and could not be read. */
  unread: { column: string; problem: Problem }[];
  /** Until the user names a group: one for each other column of few values, read when it is asked for. */
  unaudited: { column: string; groups(): Groups | undefined }[];
  /** Asks which of those are protected. */
  askAbout?(columns: string[], text: Message): Question;
  /** The same table under one answer to a question. */
  under(change: SettingsChange): Promise<Cohort>;
  /** In place of any grouping. */
  shares?: KnownShares;
  strata?: Strata;
  /** The columns in which people must be alike, for `adjust` to read. */
  controls?: Column[];
  /** Where there are none: the columns that might be offered. */
  possibleControls?: Column[];
  /** Where only a subgroup counts: the sentence that says who. */
  subgroup?: Message;
  /** Where a filing is of one stage: the conditions that its people meet. */
  stage?: Message;
  /** The steps that lead up to the decision, over the whole table. None, where it holds no funnel. */
  funnel?(): Step[];
  /** Where anyone is left out for an empty decision. */
  withUndecided?: () => WithUndecided;
  /** Whether each row holds the sums of its people's weights or probabilities. */
  isSummed: boolean;
  questions: Question[];
  /** Those who have the score, the amount, or the second model's decision. Where they are the same people, all else is shared. */
  having: { score?: Cohort & { score: Score }; amount?: Cohort & { amount: Amount }; against?: Cohort };
  /** The same cohort with its features, worked out when they are first asked for. */
  withFeatures<Self extends { notices: Notice[] }>(this: Self, numbers?: ManyNumbers): Self & Features;
  /** Each protected column as it is written, with many numbers in bins. */
  protectedAttributes(): Feature[];
  /** Every column and every row of the table, whether or not the job reads them. */
  wholeTable(monitor: Monitor): Promise<WholeTable>;
  /** Where the job was given a model. */
  givenModel?(): Promise<GivenModel>;
  /** Likewise: the same people, with its decisions for their label and its inputs for their features. */
  decidedByModel?(monitor: Monitor): Promise<Labelled<Classes>>;
  /** Where it has groups: what the file of a model of these columns keeps of the table. */
  modelReading?(columns: ModelColumns): ModelReading;
  /** The table's separator, which a file of results keeps. */
  delimiter?: string;
  placeOf(at: number): Place;
}

/** Everyone, those whose decision is empty too. */
export interface WithUndecided {
  /** 1 for each person with no decision. */
  isUndecided: Uint8Array;
  /** The cohort, had all of those got this decision. */
  given(side: 0 | 1): Cohort;
}

/** A cohort in which everyone has a label. */
export type Labelled<Truth extends Outcome = Label> = Cohort<Truth> & { label: Truth };

/** A labelled cohort with its features: what the trade-off searches, and the policies learn from. */
export type Examples = Labelled<Classes> & Features;

export type CohortFor<Needed extends Needs> = Needed extends { label: 'classes' }
  ? Labelled<Classes>
  : Needed extends { label: 'sides' }
    ? Labelled
    : Cohort;

export interface CohortNeeds extends Needs {
  /** How `model` decides about these people, given the groupings that are audited. */
  decide?(roles: Roles, people: People, groupings: Groups[], monitor: Monitor): Decisions;
  /** The table to read, where a library's model adds its output to it. */
  withOutput?(): TableInput['frame'];
  givenModel?(roles: Roles, people: People): GivenModel;
}
