import { UserError } from '../common/errors';
import { quotedColumn, say } from '../common/message';
import { loadColumns } from '../data/columns';
import { HEADER } from '../data/frame';
import type { TableInput } from './input';
import { scoresOf } from './predictions';
import { privatizedFields } from './privatized';

/** Each of the table's rows' number in a column of scores or amounts. It is NaN where the cell is empty. */
export async function readNumbers(input: TableInput, field: number): Promise<Float64Array> {
  const { frame, settings } = input;
  if (privatizedFields(frame, settings).includes(field)) {
    throw new UserError(
      'not-numbers',
      say`${quotedColumn(frame.names[field])} is privatized, so its values cannot be read as scores or amounts.`,
      'Choose another column.',
      frame.placeOf(HEADER, field),
    );
  }
  const columns = await loadColumns(input, [field], field);
  return columns.numbers(field) ?? scoresOf(frame, columns.categories(field), false);
}
