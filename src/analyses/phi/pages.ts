import type { Examples, Labelled } from '../../cohort/cohort';
import type { Classes, ManyNumbers } from '../../cohort/features/features';
import { cached } from '../../common/cache';
import { type Cells, phiText, type Summary } from '../../tradeoff/exact/cells';
import { type CellKey, PhiTable } from '../../tradeoff/exact/phi-table';
import type { FractionText } from '../../tradeoff/exact/results';
import { analysis, type Host, type Written } from '../analysis';
import { EXAMPLES, featureNames, type RowPlace, rowPlace, valuesAt } from '../examples';

export interface SetSummary extends Summary {
  set: string[];
}

const TABLES_KEPT = 24;
const LABELS_SHOWN = 6;
export function phiTableOf(examples: Examples, set: number[]): PhiTable {
  return cached(examples, 'phi', set, () => new PhiTable(examples, set), TABLES_KEPT);
}

interface Page {
  offset: number;
  limit: number;
  manyNumbers?: ManyNumbers;
}

export interface PhiRowsParams extends Page {
  sets: string[][];
  /** By Φ under the set at this position, or by line. */
  sort: { set?: number; descending: boolean };
}

/** Cells whose Φ is the same to a point, with the share of people in them. */
export type PhiSpread = { phi: number; cells: number; share: number }[];

export interface PhiRows {
  sets: (SetSummary & { spread: PhiSpread })[];
  total: number;
  offset: number;
  rows: (RowPlace & { label: string; people: number; phi: FractionText[] })[];
}

function pageOfRows(cohort: Labelled<Classes>, { sets, sort, ...page }: PhiRowsParams): PhiRows {
  const examples = cohort.withFeatures(page.manyNumbers);
  const indices = sets.map((names) => examples.featureSet(names, 'set'));
  const tables = indices.map((set) => phiTableOf(examples, set));
  const total = examples.rows.length;
  const order = sort.set === undefined ? undefined : tables[sort.set].rowOrder(sort.descending);
  const { label, counts } = examples;
  return {
    sets: tables.map(({ summary, cells }, at) => ({
      set: featureNames(examples, indices[at]),
      ...summary,
      spread: spreadOf(cells, examples.total),
    })),
    total,
    offset: page.offset,
    rows: positions(page, total).map((position) => {
      const at = order ? order[position] : sort.descending ? total - 1 - position : position;
      return {
        ...rowPlace(examples, at),
        label: label.categories[label.codes[at]],
        people: counts?.[at] ?? 1,
        phi: tables.map(({ cells }) => phiText(cells, cells.cellOf[at])),
      };
    }),
  };
}

export interface PhiCellsParams extends Page {
  set: string[];
  sort: { key: CellKey; descending: boolean };
}

export interface PhiCells {
  summary: PhiRows['sets'][number];
  total: number;
  offset: number;
  rows: {
    /** Of the cell's first row. */
    line: number;
    values: string[];
    size: number;
    /** The commonest labels; the rest of `size` have others. */
    labels: { label: string; people: number }[];
    phi: FractionText;
  }[];
}

function pageOfCells(cohort: Labelled<Classes>, { set: names, sort, ...page }: PhiCellsParams): PhiCells {
  const examples = cohort.withFeatures(page.manyNumbers);
  const set = examples.featureSet(names, 'set');
  const table = phiTableOf(examples, set);
  const { cells } = table;
  const order = table.cellOrder(sort.key, sort.descending);
  const shown = positions(page, cells.count).map((position) => order[position]);
  return {
    summary: { set: featureNames(examples, set), ...table.summary, spread: spreadOf(cells, examples.total) },
    total: cells.count,
    offset: page.offset,
    rows: table.contents(shown).map(({ firstRow, byLabel }, at) => ({
      line: rowPlace(examples, firstRow).line,
      values: valuesAt(examples, set, firstRow),
      size: cells.size[shown[at]],
      labels: [...byLabel]
        .sort((a, b) => b[1] - a[1])
        .slice(0, LABELS_SHOWN)
        .map(([label, people]) => ({ label: examples.label.categories[label], people })),
      phi: phiText(cells, shown[at]),
    })),
  };
}

const spreadOf = (cells: Cells, people: number): PhiSpread =>
  cached(cells, 'spread', '', () => phiSpread(cells, people));

function phiSpread(cells: Cells, people: number): PhiSpread {
  const points = Array.from({ length: 101 }, () => ({ cells: 0, size: 0, top: 0 }));
  for (let cell = 0; cell < cells.count; cell++) {
    const point = points[Math.round((100 * cells.top[cell]) / cells.size[cell])];
    point.cells++;
    point.size += cells.size[cell];
    point.top += cells.top[cell];
  }
  return points
    .filter(({ size }) => size > 0)
    .map(({ top, size, ...point }) => ({ ...point, phi: top / size, share: size / people }));
}

function positions({ offset, limit }: Page, total: number): number[] {
  return Array.from({ length: Math.max(0, Math.min(limit, total - offset)) }, (_, at) => offset + at);
}

async function writeRows(
  cohort: Labelled<Classes>,
  params: { sets: string[][]; manyNumbers?: ManyNumbers; out: string },
  { files }: Host,
): Promise<Written> {
  const examples = cohort.withFeatures(params.manyNumbers);
  const tables = params.sets.map((names) => phiTableOf(examples, examples.featureSet(names, 'set')).cells);
  // A spreadsheet would read 2/3 as a date, so Φ is written as a decimal.
  function* records(): Generator<string[]> {
    yield ['line', ...params.sets.map((names) => `phi(${names.join(' + ')})`)];
    for (const at of examples.rows.keys()) {
      yield [
        rowPlace(examples, at).line,
        ...tables.map(({ top, size, cellOf }) => top[cellOf[at]] / size[cellOf[at]]),
      ].map(String);
    }
  }
  return { out: params.out, notices: await files.writeTable(params.out, records()) };
}

async function writeCells(
  cohort: Labelled<Classes>,
  { out, ...params }: Pick<PhiCellsParams, 'set' | 'sort' | 'manyNumbers'> & { out: string },
  { files }: Host,
): Promise<Written> {
  const { summary, rows } = pageOfCells(cohort, { ...params, offset: 0, limit: Infinity });
  const records = [
    [...summary.set, 'people', 'commonest label', 'people with it', 'phi', 'first line'],
    ...rows.map(({ values, size, labels: [{ label, people }], line }) =>
      [...values, size, label, people, people / size, line].map(String),
    ),
  ];
  return { out, notices: await files.writeTable(out, records) };
}

export const phiRows = analysis({ options: {}, needs: EXAMPLES, run: pageOfRows });
export const phiCells = analysis({ options: {}, needs: EXAMPLES, run: pageOfCells });
export const exportPhi = analysis({ options: {}, needs: EXAMPLES, run: writeRows });
export const exportCells = analysis({ options: {}, needs: EXAMPLES, run: writeCells });
