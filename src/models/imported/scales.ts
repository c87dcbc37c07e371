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

export interface Misfit {
  column: string;
  /** The model's lowest and highest threshold, and the side of them on which most of the column's values lie. */
  low: number;
  high: number;
  side: 'above' | 'below';
}

/**
 * On the scale of training, a column's values fall between the thresholds. On another, three quarters of its different
 * values lie past one end of them, and three quarters of the steps between them are empty.
 */
export function misfitOf(column: string, cuts: Iterable<number>, numbers: Float64Array): Misfit | undefined {
  const ascending = Float64Array.from(cuts).filter(isValue).sort();
  if (ascending.length < FEWEST_CUTS) return undefined;
  const values = new Set<number>();
  const stride = Math.ceil(numbers.length / MOST_ROWS);
  for (let row = 0; row < numbers.length; row += stride)
    if (Number.isFinite(numbers[row])) values.add(numbers[row]);
  const steps = new Float64Array(ascending.length + 1);
  for (const value of values) steps[countUpTo(ascending, value)]++;
  const [below, above, between] = [steps[0], steps.at(-1)!, steps.subarray(1, -1)];
  const isPast = values.size >= FEWEST_VALUES && 4 * Math.max(below, above) >= 3 * values.size;
  if (!isPast || 4 * between.filter(Boolean).length > between.length) return undefined;
  return { column, low: ascending[0], high: ascending.at(-1)!, side: above > below ? 'above' : 'below' };
}

/** Later dates, or people unlike those of training, look the same. Only the user knows. */
export function askAboutScales(misfits: Misfit[], { asTrained = [] }: Settings): void {
  const open = misfits.filter(({ column }) => !asTrained.includes(column));
  if (open.length === 0) return;
  const [{ column, low, high, side }, ...others] = open;
  const [from, to] = [low, high].map((cut) => Number(cut.toPrecision(3)));
  const columns = open.map((misfit) => misfit.column);
  const more = others.length > 0 ? say` It is so with ${quotedColumns(columns.slice(1), 3)} too.` : '';
  const it = others.length > 0 ? 'they are' : 'it is';
  throw new UserError(
    'other-scale',
    say`The model seems to have been trained on ${quotedColumn(column)} in another scale: it splits that between ${from} and ${to}, and most of the table’s values lie ${side}.${more} Its file holds no scaler or logarithm, so use a table that was saved after those, or export the whole pipeline.`,
    say`If ${it} in the scale of training after all, say so${flagHint('asTrained', columns.join())}.`,
    undefined,
    [{ title: `No, ${it} as in training`, settings: { asTrained: [...asTrained, ...columns] } }],
  );
}
