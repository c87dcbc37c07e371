import { wantsBins } from '../../cohort/features/bins';
import { readGroups } from '../../cohort/groups/groups';
import { refusalsIn } from '../../cohort/groups/reports';
import { wholePart } from '../../cohort/people/parts';
import { rolesOf } from '../../cohort/read';
import { sum } from '../../common/arithmetic';
import { unlessRefused } from '../../common/errors';
import { factsUnder } from '../../options/changes';
import { Column, type TableInput } from '../../roles/column';
import { filled } from '../../roles/outcome-values';
import { type Privatization, privatizationOf } from '../../roles/privatization';
import type { Roles } from '../../roles/roles';
import { findField } from '../../table/names';
import { type Categories, sorted } from '../../table/values/categories';
import { peopleByValue } from '../../table/values/value-counts';
import { type Context, type NoOptions, tableJob } from '../analysis';

const VALUES_OFFERED = 100;
const MOST_BARS = 12;

export interface GroupFacts extends Privatization {
  name: string;
  values: string[];
  /** The values that are read as "did not say". */
  refusals: string[];
  looksPrivatized: boolean;
  /** Where it is the first of a column for each bit: all of them. */
  bits?: string[];
}

export interface WrittenValue {
  value: string;
  rows: number;
  /** How the column's `recode` spells it. */
  listedAs: string[];
}

export interface ColumnValues {
  /** The commonest of those that were sought. */
  written: WrittenValue[];
  /** How many more there are. */
  unlisted: number;
  isNumeric: boolean;
  hasManyNumbers: boolean;
  group: GroupFacts;
  /** The groups that it gives, where they were asked for. */
  groupNames: string[];
}

export interface Histogram {
  least: number;
  most: number;
  bars: { from: number; share: number }[];
}

/** What an open row of the Columns view shows. It answers whatever the settings say, so that they can be mended. */
export const columnValues = tableJob(describeValues);

async function describeValues(
  context: Context<NoOptions, { column: string; sought?: string; isGroup?: boolean }>,
): Promise<ColumnValues> {
  const { column: name, sought = '', isGroup } = context.options;
  const [described] = await loadDespiteSettings(context, [name]);
  const column = unlessRefused(() => described.values())
    ? described
    : described.withFacts({ recode: undefined });
  const written = column.written();
  const rows = peopleByValue(written);
  const found = [...written.values.keys()].filter((at) =>
    written.values[at].toLowerCase().includes(sought.toLowerCase()),
  );
  const commonest = found.sort((a, b) => rows[b] - rows[a]).slice(0, VALUES_OFFERED);
  const rowsOf = new Map(commonest.map((at) => [written.values[at], rows[at]]));
  const listed = Object.values(described.facts.recode ?? {})
    .flat()
    .map((old) => ({ old: String(old), key: written.keyOf(String(old)) }));
  const roles =
    isGroup &&
    (await unlessRefused(() =>
      rolesOf(context, { prediction: 'decisions', groups: 'first', change: { group: [name] } }),
    ));
  return {
    written: sorted([...rowsOf.keys()]).map((value) => {
      const own = listed.filter(({ key }) => key === written.keyOf(value));
      return { value, rows: rowsOf.get(value)!, listedAs: own.map(({ old }) => old) };
    }),
    unlisted: found.length - commonest.length,
    isNumeric: !!column.values().numbers,
    hasManyNumbers: wantsBins(column.values()),
    group: groupFacts(column, isGroup ? column.values() : column.outcomes()),
    groupNames: roles ? groupNamesOf(roles, context.frame.rows) : [],
  };
}

/** Each with the facts that are kept under it. What is said of other columns is not read, and so not refused. */
export async function loadDespiteSettings(table: TableInput, wanted: string[]): Promise<Column[]> {
  const { frame, settings } = table;
  const columns = wanted.map((name) =>
    new Column(frame, findField(frame, name, 'column')).withFacts(factsUnder(settings, frame.names, name)),
  );
  await Column.load(table, columns);
  return columns;
}

/** Those of the first grouping, or none if it cannot be read. */
export function groupNamesOf(roles: Roles, rows: number): string[] {
  const [first] = roles.groupings;
  const everyone = { ...wholePart(rows), total: rows, notices: [] };
  return (first && unlessRefused(() => readGroups(first, everyone, roles))?.names) ?? [];
}

export const offeredValues = (column: Categories): string[] =>
  sorted(filled(column).slice(0, VALUES_OFFERED));

export function groupFacts(column: Column, categories: Categories): GroupFacts {
  const privatization = unlessRefused(() => privatizationOf(column)) ?? {};
  const values = offeredValues(categories);
  const refusals = refusalsIn(values, column, { privatization, didNotSay: column.facts.didNotSay });
  return {
    name: column.name,
    ...privatization,
    values,
    refusals,
    looksPrivatized: column.suggests('privatized'),
  };
}

/** A bar for each value where there are few, and otherwise for equal steps. */
export function histogramOf(column: Categories): Histogram {
  const distinct = column.numbers!.filter(Number.isFinite).sort();
  const [least, most] = [distinct[0], distinct.at(-1)!];
  const steps = Array.from({ length: 10 }, (_, at) => least + (at * (most - least)) / 10);
  const starts = distinct.length <= MOST_BARS ? [...distinct] : steps;
  const rows = starts.map(() => 0);
  peopleByValue(column).forEach((count, category) => {
    const bar = starts.findLastIndex((start) => start <= column.numbers![category]);
    if (bar >= 0) rows[bar] += count;
  });
  return { least, most, bars: starts.map((from, at) => ({ from, share: rows[at] / sum(rows) })) };
}
