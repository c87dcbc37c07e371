import { grouped } from '../../../common/words';
import { type LibraryOutput, scoresPerRow, UNDER_HALF } from '../library-model';
import type { Outlet } from './outputs';
import type { Refusals } from './refusals';

/** What single precision may lose in a sum over many trees. */
const TOLERANCE = 1e-3;

/** What the graph gives for some rows: `width` scores for each, and its class where that is asked for. */
export interface Answer {
  width: number;
  scores: Float64Array;
  labels: string[];
}

export const rowsOf = ({ width, scores }: Answer): Float64Array[] =>
  Array.from({ length: scores.length / width }, (_, row) => scores.subarray(row * width, (row + 1) * width));

export const differ = (a: number, b: number): boolean =>
  Math.abs(a - b) > TOLERANCE * Math.max(1, Math.abs(a));

const areChances = (row: Float64Array): boolean =>
  row.every((score) => score > -TOLERANCE && score < 1 + TOLERANCE) &&
  (row.length === 1 ||
    !differ(
      1,
      row.reduce((sum, score) => sum + score),
    ));

/** An output's name is no guide: skl2onnx calls margins "probabilities" too. */
export function outputOf(trial: Answer, outlet: Outlet, refusals: Refusals): LibraryOutput {
  const { width } = trial;
  const { names, rule, isSquashed, isClassifier } = outlet;
  const rows = rowsOf(trial).filter((row) => row.every(Number.isFinite));
  if (width === 1 ? isSquashed : rows.every(areChances)) {
    const classes = Math.max(2, width);
    if (names && (names.length !== classes || new Set(names).size !== classes))
      throw refusals.unsupported('does not give one chance for each of its classes');
    return { kind: 'chances', classes, names, ...rule };
  }
  const isMargin = width === 2 && isClassifier && rows.every(([first, second]) => !differ(-first, second));
  if (width === 1 || isMargin) return { kind: 'amount' };
  throw refusals.unsupported(
    `gives ${grouped(width)} scores for a row that are not the chances of its classes`,
    'Export it with probabilities, as a Softmax gives them, or with one score.',
  );
}

/** Of two scores the second is kept: its class's chance, or the margin in its favour. A row with no score has NaN. */
export function keptScores(
  answer: Answer,
  output: LibraryOutput,
  outlet: Outlet,
  refusals: Refusals,
): Float64Array {
  const kept = scoresPerRow(output);
  const scores = new Float64Array((answer.scores.length / answer.width) * kept).fill(NaN);
  rowsOf(answer).forEach((row, at) => {
    if (!row.every(Number.isFinite)) return;
    if (output.kind === 'chances') settle(row, answer.labels[at], outlet, refusals);
    else if (row.length === 2 && answer.labels[at] !== undefined)
      // The runtime gives a support vector machine's margins in the other order.
      row[1] = Math.abs(row[1]) * (classOf(answer.labels[at], outlet) === 1 ? 1 : -1);
    for (let each = 0; each < kept; each++) scores[at * kept + each] = row[row.length - kept + each];
  });
  return scores;
}

const classOf = (label: string, { names }: Outlet): number => names?.indexOf(label) ?? Number(label);

/** Holds a row's chances to what the trial showed, and to the class that the model gives it. */
function settle(row: Float64Array, label: string | undefined, outlet: Outlet, refusals: Refusals): void {
  if (!areChances(row))
    throw refusals.unsupported('gives some rows scores that are not the chances of its classes');
  for (let at = 0; at < row.length; at++) row[at] = Math.min(1, Math.max(0, row[at]));
  if (label === undefined) return;
  const picked = classOf(label, outlet);
  const chances = row.length === 1 ? [1 - row[0], row[0]] : row;
  if (!outlet.isInStep && !chances.every((chance) => chances[picked] > chance - TOLERANCE))
    throw refusals.unsupported('picks its class by another rule than the highest chance');
  // A forest's votes are often tied. The model then gives the first class, and a cut-off of 0.5 would give the second.
  if (chances.length === 2 && chances[1] === 0.5 && picked === 0) row[row.length - 1] = UNDER_HALF;
}
