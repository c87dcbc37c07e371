import type { InputColumn, InputValue } from '../library-model';
import type { ElementType } from './graph';
import type { Feed, Intake } from './inputs';

export interface Tensor {
  type: string;
  dims: readonly number[];
  data: ArrayLike<number | bigint | string>;
}

/** The graph's inputs for some rows, by their names. */
export type Batch = [name: string, tensor: Tensor][];

export interface Runnable {
  model: Uint8Array;
  outputs: string[];
  /** About how long its trees take to load. */
  treeSeconds: number;
}

/** Gives the model's `outputs` for each batch. */
export type Runner = (runnable: Runnable, batches: Batch[]) => Promise<Tensor[][]>;

export interface Rows {
  columns: InputColumn[];
  rows: Uint32Array;
  fills?: ReadonlyMap<number, InputValue>;
}

/**
 * Where the graph takes a fixed number of rows, the last batch is made up with its last row. `unfit` are the positions of
 * rows with a number that it cannot take, and would often give a score for all the same.
 */
export function batchesOf(intake: Intake, { rows, ...table }: Rows): { batches: Batch[]; unfit: number[] } {
  const size = intake.fixedRows ?? rows.length;
  const unfit: number[] = [];
  const batches = Array.from({ length: Math.ceil(rows.length / size) }, (_, batch): Batch => {
    const own = new Uint32Array(size).fill(rows.at(-1)!);
    own.set(rows.subarray(batch * size, (batch + 1) * size));
    const onUnfit = (at: number): unknown => unfit.push(batch * size + at);
    return intake.feeds.map((feed) => [feed.name, tensorOf(feed, intake, { ...table, rows: own }, onUnfit)]);
  });
  return { batches, unfit };
}

const ARRAYS = {
  float32: Float32Array,
  float64: Float64Array,
  int32: Int32Array,
  int64: BigInt64Array,
  bool: Uint8Array,
  string: Array<string>,
} satisfies Record<ElementType, unknown>;

function tensorOf(
  feed: Feed,
  { inputs }: Intake,
  { columns, rows, fills }: Rows,
  onUnfit: (at: number) => void,
): Tensor {
  const { type, first, width, isMatrix } = feed;
  const data: Record<number, number | bigint | string> & Tensor['data'] = new ARRAYS[type](
    rows.length * width,
  );
  for (let offset = 0; offset < width; offset++) {
    const {
      isRead,
      isWhole,
      refusesMissing,
      codes: known,
      missingText = '',
      tooGreat = NaN,
    } = inputs[first + offset];
    const { values, codes } = columns[first + offset];
    const fill = isRead ? fills?.get(first + offset) : type === 'string' ? '' : 0;
    for (let at = 0; at < rows.length; at++) {
      let value = fill ?? values[codes ? codes[rows[at]] : rows[at]];
      if (typeof value === 'string') value ||= missingText;
      else if (
        Number.isNaN(value)
          ? refusesMissing
          : Math.abs(value) >= tooGreat || (isWhole && !Number.isInteger(value))
      ) {
        onUnfit(at);
        value = known?.[0] ?? 0;
      }
      data[at * width + offset] = type === 'int64' ? BigInt(value) : value;
    }
  }
  return { type, dims: isMatrix ? [rows.length, width] : [rows.length], data };
}
