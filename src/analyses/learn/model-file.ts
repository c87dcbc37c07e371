import { type Part, peopleIn } from '../../cohort/people/parts';
import type { Base, Model } from '../../models/files/model';
import type { TrainingSet } from '../../models/training-set';
import { bareName } from '../../table/names';
import type { Files } from '../analysis';
import { smallGroupNames } from '../rare';

export async function modelHeader(
  { label, groupings: [groups], reading: { reading, question } }: TrainingSet,
  training: Part,
  files: Files,
): Promise<Pick<Model, 'training' | 'label' | 'reading' | 'question' | 'groupColumns' | 'groups'>> {
  return {
    training: { sha256: await files.sha256(), rows: peopleIn(training) },
    label: { column: label.column.name, negative: label.names[0], positive: label.names[1] },
    reading,
    ...(Object.keys(question).length > 0 && { question }),
    groupColumns: groups.columns.map(({ name, epsilon, values, bins, setting, ...mechanism }) => ({
      column: name,
      epsilon: Number.isFinite(epsilon) ? epsilon : null,
      categories: values,
      bins,
      matrix: 'matrix' in mechanism && !setting ? mechanism.matrix : undefined,
      setting,
    })),
    groups: groups.names,
  };
}

/** Only post-processing reads the groups, so no other model needs the names of the small ones. */
export function crowdedGroups(
  { groupColumns }: Pick<Model, 'groupColumns'>,
  { groupings: [all], counts, persons }: TrainingSet,
): Pick<Model, 'groupColumns' | 'groups'> {
  const small = smallGroupNames(all, { counts, persons });
  const groups = all.names.filter((name) => !small.includes(name));
  const isNamed = (value: string): boolean => groups.some((name) => name.includes(value));
  return {
    groups,
    groupColumns: groupColumns.map((column) => ({
      ...column,
      categories: column.categories.filter(isNamed),
    })),
  };
}

/** How values were read, with the recoding of those columns alone that the model names. */
export function readingFor(
  base: Base,
  {
    reading: { recode = {}, ...reading },
    label,
    groupColumns,
  }: Pick<Model, 'reading' | 'label' | 'groupColumns'>,
): Model['reading'] {
  const named = [...('encoding' in base ? base.encoding : [base]), label, ...groupColumns];
  const own = Object.entries(recode).filter(([name]) =>
    named.some(({ column }) => column === name || column === bareName(name)),
  );
  return { ...reading, ...(own.length > 0 && { recode: Object.fromEntries(own) }) };
}
