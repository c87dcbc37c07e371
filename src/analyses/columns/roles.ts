import type { Cohort } from '../../cohort/cohort';
import { subjectsIn } from '../../cohort/fact-subjects';
import { canBeCut } from '../../cohort/outcomes/numbers';
import { readCohort, rolesOf } from '../../cohort/read';
import { unlessRefused } from '../../common/errors';
import { namesOf } from '../../common/words';
import { STARTS } from '../../models/training-set';
import { MODEL_FLAGS } from '../../options/flags';
import type { Column } from '../../roles/column';
import { holdsScores } from '../../roles/outcome-values';
import { likelyProbabilities } from '../../roles/probabilities';
import { type AuditView, namesGroup } from '../../roles/roles';
import { binaryLabel, type Sides } from '../../roles/sides';
import type { Value } from '../../table/reading';
import type { Categories } from '../../table/values/categories';
import { type Context, tableJob } from '../analysis';
import {
  type GroupFacts,
  groupFacts,
  groupNamesOf,
  type Histogram,
  histogramOf,
  offeredValues,
} from './values';

/** Looking for probabilities loads every column, which a large table that has a group is spared. */
const MOST_ROWS_SEARCHED = 200_000;

export interface OutcomeRole {
  name: string;
  values: string[];
  /** The values that count as 1, where the column can be read. */
  ones: string[];
}

/** Which of a column's two decisions people want. */
export interface Favour {
  /** Absent until that is known. */
  side?: 0 | 1;
  /** What each is called, and the `favourable` that says it of that column. */
  titles: string[];
  names: Value[];
}

/** The roles in force, guessed or chosen. It answers even where an audit would not, so that the cause can be mended. */
export interface AuditRolesResult {
  columns: string[];
  /** Those that are one column each. */
  groups: GroupFacts[];
  bits?: GroupFacts;
  /** Columns that sum to 1, and so might be used as the groups. */
  likelyProbabilities?: string[];
  /** With no group named: the other protected columns, which are audited too. */
  otherGroups: string[];
  /** Of the groups or their intersections. */
  groupNames: string[];
  prediction?: OutcomeRole & { isScore: boolean; scores?: Histogram };
  label?: OutcomeRole;
  /** Whether no model gave the prediction, which is the table's outcome. */
  isRecord?: boolean;
  /** The amount that the audit is about, where it is about no decisions. */
  amount?: string;
  /** Where each is audited against the rest. */
  classes?: string[];
  /** What the classes of a library's model stand for, in its order, where that is known. */
  modelClasses?: string[];
  favour?: Favour;
  /** The protected columns, until the user says which they are. */
  guessedGroups: string[];
  /** Whether any column is named like a score. */
  hasScores?: boolean;
  /** Where a score is to be mended: the columns that could be one. */
  scoreColumns?: string[];
  /** Whether any column is left to describe people by. */
  hasOthers?: boolean;
}

const OPTIONS = { model: MODEL_FLAGS.model };

export const auditRoles = tableJob(describeRoles, OPTIONS);

/** `group` stands in for the settings' own, where another protected column leads. */
async function describeRoles(
  table: Context<
    typeof OPTIONS,
    { isTraining?: boolean; isMending?: boolean; group?: string; views?: AuditView[] }
  >,
): Promise<AuditRolesResult> {
  const { options, files } = table;
  const { model } = options;
  const predictor = model === undefined ? undefined : await unlessRefused(() => files.model(model));
  const frame = predictor?.kind === 'imported' ? predictor.needs.withOutput!() : table.frame;
  const context = { ...table, frame };
  const needs = {
    prediction: 'decisions',
    groups: 'each',
    views: options.views ?? [],
    change: options.group === undefined ? undefined : { group: options.group },
  } as const;
  const roles = await unlessRefused(() => rolesOf(context, needs));
  if (!roles)
    return { columns: table.frame.names, groups: [], otherGroups: [], guessedGroups: [], groupNames: [] };
  const cohort = (await unlessRefused(() => readCohort(context, roles, { ...needs, groups: undefined }))) as
    Cohort | undefined;
  const { prediction } = roles;
  // Training always needs a label, and may take a column that the audit takes for the decision.
  const label = options.isTraining
    ? (await unlessRefused(() => rolesOf(table, STARTS.features)))?.label
    : roles.label;
  const [first, ...others] = roles.groupings;
  const decisions = cohort?.decisions.at(0);
  const classes = cohort?.classes?.names;
  const taken = [
    prediction,
    roles.label,
    roles.count,
    roles.person,
    roles.weight,
    ...(others.length === 0 && first ? [...first.columns, ...first.bits, ...first.probabilities] : []),
  ];
  if (options.isMending) await table.frame.load([...table.frame.names.keys()], table.monitor);
  return {
    columns: table.frame.names,
    scoreColumns: options.isMending
      ? table.frame.names.filter((_, field) => unlessRefused(() => canBeCut(roles.columns[field])))
      : undefined,
    groups: first?.columns.map((column) => groupFacts(column, column.values())) ?? [],
    bits: first?.bits[0] && {
      ...groupFacts(first.bits[0], first.bits[0].values()),
      bits: roles.settings.groupBits,
    },
    likelyProbabilities:
      !first || frame.rows <= MOST_ROWS_SEARCHED
        ? await unlessRefused(() => likelyProbabilities(table))
        : undefined,
    otherGroups: options.isTraining ? [] : others.flatMap(({ columns }) => namesOf(columns)),
    groupNames: groupNamesOf(roles, frame.rows),
    prediction:
      prediction && predictionRole(prediction, roles.label, classes ? undefined : decisions?.values),
    label:
      label &&
      outcomeRole(
        label.outcomes(),
        unlessRefused(() => binaryLabel(label.outcomes(), label.facts.positive)),
      ),
    isRecord: roles.isRecord,
    amount: roles.isAmountFirst ? roles.amount!.name : undefined,
    classes,
    modelClasses: roles.modelClasses?.areNamed ? roles.modelClasses.names : undefined,
    favour: decisions && !classes ? favourOf(cohort!) : undefined,
    guessedGroups: namesGroup(context.settings) ? [] : namesOf(roles.protected),
    hasScores: roles.columns.some(
      (column) => column.suggests('model-score') || column.suggests('bare-score'),
    ),
    hasOthers: roles.columns.some((column) => !taken.includes(column)),
  };
}

/** One of its values names a side, so that the fact outlasts a change in which values count. */
function favourOf({ decisions: [decisions], favourable, isFavourableKnown }: Cohort): Favour {
  const { names, values, forecasts } = decisions;
  const nameOf = (side: number): Value =>
    values ? (values.column.values[values.sides.indexOf(side)] ?? values.names[side]) : side;
  return {
    side: isFavourableKnown ? favourable : undefined,
    titles: forecasts ?? names,
    names: [0, 1].map(nameOf),
  };
}

/** For the editor to put the facts at the top of a settings file under their columns. */
export const factSubjects = tableJob((table: Context) => subjectsIn(table));

function outcomeRole(column: Categories, read?: Sides): OutcomeRole {
  const values = offeredValues(column);
  return {
    name: column.name,
    values,
    ones: values.filter((value) => read?.sides[column.values.indexOf(value)] === 1),
  };
}

function predictionRole(source: Column, label?: Column, read?: Sides): AuditRolesResult['prediction'] {
  const { threshold, predicted } = source.facts;
  if (threshold !== undefined) return { name: source.name, values: [], ones: [], isScore: true };
  const column = source.outcomes();
  const isScore = holdsScores(column, label?.outcomes()) && !predicted?.length;
  return { ...outcomeRole(column, read), isScore, scores: isScore ? histogramOf(column) : undefined };
}
