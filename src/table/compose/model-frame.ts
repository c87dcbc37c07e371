import { likeliest } from '../../common/likeliest';
import type { Notice } from '../../common/notice';
import type { Monitor } from '../../common/progress';
import { codedColumn } from '../coded-table';
import { keptColumns } from '../formats/cells';
import type { Frame, ModelOutput } from '../frame';
import { MODEL_OUTPUT } from '../names';
import { type Categorical, numericColumn, type StoredColumn } from '../stored-columns';
import { widened } from './widened';

/** A model's scores for every row, `width` of them for each. */
export interface Scored {
  scores: Float64Array;
  width: number;
  notices: Notice[];
}

/**
 * A table with one more column: a model's score, or of several classes the number of the likeliest. It is worked out
 * when it is first loaded. Without `about`, it is only an input of another model.
 */
export function withOutput(
  table: Frame,
  score: (monitor?: Monitor) => Promise<Scored>,
  about?: Omit<ModelOutput, 'field' | 'scores'>,
): Frame {
  const field = table.names.length;
  let scored: Scored | undefined;

  async function read(
    fields: number[],
    monitor: Monitor | undefined,
    scores: number[],
  ): Promise<StoredColumn[]> {
    const own = fields.filter((each) => each !== field);
    const isScored = own.length < fields.length;
    // The model's inputs come in the same pass over the file.
    const [inputs, amounts] = isScored && about ? [about.inputs, about.amounts] : [[], []];
    const numeric = [...scores.filter((each) => each !== field), ...amounts];
    const columns = await table.load([...own, ...inputs], monitor, ...numeric);
    if (isScored) scored = await score(monitor);
    return fields.map((each) => (each === field ? outputColumn(scored!) : columns[own.indexOf(each)]));
  }

  return widened(table, {
    names: [...table.names, MODEL_OUTPUT],
    model: about && { ...about, field, scores: () => scored!.scores },
    firstRows: table.firstRows?.bind(table),
    originOf: (each) => (each === field ? SPELT_BY_US : (table.originOf?.(each) ?? table)),
    load: keptColumns(read),
    placeOf: (row, each) => table.placeOf(row, each === field ? undefined : each),
    notices: (columns, numbers) => [
      ...table.notices(
        columns.filter((column) => column.field !== field),
        numbers,
      ),
      ...(scored?.notices ?? []),
    ],
  });
}

const SPELT_BY_US = { format: 'json' };

export function outputColumn({ scores, width }: Omit<Scored, 'notices'>): StoredColumn {
  const spelt = (valueAt: (row: number) => number): Categorical => ({
    ...codedColumn(scores.length / width, valueAt),
    kind: 'categorical',
    isDistinct: true,
  });
  return width > 1
    ? spelt((row) => likeliest(scores, width, row))
    : numericColumn(scores, () => spelt((row) => scores[row]));
}

/** For each row, the first of the likeliest classes, as the libraries have it, or the side of the cut-off that one score is on. */
export function decisionsFrom(
  scores: Float64Array,
  width: number,
  threshold?: number,
  below = false,
): Float64Array {
  const decisions = new Float64Array(scores.length / width);
  for (let row = 0; row < decisions.length; row++)
    decisions[row] = width > 1 ? likeliest(scores, width, row) : Number(scores[row] >= threshold! !== below);
  return decisions;
}
