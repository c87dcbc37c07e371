import { type Notice, noticeIf } from '../../common/notice';
import { grouped, plural } from '../../common/words';
import { cellAt, type CodedColumn } from '../coded-table';
import { numberIn } from '../values/numbers';
import { TOTAL_WORDS, WHOLE_WORDS } from './total-words';

const LONGEST_LABEL = 100;
/** "Total", or with a group's name before or after it, as Excel's "Sales Total". */
const LABEL = new RegExp(`^all$|(^|[ (])(${TOTAL_WORDS})($|[ :)])`, 'i');
/** "Both sexes", or R's "(all)". */
const WHOLE_LABEL = new RegExp(`^[(]?(${WHOLE_WORDS})($|[ :)])`, 'i');
/** These count only at the foot of a table. */
const FOOT_LABEL = new RegExp(
  `^((grand )?(${TOTAL_WORDS})( g[eé]n[eé]ral)?|average|mean|median|count) ?:?$`,
  'i',
);
/** So many rows of totals and footnotes may end a table. */
const FOOT_ROWS = 8;
/** Each choice of columns to match rows by costs a pass over the table. */
const MOST_PASSES = 64;
/** The figures were added before they were rounded. */
const ROUNDING = 1e-3;
/** Published counts are each rounded by themselves, so their totals may miss by this share in all. */
const MOST_ROUNDED = 0.1;

export const isTotalLabel = (text: string): boolean => text.length <= LONGEST_LABEL && LABEL.test(text);
const isLabel = (text: string): boolean =>
  isTotalLabel(text) || (text.length <= LONGEST_LABEL && WHOLE_LABEL.test(text));

/** Whether a table with this cell is worth giving to `findTotals`. */
export const isSummaryLabel = (text: string): boolean => isLabel(text.trim()) || FOOT_LABEL.test(text.trim());

export function totalsNotices(lines: number[], unit: 'line' | 'row'): Notice[] {
  const where = `${lines.length > 1 ? 'the first ' : ''}on ${unit} ${grouped(lines[0] ?? 0)}`;
  const message = `Left out ${plural(lines.length, 'row')} of totals, ${where}: a total is no person.`;
  return noticeIf(lines.length > 0, 'total-rows-skipped', message);
}

interface Column extends CodedColumn {
  /** For each spelling. NaN where it is empty, and Infinity where it is text. */
  numbers: number[];
  isLabel: boolean[];
}

/** Of so many rows, in each column of figures. */
interface Sums {
  sums: number[];
  rows: number;
}

const numberAt = ({ numbers, codes }: Column, row: number): number => numbers[codes[row]];
const isLabelAt = (column: Column, row: number): boolean => column.isLabel[column.codes[row]];
const isTextAt = (column: Column, row: number): boolean => numberAt(column, row) === Infinity;
const isNear = (value: number, sum: number): boolean => Math.abs(value - sum) <= ROUNDING * Math.abs(sum);

/**
 * The rows that sum up others, in order. "Total" is also a surname and a kind of cover, so the word is never enough: the
 * row's figures or its shape must bear it out.
 */
export function findTotals(table: CodedColumn[]): number[] {
  const columns = table.map(({ spellings, codes }) => ({
    spellings,
    codes,
    numbers: spellings.map(numberIn),
    isLabel: spellings.map(isLabel),
  }));
  const all = [...table[0].codes.keys()];
  const foot = footTotals(columns, all);
  const rest = all.filter((row) => !foot.includes(row));
  // "Both" may be an answer that a "Total" includes.
  const narrow = columns.map((column) => ({ ...column, isLabel: column.spellings.map(isTotalLabel) }));
  const differs = columns.some(({ isLabel }, at) =>
    isLabel.some((is, code) => is !== narrow[at].isLabel[code]),
  );
  const margins = (differs ? [columns, narrow] : [columns]).flatMap((each) => marginTotals(each, rest));
  return [...new Set([...margins, ...foot])].sort((a, b) => a - b);
}

/** The last rows that have a word such as "Total", and no other text. */
function footTotals(columns: Column[], all: number[]): number[] {
  const isFootLabel = (column: Column, row: number): boolean => FOOT_LABEL.test(cellAt(column, row));
  const isFoot = (row: number): boolean =>
    columns.every((column) => !isTextAt(column, row) || isFootLabel(column, row))
      ? columns.some((column) => isFootLabel(column, row))
      : columns.length > 1 && columns.filter((column) => cellAt(column, row) !== '').length === 1;
  let end = all.length;
  while (end > Math.max(2, all.length - FOOT_ROWS) && isFoot(end - 1)) end--;
  const people = all.slice(0, end);
  return all.slice(end).filter((row) => {
    const labelled = columns.find((column) => isFootLabel(column, row));
    if (!labelled) return false;
    const isSum = (column: Column): boolean =>
      isNear(numberAt(column, row), sumOf(column, people)) && numberAt(column, row) > largest(column, people);
    if (columns.some(isSum)) return true;
    if (all.some((other) => other !== row && cellAt(labelled, other) === cellAt(labelled, row))) return false;
    const isAmongNumbers = !people.some((other) => isTextAt(labelled, other));
    const isStrange = (column: Column): boolean => {
      const values = new Set(people.map((other) => cellAt(column, other)));
      return 4 * values.size <= people.length && !values.has(cellAt(column, row));
    };
    const lacksText = (column: Column): boolean =>
      cellAt(column, row) === '' &&
      people.filter((other) => isTextAt(column, other)).length >= 0.9 * people.length;
    // A name stands among many other names, and a rare category beside the usual values.
    const isUnlikePerson =
      isStrange(labelled) && columns.some((column) => column !== labelled && isStrange(column));
    return isAmongNumbers || isUnlikePerson || columns.some(lacksText);
  });
}

/**
 * Subtotals, and the margins of a table of counts. The rows with one label in one column are totals if each is the sum of its
 * own rows in the same column of numbers, and one is larger than any of those.
 */
function marginTotals(columns: Column[], rows: number[]): number[] {
  const labelled = columns.filter((column) => column.isLabel.includes(true));
  const plain = rows.filter((row) => !labelled.some((column) => isLabelAt(column, row)));
  // A column that is mostly empty may belong to a small table of figures beside the people.
  const measures = columns.filter(
    (column) =>
      !plain.some((row) => isTextAt(column, row)) &&
      2 * plain.filter((row) => cellAt(column, row) !== '').length >= plain.length,
  );
  if (labelled.length === 0 || plain.length < 2 || measures.length === 0) return [];
  const sumsOf = (some: number[]): Sums => ({
    sums: measures.map((column) => sumOf(column, some)),
    rows: some.length,
  });
  const most = measures.map((column) => largest(column, plain));
  const matchingSums = matcher(columns, plain, sumsOf);
  const isPlain = new Set(plain);

  return labelled.flatMap((column) => {
    const kinds = new Map<string, { row: number; above: number[] }[]>();
    let above: number[] = [];
    for (const row of rows) {
      if (isPlain.has(row)) above.push(row);
      if (!isLabelAt(column, row)) continue;
      const kind = FOOT_LABEL.test(cellAt(column, row)) ? cellAt(column, row) : '';
      if (!kinds.has(kind)) kinds.set(kind, []);
      kinds.get(kind)!.push({ row, above });
      above = [];
    }
    return [...kinds.values()].flatMap((kind) => {
      // One row with a name in it may come near a sum by chance.
      const mayBeRounded =
        kind.length > 1 ||
        columns.every((other) => !isTextAt(other, kind[0].row) || isLabelAt(other, kind[0].row));
      function addsUp(measure: Column, at: number): boolean {
        if (!kind.some(({ row }) => numberAt(measure, row) > most[at])) return false;
        const step = mayBeRounded ? stepOf(measure) : 0;
        let [missed, whole, isOfSeveral] = [0, 0, false];
        for (const { row, above } of kind) {
          const value = numberAt(measure, row);
          const parts = [sumsOf(above), ...matchingSums(row, measure)];
          whole += value;
          const exact = parts.some((part) => isNear(value, part?.sums[at] ?? 0));
          const near = parts.find((part) => part && Math.abs(value - part.sums[at]) <= step * part.rows);
          isOfSeveral ||= !!near && near.sums[at] > most[at];
          if (exact) continue;
          if (!near) return false;
          missed += Math.abs(value - near.sums[at]);
        }
        return missed === 0 || (isOfSeveral && missed <= MOST_ROUNDED * whole);
      }
      return measures.some(addsUp) ? kind.map(({ row }) => row) : [];
    });
  });
}

/** What a column's figures may have been rounded to, such as 5: their greatest common divisor, if they are whole. */
function stepOf({ numbers }: Column): number {
  const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
  const figures = numbers.filter(Number.isFinite).map(Math.abs);
  return figures.every(Number.isInteger) ? figures.reduce(divisor, 0) : 0;
}

/** Gives the sums over the plain rows that agree with a row: in its text, and in its codes such as 0 and 1 too. */
function matcher(
  columns: Column[],
  plain: number[],
  sumsOf: (rows: number[]) => Sums,
): (row: number, measure: Column) => (Sums | undefined)[] {
  const passes = new Map<string, Map<string, Sums>>();
  const sumsBy = (keys: Column[], row: number): Sums | undefined => {
    const keyOf = (each: number): string => keys.map((column) => cellAt(column, each)).join('\0');
    const name = keys.map((column) => columns.indexOf(column)).join();
    if (!passes.has(name) && passes.size < MOST_PASSES) {
      const groups = new Map<string, number[]>();
      for (const each of plain) {
        const key = keyOf(each);
        if (!groups.get(key)?.push(each)) groups.set(key, [each]);
      }
      passes.set(name, new Map([...groups].map(([key, rows]) => [key, sumsOf(rows)])));
    }
    return passes.get(name)?.get(keyOf(row));
  };
  const coded = columns.filter(
    (column) => 2 * new Set(plain.map((row) => column.codes[row])).size <= plain.length,
  );
  return (row, measure) => {
    const own = columns.filter(
      (column) => column !== measure && cellAt(column, row) !== '' && !isLabelAt(column, row),
    );
    return [
      own.filter((column) => isTextAt(column, row)),
      own.filter((column) => isTextAt(column, row) || coded.includes(column)),
    ].map((keys) => sumsBy(keys, row));
  };
}

const figureAt = (column: Column, row: number): number =>
  Number.isFinite(numberAt(column, row)) ? numberAt(column, row) : 0;

const sumOf = (column: Column, rows: number[]): number =>
  rows.reduce((sum, row) => sum + figureAt(column, row), 0);

const largest = (column: Column, rows: number[]): number =>
  rows.reduce((most, row) => Math.max(most, figureAt(column, row)), 0);
