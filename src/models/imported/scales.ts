// A model's file does not hold the scaler or the logarithm that its inputs went through. Its thresholds show them.
import { countUpTo } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, quotedColumns, say } from '../../common/message';
import type { Settings } from '../../options/settings';

/** Of an input's thresholds, no more are kept. */
export const MOST_CUTS = 256;
const FEWEST_CUTS = 8;
const FEWEST_VALUES = 10;
const MOST_ROWS = 10_000;
/** The libraries set zero, and the missing, apart by thresholds that are no values. */
const isValue = (cut: number): boolean => Math.abs(cut) > 1e-30 && Math.abs(cut) < 1e30;

/** Trees that learnt from whole numbers split at those, or halfway between two. */
const isFraction = (cut: number): boolean => Math.abs(2 * cut - Math.round(2 * cut)) > 1e-4;
/** A mean that filled the blanks accounts for two such thresholds. */
const FEWEST_FRACTIONS = 3;

export interface Misfit {
  column: string;
  /** The ends of the model's thresholds. */
  low: number;
  high: number;
}

/** On the scale of training, a column's values fall between the thresholds, and whole numbers need no finer ones. */
export function misfitOf(column: string, cuts: Iterable<number>, numbers: Float64Array): Misfit | undefined {
  const ascending = Float64Array.from(cuts).filter(isValue).sort();
  const values = differentAmong(numbers);
  const steps = new Float64Array(ascending.length + 1);
  for (const value of values) steps[countUpTo(ascending, value)]++;
  const [isMostlyBelow, isMostlyAbove] = [steps[0], steps.at(-1)!].map(
    (some) => 4 * some >= 3 * values.length,
  );
  const between = steps.subarray(1, -1);
  const missesThem =
    ascending.length >= FEWEST_CUTS &&
    values.length >= FEWEST_VALUES &&
    (isMostlyBelow || isMostlyAbove) &&
    4 * between.filter(Boolean).length <= between.length;
  const fractions = ascending.filter(isFraction);
  const isTooCoarse =
    values.length > 1 &&
    values.every((value) => Number.isInteger(value) && value >= 0) &&
    (fractions[0] < 0 || (isMostlyAbove && fractions.length >= FEWEST_FRACTIONS));
  return missesThem || isTooCoarse ? { column, low: ascending[0], high: ascending.at(-1)! } : undefined;
}

function differentAmong(numbers: Float64Array): number[] {
  const stride = Math.ceil(numbers.length / MOST_ROWS);
  const values = new Set<number>();
  for (let row = 0; row < numbers.length; row += stride) values.add(numbers[row]);
  return [...values].filter(Number.isFinite);
}

/** Later dates, or people unlike those of training, look the same. Only the user knows. */
export function askAboutScales(misfits: Misfit[], { asTrained = [] }: Settings): void {
  const open = misfits.filter(({ column }) => !asTrained.includes(column));
  if (open.length === 0) return;
  const [{ column, low, high }, ...others] = open;
  const [from, to] = [low, high].map((cut) => Number(cut.toPrecision(3)));
  const columns = open.map((misfit) => misfit.column);
  const more = others.length > 0 ? say` It is so with ${quotedColumns(columns.slice(1), 3)} too.` : '';
  const it = others.length > 0 ? 'they are' : 'it is';
  throw new UserError(
    'other-scale',
    say`The model seems to have been trained on ${quotedColumn(column)} in another scale: its thresholds, ${from === to ? `at ${from}` : `from ${from} to ${to}`}, do not fit the table’s values.${more} Its file holds no scaler or logarithm, so use a table that was saved after those, or export the whole pipeline. Later dates, or unusual people, can look the same.`,
    say`If ${it} in the scale of training after all, say so${flagHint('asTrained', columns.join())}.`,
    undefined,
    [{ title: `No, ${it} as in training`, settings: { asTrained: [...asTrained, ...columns] } }],
  );
}
