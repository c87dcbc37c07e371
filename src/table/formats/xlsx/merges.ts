import { LIMITS } from '../../limits';
import { countTitles, type Line, standsOut } from '../header-lines';
import type { Range } from './addresses';
import { isFilled, type Sheet } from './sheet-reader';

/** A taller cell beside the header is a label for the whole table. */
const MOST_TIERS = 4;

/** Gives a merged cell's value to the rows under its first. A row with nothing of its own only makes another taller. */
export function fillDown({ rows, merges, lines }: Sheet): void {
  const [last, width] = [
    lines.at(-1) ?? 0,
    lines.reduce((most, line) => Math.max(most, rows[line].length), 0),
  ];
  let area = 0;
  for (const merge of merges) {
    merge.bottom = Math.min(merge.bottom, last);
    merge.right = Math.min(merge.right, width - 1);
    const { top, left, bottom, right } = merge;
    area += Math.max(0, bottom - top + 1) * Math.max(1, right - left + 1);
    if (area > 2 * LIMITS.workbookCells) throw new Error('its merged cells overlap');
    const value = rows[top]?.[left];
    if (value === undefined) continue;
    for (let line = top + 1; line <= bottom; line++) if (rows[line]) rows[line][left] = value;
  }
}

/**
 * Gives it to the columns right of its first, in these rows. A column with nothing of its own only makes another wider,
 * and a cell that is alone in its row is a heading or a footnote.
 */
export function fillAcross({ rows, merges }: Sheet, lines: number[]): void {
  const wide = merges.filter(({ left, right }) => right > left);
  if (wide.length === 0) return;
  const used = new Set<number>();
  for (const line of lines) rows[line].forEach((_, column) => used.add(column));
  const shared = new Set(lines.filter((line) => rows[line].filter(isFilled).length > 1));
  for (const { top, left, bottom, right } of wide)
    for (let line = top; line <= bottom; line++)
      for (let column = left + 1; column <= right && shared.has(line); column++)
        if (used.has(column)) rows[line][column] = rows[line][left];
}

/**
 * Makes one row of a header that has several, as where "Applicant" is merged over "sex" and "age". The lowest row gets the
 * names, and the numbers of the others are returned. `sample` is of the first rows, from the column `margin`.
 */
export function joinHeaderRows({ rows, merges }: Sheet, sample: Line[], margin: number): number[] {
  const mergesIn = ({ line }: Line): Range[] =>
    merges
      .filter(
        ({ top, bottom, left }) =>
          top <= line && line <= bottom && bottom - top < MOST_TIERS && left >= margin,
      )
      .map((merge) => ({ ...merge, left: merge.left - margin, right: merge.right - margin }));
  const isOverNames = (at: number): boolean => {
    const [upper, lower] = [sample[at], sample[at + 1]];
    if (!upper || lower?.line !== upper.line + 1) return false;
    const own = mergesIn(upper).filter(({ left }) => upper.fields[left]);
    if (own.some(({ bottom }) => bottom > upper.line)) return true;
    const isTitle = upper.fields.filter(Boolean).length === 1 && upper.fields[0] !== '';
    const isSplit = own.some(({ left, right }) => lower.fields.slice(left + 1, right + 1).some(Boolean));
    return !isTitle && isSplit && standsOut(lower, sample.slice(at + 2));
  };
  if (merges.length === 0 || sample.length === 0) return [];
  const titles = countTitles(sample);
  let [first, last] = [titles, titles];
  while (isOverNames(first - 1)) first--;
  while (isOverNames(last)) last++;
  if (first === last) return [];

  const tiers = sample.slice(first, last + 1).map((tier) => {
    const fields = [...tier.fields];
    for (const { left, right } of mergesIn(tier))
      for (let column = left + 1; column <= right; column++) fields[column] = fields[left];
    return fields;
  });
  const paths = sample[last].fields.map((_, column) =>
    sample.slice(first).some(({ fields }) => fields[column])
      ? [...new Set(tiers.map((fields) => fields[column]).filter(Boolean))]
      : [],
  );
  // The upper names are added only where they tell two columns apart.
  const names = paths.map((path) => path.at(-1));
  names.forEach((name, column) => {
    if (name)
      rows[sample[last].line][margin + column] =
        names.indexOf(name) === names.lastIndexOf(name) ? name : paths[column].join(' ');
  });
  return sample.slice(first, last).map(({ line }) => line);
}
