import type { Feature } from '../cohort/bins';
import { type Cohort, type Label, labelOf, readGroupedCohort } from '../cohort/cohort';
import { readDataset } from '../cohort/dataset';
import { featureRoles } from '../cohort/feature-roles';
import { type Groups, readGroups } from '../cohort/groups';
import type { TableInput } from '../cohort/input';
import { withOutcomes } from '../cohort/outcome-column';
import { readOutcome } from '../cohort/outcomes';
import { groupFields, holdsTrueGroups, trueGroupFields } from '../cohort/roles';
import { weighingFields } from '../cohort/spread-fields';
import { refuseSums } from '../cohort/sums';
import { readWeights, weightNotices } from '../cohort/survey-weights';
import { UserError } from '../common/errors';
import { flagHint, quotedColumn, say } from '../common/message';
import type { Categories } from '../data/categories';
import { loadColumns } from '../data/columns';
import type { Base } from './model/model';

/** The linear programs are dense, with a constraint for each pair of groups. */
const MOST_GROUPS = 30;

/** What a dataset warns that it cannot honour, and training can. */
const HONOURED = ['weights-ignored', 'label-privatized'];

/** A cohort to learn from, in which everyone has a label. */
export interface TrainingSet extends Cohort<Groups> {
  label: Label;
  /** Features to train on, a score to mend, or the rule that reads the decisions which the table already has. */
  source: { kind: 'features'; features: Feature[] } | ScoreSource | Extract<Base, { column: string }>;
}

export interface ScoreSource {
  kind: 'scores';
  score: Feature;
  /** The same, row by row. */
  scores: Float64Array;
  /** Whether low scores predict 1. */
  below: boolean;
  /** The user's own cut-off. */
  threshold?: number;
  features: Feature[];
}

export async function readTrainingSet(input: TableInput): Promise<TrainingSet> {
  const fields = trainingGroups(input);
  const weighing = weighingFields(input.frame, input.settings);
  const dataset = await readDataset(await withoutGroups(input), 'numbers');
  const { rows, counts, total, features, label: column } = dataset;
  if (fields.includes(column.field) || column.bins) {
    throw new UserError(
      'bad-label',
      say`${quotedColumn(column.name)} is the group, or is binned, so it cannot be the label.`,
      'Choose another label.',
    );
  }
  const label = labelOf(
    input,
    readOutcome(input, dataset.columns.categories(column.field), dataset),
    dataset,
  );
  const columns = await loadColumns(input, [...fields, ...weighing]);
  const weights = readWeights(input, columns, dataset);
  const groupings = [readGroups(input, columns, fields, { ...dataset, ...weights })];
  const notices = [
    ...dataset.notices.filter(({ code }) => !HONOURED.includes(code)),
    ...label.notices,
    ...weightNotices({ ...weights, total }),
  ];
  const cohort = {
    rows,
    counts,
    total,
    ...weights,
    label,
    models: [],
    favourable: 1 as const,
    groupings,
    notices,
  };
  return checked({ ...cohort, source: { kind: 'features', features } });
}

export async function readGivenPredictions(input: TableInput): Promise<TrainingSet> {
  trainingGroups(input);
  const { label, ...cohort } = await readGroupedCohort(
    { ...input, settings: { ...input.settings, predictionReadsGroup: false } },
    true,
  );
  if (!label)
    throw new UserError('no-label', 'Post-processing needs a label.', say`Choose one${flagHint('label')}.`);
  const [{ name: column, values, channel }] = cohort.models;
  if (channel) {
    const message = say`${quotedColumn(column)} is privatized, so a model that is built on it would decide by its noise.`;
    throw new UserError(
      'privatized-outcome',
      message,
      'Post-process the true decisions, or train on the features.',
    );
  }
  const having = (bit: number): string[] =>
    values!.column.values.filter((_, category) => values!.sides[category] === bit);
  const { threshold, below = false } = input.settings;
  const source: TrainingSet['source'] =
    threshold === undefined
      ? { kind: 'values', column, ones: having(1), zeros: having(0) }
      : { kind: 'score', column, threshold, below };
  return checked({ ...cohort, label, favourable: 1, source });
}

/** A group is never a feature, whatever the settings list. */
export async function withoutGroups(input: TableInput): Promise<TableInput> {
  const { frame, settings } = input;
  const candidates = trueGroupFields(frame, settings);
  const columns = await loadColumns(input, candidates);
  const trueGroups = candidates.filter((field) =>
    holdsTrueGroups(columns.categories(field), settings.groupProbabilities!, settings),
  );
  const exclude = [
    ...(settings.exclude ?? []),
    ...[...groupFields(frame, settings), ...trueGroups].map((field) => frame.names[field]),
  ];
  return { ...input, settings: { ...settings, exclude } };
}

export async function trainingLabel(input: TableInput): Promise<Categories> {
  const field = (await featureRoles(await withoutGroups(input))).indexOf('label');
  return withOutcomes(await loadColumns(input, [field]), [field], input.settings).categories(field);
}

function trainingGroups({ frame, settings }: TableInput): number[] {
  refuseSums(frame, settings, 'Training');
  const fields = groupFields(frame, settings);
  if (fields.length > 0) return fields;
  throw new UserError(
    'no-group',
    'No column is named like a protected group.',
    say`Choose the one to be fair to${flagHint('group')}.`,
  );
}

function checked(set: TrainingSet): TrainingSet {
  const [{ names, notices }] = set.groupings;
  if (names.length <= MOST_GROUPS) return { ...set, notices: [...set.notices, ...notices] };
  throw new UserError(
    'too-many-groups',
    `There are ${names.length} groups, and training takes at most ${MOST_GROUPS}.`,
    say`Merge some, or bin the column${flagHint('bins')}.`,
  );
}
