import type { Cohort } from '../../cohort/cohort';
import { readCohort, rolesOf, subjectsIn } from '../../cohort/read';
import { unlessRefused } from '../../common/errors';
import { namesOf } from '../../common/words';
import { STARTS } from '../../models/training-set';
import type { Column } from '../../roles/column';
import { holdsScores } from '../../roles/outcome-values';
import { likelyProbabilities } from '../../roles/probabilities';
import type { AuditView } from '../../roles/roles';
import { binaryLabel, type Sides } from '../../roles/sides';
import type { Value } from '../../table/reading';
import type { Categories } from '../../table/values/categories';
import { type Context, type NoOptions, tableJob } from '../analysis';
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
  /** That outcome, where it is an amount and so no decision. */
  amount?: string;
  /** Where each is audited against the rest. */
  classes?: string[];
  /** Whether a decision of 1 is what people want, if that is known, and the values of `favourable` that name 0 and 1. */
  favour?: { isWanted?: boolean; names: Value[] };
}

export const auditRoles = tableJob(describeRoles);

/** `group` stands in for the settings' own, where another protected column leads. */
async function describeRoles(
  context: Context<NoOptions, { isTraining?: boolean; group?: string }>,
): Promise<AuditRolesResult> {
  const { frame, options } = context;
  const needs = {
    prediction: 'decisions',
    groups: 'each',
    views: [] as AuditView[],
    change: options.group === undefined ? undefined : { group: options.group },
  } as const;
  const roles = await unlessRefused(() => rolesOf(context, needs));
  if (!roles) return { columns: frame.names, groups: [], otherGroups: [], groupNames: [] };
  const cohort = (await unlessRefused(() => readCohort(context, roles, { ...needs, groups: undefined }))) as
    Cohort | undefined;
  const { prediction } = roles;
  // Training always needs a label, and may take a column that the audit takes for the decision.
  const label = options.isTraining
    ? (await unlessRefused(() => rolesOf(context, STARTS.features)))?.label
    : roles.label;
  const [first, ...others] = roles.groupings;
  const decisions = cohort?.decisions.at(0);
  const classes = cohort?.classes?.names;
  return {
    columns: frame.names,
    groups: first?.columns.map((column) => groupFacts(column, column.values())) ?? [],
    bits: first?.bits[0] && {
      ...groupFacts(first.bits[0], first.bits[0].values()),
      bits: roles.settings.groupBits,
    },
    likelyProbabilities:
      !first || frame.rows <= MOST_ROWS_SEARCHED
        ? await unlessRefused(() => likelyProbabilities(context))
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
    amount: roles.amount?.name,
    classes,
    favour:
      decisions && !classes
        ? {
            isWanted: cohort!.isFavourableKnown ? cohort!.favourable === 1 : undefined,
            names: (cohort!.label ?? decisions.values)?.names ?? [0, 1],
          }
        : undefined,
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
