import { UserError } from '../common/errors';
import {
  flagHint,
  joined,
  type Message,
  quotedColumn,
  quotedColumns,
  quotedValue,
  say,
} from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import type { Categories } from '../data/categories';
import { type Columns, loadColumns, readingNotices } from '../data/columns';
import { type Frame, HEADER } from '../data/frame';
import { byField } from '../data/names';
import type { Sample } from '../data/variable';
import type { Settings } from '../settings/options';
import { binned, DEFAULT_BINS, type Feature, wantsBins } from './bins';
import { featureRoles, type Role } from './feature-roles';
import type { TableInput } from './input';
import { withOutcomes } from './outcome-column';
import { attributeOf, isIdentifier, type People, selectPeople } from './people';
import { privatizedFields } from './privatized';
import { ignoredWeightNotices } from './survey-weights';

/** A table as the settings shape it: a label, features, and the rows that take part. */
export interface Dataset extends Sample, People {
  label: Feature;
  features: Feature[];
  /** Of every field. */
  roles: Role[];
  columns: Columns;
}

/** What becomes of a number column with many values and no bins in the settings. */
export type ManyNumbers = 'categories' | 'bins' | 'numbers';

/** All the settings on which a dataset depends. */
export const DATASET_SETTINGS = [
  ...(['decimal', 'missing', 'caseSensitive', 'count', 'bins'] as const),
  ...(['label', 'features', 'exclude', 'group', 'privatized', 'prediction'] as const),
  ...(['positive', 'predicted', 'blank', 'weight', 'groupProbabilities', 'groupBits'] as const),
];

export async function readDataset(
  input: TableInput,
  manyNumbers: ManyNumbers = 'categories',
): Promise<Dataset> {
  const { frame, settings, monitor } = input;
  const roles = await featureRoles(input);
  const bins = byField(frame, settings.bins, 'bins');
  const fields = [...roles.keys()].filter((field) => ['label', 'feature', 'count'].includes(roles[field]));
  const columns = withOutcomes(await loadColumns(input, fields), [roles.indexOf('label')], settings);
  const used = fields.map((field, at) => {
    monitor({ stage: 'Sorting values into categories', fraction: at / fields.length });
    return columns.categories(field);
  });
  const having = (role: Role): Categories[] => used.filter(({ field }) => roles[field] === role);
  const people = selectPeople(frame, columns, having('count')[0]?.field, { label: roles.indexOf('label') });

  const [label, ...candidates] = [...having('label'), ...having('feature')].map((column): Feature => {
    const attribute = attributeOf(column, people);
    const byDefault = manyNumbers === 'bins' && roles[column.field] !== 'label' && wantsBins(attribute);
    const request = bins.get(column.field) ?? (byDefault ? DEFAULT_BINS : undefined);
    return request === undefined ? attribute : binned(attribute, request, people.counts);
  });
  for (const candidate of candidates) {
    const isKept = settings.features || (manyNumbers === 'numbers' && isAmount(candidate));
    if (!isKept && isIdentifier(candidate, people)) roles[candidate.field] = 'identifier';
  }
  const features = candidates.filter(({ field }) => roles[field] === 'feature');
  const leftOut = leftOutNotices(frame.names, roles);
  checkUsable(frame, label, features, leftOut);

  const notices = [
    ...readingNotices(frame, used),
    ...labelNotices(label, settings, people),
    ...noticeIf(
      privatizedFields(frame, settings).includes(label.field),
      'label-privatized',
      say`${quotedColumn(label.name)} is privatized, and this cannot correct for that: its figures describe the reports, not the true values.`,
    ),
    ...ignoredWeightNotices(settings),
    ...people.notices,
    ...leftOut,
    ...(manyNumbers === 'numbers' ? [] : binNotices(features, bins)),
  ];
  return { ...people, label, features, roles, columns, notices };
}

/** Numbers that measure something, as against those that are named as ids, run in order, or fill their range. */
function isAmount({ name, numbers }: Feature): boolean {
  const words = name.replace(/^[A-Z_ ]+$|(?<![a-z])[A-Z]+/g, (upper) => upper.toLowerCase());
  if (!numbers || /(^|[^a-z])(id|key|no|nr|num|number)$|[a-z]I[dD]$/.test(words)) return false;
  if (!numbers.every(Number.isInteger)) return true;
  const sorted = numbers.toSorted();
  return (
    sorted.at(-1)! - sorted[0] > 2 * numbers.length && !sorted.every((value, at) => value === numbers[at])
  );
}

function checkUsable(frame: Frame, label: Feature, features: Feature[], leftOut: Notice[]): void {
  if (label.categories.length < 2) {
    throw new UserError(
      'one-label',
      say`The label ${quotedColumn(label.name)} has only one value, ${quotedValue(label.categories[0])}, so there is nothing to predict.`,
      say`Choose another label${flagHint('label')}, or add rows with another outcome.`,
      frame.placeOf(HEADER, label.field),
    );
  }
  if (features.length === 0) {
    const remedy =
      joined(
        leftOut.map(({ message }) => message),
        ' ',
      ) || 'Choose at least one besides the label.';
    throw new UserError('no-features', 'No feature is left.', remedy);
  }
}

function labelNotices(label: Feature, settings: Settings, people: People): Notice[] {
  const name = quotedColumn(label.name);
  const unique = say`Nearly everyone has a label of their own in ${name}. Choose another label, or bin this one.`;
  return [
    ...noticeIf(settings.label === undefined, 'label-guessed', say`The label, ${name}, is a guess.`),
    ...noticeIf(isIdentifier(label, people), 'label-unique', unique),
  ];
}

const REASONS: Partial<Record<Role, string>> = {
  index: 'an unnamed first column numbers the rows',
  privatized: 'a privatized column is for the group audit',
  prediction: 'a model’s output is not one of its inputs',
  identifier: 'over 90% of people have a value of their own, which would single them out',
};

function leftOutNotices(names: string[], roles: Role[]): Notice[] {
  return Object.entries(REASONS).flatMap(([role, reason]) => {
    const left = names.filter((_, field) => roles[field] === role);
    const message = say`Left out ${quotedColumns(left)}: ${reason}. Name a column among the features to keep it.`;
    return noticeIf(left.length > 0, role, message);
  });
}

function binNotices(features: Feature[], requested: Map<number, unknown>): Notice[] {
  const namesOf = (test: (feature: Feature) => unknown): Message =>
    quotedColumns(features.filter(test).map(({ name }) => name));
  const [unbinned, automatic] = [
    namesOf(wantsBins),
    namesOf(({ bins, field }) => bins && !requested.has(field)),
  ];
  const asCategories = say`Every distinct number in ${unbinned} counts as a category. Bins would group close values.`;
  const inBins = say`The numbers in ${automatic} are grouped into up to ${DEFAULT_BINS} bins each.`;
  return [...noticeIf(unbinned, 'wants-bins', asCategories), ...noticeIf(automatic, 'binned', inBins)];
}
