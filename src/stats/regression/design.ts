// The inputs of a regression, column by column. A level takes no room in the rows that do not hold it.
import { choleskySolver, type Solve } from '../cholesky';

export interface Levels {
  codes: Uint16Array;
  levels: number;
}

/** A curve has four values in each row, side by side, so that a loop keeps four sums going at once. */
export const CURVE_WIDTH = 4;
export type Input = Levels | { values: Float64Array };

/** An input with the place of its first coefficient, and of its control among the controls. The intercept's is −1. */
export type Placed = Input & { first: number; control: number };

export interface Design {
  rows: number;
  inputs: Placed[];
  width: number;
}

/** The rows from the first up to the second. An array that goes with a block begins at its first row. */
export type Block = [from: number, to: number];

/** So many rows of every input stay in the processor's cache. */
export const BLOCK_ROWS = 2048;

export const widthOf = (input: Input): number => ('codes' in input ? input.levels : CURVE_WIDTH);

export function designOf(rows: number, controls: Input[][]): Design {
  const inputs: Placed[] = [{ codes: new Uint16Array(rows), levels: 1, first: 0, control: -1 }];
  let width = 1;
  controls.forEach((own, control) => {
    for (const input of own) {
      inputs.push({ ...input, first: width, control });
      width += widthOf(input);
    }
  });
  return { rows, inputs, width };
}

/** With only so many of its controls, each in the same place. */
export function firstControls({ rows, inputs }: Design, controls: number): Design {
  const kept = inputs.filter(({ control }) => control < controls);
  return { rows, inputs: kept, width: kept.at(-1)!.first + widthOf(kept.at(-1)!) };
}

export const inputAt = ({ inputs }: Design, coefficient: number): Placed =>
  inputs.findLast(({ first }) => first <= coefficient)!;

export const blocksOf = (rows: number): Block[] =>
  Array.from({ length: Math.ceil(rows / BLOCK_ROWS) }, (_, at) => [
    at * BLOCK_ROWS,
    Math.min(rows, (at + 1) * BLOCK_ROWS),
  ]);

/** x · coefficients, for each row. */
export function scoresOf(
  { rows, inputs }: Design,
  coefficients: Float64Array,
  [from, to]: Block = [0, rows],
  scores = new Float64Array(to - from),
): Float64Array {
  scores.fill(0);
  for (const input of inputs) {
    const { first } = input;
    if ('codes' in input) {
      const { codes } = input;
      for (let row = from; row < to; row++) scores[row - from] += coefficients[first + codes[row]];
    } else {
      const { values } = input;
      const [a, b, c, d] = coefficients.subarray(first);
      for (let row = from, at = 4 * from; row < to; row++, at += 4)
        scores[row - from] += a * values[at] + b * values[at + 1] + (c * values[at + 2] + d * values[at + 3]);
    }
  }
  return scores;
}

/** Adds Σ factor · x to the sums that begin at `start`. */
export function addRows(
  inputs: Placed[],
  factors: Float64Array,
  [from, to]: Block,
  sums: Float64Array,
  start = 0,
): void {
  for (const input of inputs) {
    const first = start + input.first;
    if ('codes' in input) {
      const { codes } = input;
      for (let row = from; row < to; row++) sums[first + codes[row]] += factors[row - from];
    } else {
      const { values } = input;
      let a = 0,
        b = 0,
        c = 0,
        d = 0;
      for (let row = from, at = 4 * from; row < to; row++, at += 4) {
        const factor = factors[row - from];
        a += factor * values[at];
        b += factor * values[at + 1];
        c += factor * values[at + 2];
        d += factor * values[at + 3];
      }
      [a, b, c, d].forEach((total, at) => (sums[first + at] += total));
    }
  }
}

/** Adds Σ factor · x by each row's level to the lower triangle of a square matrix. */
export function addRowsByLevel(
  inputs: Placed[],
  { codes: own, first: ownFirst }: { codes: Uint16Array; first: number },
  factors: Float64Array,
  [from, to]: Block,
  matrix: Float64Array,
): void {
  const size = Math.sqrt(matrix.length) | 0;
  for (const input of inputs) {
    const [down, across] = input.first <= ownFirst ? [size, 1] : [1, size];
    const first = ownFirst * down + input.first * across;
    if ('codes' in input) {
      const { codes } = input;
      for (let row = from; row < to; row++)
        matrix[first + own[row] * down + codes[row] * across] += factors[row - from];
    } else {
      const { values } = input;
      for (let row = from, at = 4 * from; row < to; row++, at += 4) {
        const factor = factors[row - from];
        const place = first + own[row] * down;
        matrix[place] += factor * values[at];
        matrix[place + across] += factor * values[at + 1];
        matrix[place + 2 * across] += factor * values[at + 2];
        matrix[place + 3 * across] += factor * values[at + 3];
      }
    }
  }
}

const scaled = new Float64Array(BLOCK_ROWS);

/** Adds Σ factor · x xᵀ to the lower triangle of a square matrix. */
export function addProducts(
  { inputs }: Design,
  factors: Float64Array,
  block: Block,
  matrix: Float64Array,
): void {
  const [[from, to], size] = [block, Math.sqrt(matrix.length)];
  const curves = inputs.filter((input) => 'values' in input);
  const levels = inputs.filter((input) => 'codes' in input);
  levels.forEach((input, at) =>
    addRowsByLevel([...curves, ...levels.slice(0, at + 1)], input, factors, block, matrix),
  );
  curves.forEach(({ values, first }, at) => {
    for (let part = 0; part < CURVE_WIDTH; part++) {
      for (let row = from; row < to; row++) scaled[row - from] = factors[row - from] * values[4 * row + part];
      addRows(curves.slice(0, at + 1), scaled, block, matrix, (first + part) * size);
    }
  });
}

/** An input of which the earlier ones leave less than this share is taken to follow from them. */
const LEAST_PIVOT = 1e-8;
/** A pivot no further under 0 than this is rounding. */
const ROUNDING = 1e-6;

export interface Factored {
  solve: Solve;
  /** How many coefficients are free. */
  rank: number;
  /** The coefficients whose inputs follow from earlier ones. They are held at 0. */
  aliased: number[];
  /** Those at which the matrix shows that it is not positive definite. A solution still leads downhill. */
  negative: number[];
}

/** `held` are coefficients that stay at 0, as do those of levels that nobody holds. */
export function factored(matrix: Float64Array, held: Set<number>): Factored {
  const size = Math.sqrt(matrix.length);
  const [aliased, negative]: number[][] = [[], []];
  let rank = 0;
  const solve = choleskySolver(matrix.slice(), size, (rest, at) => {
    const whole = Math.abs(matrix[at * size + at]);
    if (held.has(at) || whole === 0) return Infinity;
    if (rest < -ROUNDING * whole) negative.push(at);
    else if (rest < LEAST_PIVOT * whole) return (aliased.push(at), Infinity);
    rank++;
    return Math.abs(rest);
  });
  return { solve, rank, aliased, negative };
}

/** The commonest level of each input, which the intercept stands for. `matrix` is their Σ x xᵀ. */
export function baselinesOf(inputs: Placed[], matrix: Float64Array): Set<number> {
  const size = Math.sqrt(matrix.length);
  return new Set(
    inputs.flatMap((input) => {
      if (!('codes' in input) || input.first === 0) return [];
      const sizes = Array.from({ length: input.levels }, (_, at) => matrix[(input.first + at) * (size + 1)]);
      return input.first + sizes.indexOf(Math.max(...sizes));
    }),
  );
}

/** The inputs of other controls that an aliased coefficient's input follows from. */
export function sourcesOf(
  design: Design,
  matrix: Float64Array,
  { solve }: Factored,
  aliased: number,
): Placed[] {
  const size = Math.sqrt(matrix.length);
  const line = new Float64Array(size).map(
    (_, at) => matrix[Math.max(at, aliased) * size + Math.min(at, aliased)],
  );
  const parts = solve(line).map((part, at) => part ** 2 * Math.abs(matrix[at * (size + 1)] / line[aliased]));
  const own = inputAt(design, aliased).control;
  return design.inputs.filter(
    (input) =>
      ![-1, own].includes(input.control) &&
      parts.subarray(input.first, input.first + widthOf(input)).some((part) => part > ROUNDING),
  );
}
