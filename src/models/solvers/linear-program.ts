import type { Highs } from 'highs';
import { outOfAddresses } from '../../common/wasm';

/** Minimize costs · x over x ≥ 0 with rows · x ≤ limits. It must be feasible. */
export interface LinearProgram {
  costs: number[];
  rows: number[][];
  limits: number[];
}

export interface Solution {
  values: number[];
  /** The dual solution: how much the minimum falls for each unit added to a limit. */
  prices: number[];
}

let loading: Promise<Highs> | undefined;
let highs: Highs | undefined;

/** Await this before `minimize`. HiGHS is 3.5 MB and holds a WebAssembly memory, so a thread loads it once. */
export async function loadSolver(): Promise<void> {
  loading ??= import('highs').then(({ default: load }) => load());
  highs = await loading.catch((error: Error) => {
    loading = undefined;
    // Emscripten keeps only the text of the error that stopped it.
    throw error.message.includes('RangeError') ? outOfAddresses() : error;
  });
}

export function minimize({ costs, rows, limits }: LinearProgram): Solution {
  if (!highs) throw new Error('the solver has not been loaded');
  const { infinity, constants } = highs;
  const size = { numCols: costs.length, numRows: rows.length };
  return highs.withModel(
    {
      ...size,
      colCost: costs,
      colLower: costs.map(() => 0),
      colUpper: costs.map(() => infinity),
      rowLower: limits.map(() => -infinity),
      rowUpper: limits,
      matrix: {
        ...size,
        format: 'csr',
        starts: [0, ...rows.map((_, row) => (row + 1) * costs.length)],
        indices: rows.flatMap(() => [...costs.keys()]),
        values: rows.flat(),
      },
    },
    (model) => {
      model.options.set({ output_flag: false, presolve: 'off' });
      if (model.run().modelStatus !== constants.modelStatus.optimal)
        throw new Error('a linear program could not be solved');
      const { colValue, rowDual } = model.getSolution();
      return { values: [...colValue], prices: [...rowDual].map((dual) => -dual) };
    },
  );
}
