import { isSummaryLabel } from '../totals';
import { type Cell, isFilled } from './sheet-reader';

/** A person may leave this share of the usual cells empty. A subtotal leaves more. */
const MOST_EMPTY = 0.2;

/**
 * Of the rows in which a formula adds up its own column, those that are no people. A person's figure may be worked out
 * from others too, but their remaining cells are like anyone's.
 */
export function formulaTotals(
  rows: Cell[][],
  body: number[],
  sums: [column: number, lines: number[]][],
  left: number,
  width: number,
): number[] {
  const summing = new Set(sums.flatMap(([, lines]) => lines));
  if (summing.size === 0) return [];
  const people = body.filter((line) => !summing.has(line));
  const sumsIn = new Map(sums.map(([column, lines]) => [column, new Set(lines)]));
  const columns = Array.from({ length: width }, (_, field) => {
    const cells = people.map((line) => rows[line][left + field]).filter(isFilled);
    const values = new Set(cells);
    const takesNewText = 2 * values.size > cells.length && cells.some((cell) => typeof cell === 'string');
    return { at: left + field, values, takesNewText, isUsual: cells.length >= 0.9 * people.length };
  });
  return [...summing].filter((line) => {
    const row = rows[line] ?? [];
    const others = columns.filter(({ at, isUsual }) => isUsual && !sumsIn.get(at)?.has(line));
    const empty = others.filter(({ at }) => !isFilled(row[at]));
    const isStrange = others.some(({ at, values, takesNewText }) => {
      const cell = row[at];
      return typeof cell === 'string' && !values.has(cell) && (!takesNewText || isSummaryLabel(cell));
    });
    return (
      isStrange ||
      empty.length > MOST_EMPTY * others.length ||
      !others.some(({ at, values }) => values.has(row[at]))
    );
  });
}
