import type { Cohort } from '../../cohort/cohort';
import { readGroups } from '../../cohort/groups/groups';
import { refusalsIn } from '../../cohort/groups/reports';
import { wholePart } from '../../cohort/people/parts';
import { readCohort, rolesOf, subjectsIn } from '../../cohort/read';
import { sum } from '../../common/arithmetic';
import { unlessRefused } from '../../common/errors';
import { namesOf } from '../../common/words';
import { STARTS } from '../../models/training-set';
import type { Column } from '../../roles/column';
import { filled, holdsScores } from '../../roles/outcome-values';
import { type Privatization, privatizationOf } from '../../roles/privatization';
import { likelyProbabilities } from '../../roles/probabilities';
import { binaryLabel, type Sides } from '../../roles/sides';
import type { Value } from '../../table/reading';
import { type Categories, sorted } from '../../table/values/categories';
import { type Context, type NoOptions, tableJob } from '../analysis';

const VALUES_OFFERED = 100;
const MOST_BARS = 12;
/** Looking for probabilities loads every column, which a large table that has a group is spared. */
const MOST_ROWS_SEARCHED = 200_000;

export interface GroupFacts extends Privatization {
  name: string;
  values: string[];
  /** The values that are read as "did not say". */
  refusals: string[];
  looksPrivatized: boolean;
  /** Where it is the first of a column for each bit: all of them. */
  bits?: string[];
}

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
  /** The decision and the label, where each could have been privatized. */
  outcomes: GroupFacts[];
  /** Columns that sum to 1, and so might be used as the groups. */
  likelyProbabilities?: string[];
  /** With no group named: the other protected columns, which are audited too. */
  otherGroups: string[];
  /** Of the groups or their intersections. */
  groupNames: string[];
  prediction?: OutcomeRole & { isScore: boolean; scores?: Histogram };
  label?: OutcomeRole;
  /** Whether a decision of 1 is what people want, and the values of `favourable` that name 0 and 1. */
  favour?: { isWanted: boolean; names: Value[] };
}

export interface Histogram {
  least: number;
  most: number;
  bars: { from: number; share: number }[];
}

export const auditRoles = tableJob(describeRoles);

/** `group` stands in for the settings' own, where another protected column leads. */
async function describeRoles(
  context: Context<NoOptions, { isTraining?: boolean; group?: string[] }>,
): Promise<AuditRolesResult> {
  const { frame, options } = context;
  const needs = {
    prediction: 'decisions',
    groups: 'each',
    change: options.group && { group: options.group },
  } as const;
  const roles = await unlessRefused(() => rolesOf(context, needs));
  if (!roles) return { columns: frame.names, groups: [], outcomes: [], otherGroups: [], groupNames: [] };
  const cohort = (await unlessRefused(() => readCohort(context, roles, { ...needs, groups: undefined }))) as
    Cohort | undefined;
  const { prediction } = roles;
  // Training always needs a label, and may take a column that the audit takes for the decision.
  const label = options.isTraining
    ? (await unlessRefused(() => rolesOf(context, STARTS.features)))?.label
    : roles.label;
  const [first, ...others] = roles.groupings;
  const everyone = { ...wholePart(frame.rows), total: frame.rows, notices: [] };
  const isScore = prediction?.facts.threshold !== undefined && !prediction.isPrivatized;
  const outcomes = [options.isTraining || isScore ? [] : (prediction ?? []), label ?? []].flat();
  const decisions = cohort?.decisions[0];
  return {
    columns: frame.names,
    groups: first?.columns.map((column) => groupFacts(column, column.values())) ?? [],
    bits: first?.bits[0] && {
      ...groupFacts(first.bits[0], first.bits[0].values()),
      bits: roles.settings.groupBits,
    },
    outcomes: outcomes
      .filter(({ field }) => !first?.columns.some((column) => column.field === field))
      .map((column) => groupFacts(column, column.outcomes())),
    likelyProbabilities:
      !first || frame.rows <= MOST_ROWS_SEARCHED
        ? await unlessRefused(() => likelyProbabilities(context))
        : undefined,
    otherGroups: options.isTraining ? [] : others.flatMap(({ columns }) => namesOf(columns)),
    groupNames: (first && unlessRefused(() => readGroups(first, everyone, roles))?.names) ?? [],
    prediction: prediction && predictionRole(prediction, roles.label, decisions?.values),
    label:
      label &&
      outcomeRole(
        label.outcomes(),
        unlessRefused(() => binaryLabel(label.outcomes(), label.facts.positive)),
      ),
    favour: cohort && {
      isWanted: cohort.favourable === 1,
      names: (cohort.label ?? decisions!.values)?.names ?? [0, 1],
    },
  };
}

/** For the editor to put the facts at the top of a settings file under their columns. */
export const factSubjects = tableJob((table: Context) => subjectsIn(table));

const offered = (column: Categories): string[] => sorted(filled(column).slice(0, VALUES_OFFERED));

function groupFacts(column: Column, categories: Categories): GroupFacts {
  const privatization = unlessRefused(() => privatizationOf(column)) ?? {};
  const values = offered(categories);
  const refusals = refusalsIn(values, column, { privatization, didNotSay: column.facts.didNotSay });
  return {
    name: column.name,
    ...privatization,
    values,
    refusals,
    looksPrivatized: column.suggests('privatized'),
  };
}

function outcomeRole(column: Categories, read?: Sides): OutcomeRole {
  const values = offered(column);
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

/** A bar for each value where there are few, and otherwise for equal steps. */
function histogramOf(column: Categories): Histogram {
  const distinct = column.numbers!.filter(Number.isFinite).sort();
  const [least, most] = [distinct[0], distinct.at(-1)!];
  const steps = Array.from({ length: 10 }, (_, at) => least + (at * (most - least)) / 10);
  const starts = distinct.length <= MOST_BARS ? [...distinct] : steps;
  const rows = starts.map(() => 0);
  const barOf = Array.from(column.numbers!, (score) => starts.findLastIndex((start) => start <= score));
  for (const code of column.column.codes)
    if (barOf[column.categoryOf[code]] >= 0) rows[barOf[column.categoryOf[code]]]++;
  return { least, most, bars: starts.map((from, at) => ({ from, share: rows[at] / sum(rows) })) };
}
