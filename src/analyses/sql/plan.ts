import type { Examples } from '../../cohort/cohort';
import { binned } from '../../cohort/features/bins';
import { roleIn } from '../../cohort/features/features';
import { selectPeople } from '../../cohort/people/people';
import { readStrata } from '../../cohort/people/strata';
import { cohortOf, rolesOf } from '../../cohort/read';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, quotedColumns, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { namesOf } from '../../common/words';
import type { Settings } from '../../options/settings';
import { needsRows } from '../../roles/check';
import { Column, type TableInput } from '../../roles/column';
import { describeColumns } from '../../roles/facts';
import { holdsScores } from '../../roles/outcome-values';
import { namesGroup, type Roles } from '../../roles/roles';
import type { Frame } from '../../table/frame';
import { lookUpField } from '../../table/names';
import { attributeOf, type Categories } from '../../table/values/categories';
import { isPlaceholder } from '../../table/values/numbers';
import type { Bins } from '../../table/values/ranges';
import { EXAMPLES } from '../examples';
import type { Summed } from './sums';

/** How much of a column's values a job needs. */
export type Treatment =
  | { kind: 'values' }
  | { kind: 'day' }
  | { kind: 'edges' | 'quantiles'; bins: Bins }
  | { kind: 'cut-off'; threshold: number };

export interface PlannedColumn {
  field: number;
  name: string;
  /** Absent for a column that no job reads: it is there, empty, because a setting names it. */
  read?: {
    sample: Categories;
    treatment: Treatment;
    /** Whether verify and audit need different things of it, so that it keeps all its values. */
    isDisputed: boolean;
    /** Whether it keeps all its values because bins and cut-offs are of the values that they become. */
    isRecoded: boolean;
    /** The values that count as empty in it. */
    missing: Settings['missing'];
  };
}

export interface Plan {
  /** In the table's order, on which the guess of the label depends. */
  columns: PlannedColumn[];
  count?: Categories;
  summed: Summed;
  /** What the trade-off would say of the sample, and the fields that are no features of it. */
  notices: Notice[];
  leftOut: number[];
  /** Where the table has decisions to audit. */
  prediction?: Column;
}

type Need = [field: number, treatment: Treatment];
const VALUES: Treatment = { kind: 'values' };
/** Its first ten characters are its day, which serves for any period. */
const ISO_TIME = /^\d{4}-\d\d-\d\d[T ]/;

/** Chooses the columns to group by, and how coarse each may be, from a sample of the table. */
export async function planQuery(table: TableInput): Promise<Plan> {
  const { frame, settings } = table;
  const roles = await rolesOf(table, {
    prediction: 'decisions',
    groups: 'each',
    strata: true,
    controls: true,
  });
  if (roles.sums) throw needsRows('A query');
  if (roles.person) throw losesPeople(roles.person);
  const { count, weight, label, by } = roles;
  const { probabilities = [], trueGroup } = roles.groupings.at(0) ?? {};
  rejectRecoded([count ?? [], weight ?? [], probabilities].flat());
  const prediction = hasDecisions(roles) ? roles.prediction : undefined;
  const examples = await examplesIfAny(table, prediction !== undefined);
  const features = examples && (await rolesOf(table, EXAMPLES)).columns;
  const people = selectPeople(frame, roles, { prediction });

  const inBins = (field: number, bins?: Bins): Need => [
    field,
    bins ? { kind: Array.isArray(roles.columns[field].facts.bins) ? 'edges' : 'quantiles', bins } : VALUES,
  ];
  const needs = (examples ? [examples.label, ...examples.features] : []).map(({ field, bins }) =>
    inBins(field, bins),
  );
  const isNamed = (settings.group ?? settings.groupBits) !== undefined;
  const groups = [
    ...roles.groupings.flatMap(({ columns, bits }) => [...columns, ...bits]),
    ...(trueGroup && isNamed && roles.protected.includes(trueGroup) ? [trueGroup] : []),
  ];
  if (prediction) {
    const { threshold } = prediction.facts;
    needs.push([prediction.field, threshold === undefined ? VALUES : { kind: 'cut-off', threshold }]);
    if (label) needs.push([label.field, VALUES]);
    for (const column of groups) {
      const request = column.isPrivatized ? undefined : column.facts.bins;
      const attribute = attributeOf(column.values(), people);
      needs.push(
        inBins(
          column.field,
          request === undefined ? undefined : binned(attribute, request, people.counts).bins,
        ),
      );
    }
  } else {
    for (const { field } of groups.filter((column) => namesGroup(settings) || column.isPrivatized))
      if (!needs.some(([other]) => other === field)) needs.push([field, VALUES]);
  }
  if (by) {
    const { field, bins, period } = readStrata(by, people);
    const hasTimes =
      period && by.values().values.every((value) => isPlaceholder(value) || ISO_TIME.test(value));
    needs.push(hasTimes ? [field, { kind: 'day' }] : inBins(field, bins));
  }
  // A control's spline is fitted to its own values, which bins would change.
  for (const { field } of roles.controls ?? []) needs.push([field, VALUES]);

  const named = namedFields(frame, settings);
  const sources = describeColumns(table);
  await Column.load(
    table,
    needs.map(([field]) => sources[field]),
  );
  const columns = roles.columns.flatMap((column): PlannedColumn[] => {
    const { field, name } = column;
    if (column === weight || probabilities.includes(column)) return [];
    const [first, ...others] = needs.filter(([other]) => other === field).map(([, treatment]) => treatment);
    if (!first) return named.includes(field) && column !== count ? [{ field, name }] : [];
    return [{ field, name, read: readingOf(sources[field], first, others, settings) }];
  });
  const leftOut =
    features?.filter((column) => ['excluded', 'identifier'].includes(roleIn(examples!, column))) ?? [];
  return {
    columns,
    count: count?.values(),
    summed: { weight: weight?.values(), probabilities: probabilities.map((column) => column.values()) },
    notices: examples?.notices ?? [],
    leftOut: leftOut.map(({ field }) => field),
    prediction,
  };
}

/** The result holds values as they are written, so that the same settings recode it once. */
function readingOf(
  column: Column,
  needed: Treatment,
  others: Treatment[],
  settings: Settings,
): PlannedColumn['read'] {
  const { '': emptied = [], ...renamings } = column.facts.recode ?? {};
  const isDisputed = others.some((other) => JSON.stringify(other) !== JSON.stringify(needed));
  const isRecoded = needed.kind !== 'values' && Object.keys(renamings).length > 0;
  const treatment = isDisputed || isRecoded ? VALUES : needed;
  if (treatment.kind === 'values')
    return { sample: column.written(), treatment, isDisputed, isRecoded, missing: settings.missing };
  return {
    sample: column.values(),
    treatment,
    isDisputed,
    isRecoded,
    missing: [...(settings.missing ?? []), ...emptied],
  };
}

const losesPeople = (person: Column): UserError =>
  new UserError(
    'sql-person',
    say`Rows with one ${quotedColumn(person.name)} are one person, and counts cannot say who is who, so their intervals would be too narrow.`,
    say`Audit the rows themselves, or take each row for a person${flagHint('person', '""')}.`,
  );

function rejectRecoded(summed: Column[]): void {
  const recoded = summed.filter(({ facts }) => facts.recode);
  if (recoded.length === 0) return;
  throw new UserError(
    'sql-recoded',
    say`A query adds up ${quotedColumns(namesOf(recoded))}, and cannot recode the values first.`,
    'Recode them in a view of the database, and use a sample of that view.',
  );
}

/** A column that is merely called "score", and has no cut-off, is not reason enough to keep every score. */
function hasDecisions({ prediction, label }: Roles): boolean {
  if (!prediction) return false;
  const isSure = prediction.basis === 'declared' || prediction.suggests('prediction');
  return (
    isSure ||
    prediction.facts.threshold !== undefined ||
    !holdsScores(prediction.outcomes(), label?.outcomes())
  );
}

/** A table of groups and decisions alone has nothing to verify, and can still be audited. */
async function examplesIfAny(table: TableInput, canAudit: boolean): Promise<Examples | undefined> {
  try {
    return (await cohortOf(table, EXAMPLES)).withFeatures();
  } catch (error) {
    if (canAudit && error instanceof UserError && ['no-features', 'no-label'].includes(error.code))
      return undefined;
    throw error;
  }
}

/** The same settings can be used on the result only if it has every column that they name. */
function namedFields(frame: Frame, settings: Settings): number[] {
  const { exclude = [], features = [], keep = [], columns = {} } = settings;
  return [...exclude, ...features, ...keep, ...Object.keys(columns)].map((name) => lookUpField(frame, name));
}
