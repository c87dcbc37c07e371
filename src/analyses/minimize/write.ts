import { withBins } from '../../cohort/bins';
import { attributeOf } from '../../cohort/people';
import { wholePart } from '../../cohort/split';
import { UserError } from '../../common/errors';
import { quotedColumn, say } from '../../common/message';
import { noticeIf } from '../../common/notice';
import { plural } from '../../common/words';
import type { Categories } from '../../data/categories';
import type { CodedColumn } from '../../data/coded-table';
import { findField } from '../../data/names';
import type { Context, Written } from '../analysis';
import { readOriginal, writeCopy } from '../copy';
import { datasetOf } from '../feature-sets';
import type { ColumnAdvice } from './result';

/** Writes every row, with only the columns that are kept or coarsened, the label and the counts. */
export async function writeMinimized(
  context: Context,
  { columns, out }: { columns: ColumnAdvice[]; out: string },
): Promise<Written> {
  const { frame } = context;
  const dataset = await datasetOf(context, 'bins');
  const { roles } = dataset;
  const kept = new Map(
    columns
      .filter(({ action }) => action !== 'drop')
      .map((column) => [findField(frame, column.name, 'columns'), column]),
  );
  const fields = [...roles.keys()].filter(
    (field) => kept.has(field) || ['label', 'count'].includes(roles[field]),
  );
  const coarsened = fields.filter((field) => kept.get(field)?.action === 'coarsen');
  const binned = new Map(
    coarsened.map((field) => [field, inBins(dataset.columns.categories(field), kept.get(field)!)]),
  );
  const original = await readOriginal(context, fields);
  const notices = await writeCopy(context, out, {
    header: fields.map((field) => original.header[field]),
    columns: fields.map((field) => binned.get(field) ?? original.columns[field]),
    fields,
    rewritten: coarsened,
  });
  const unscored = frame.rows - dataset.rows.length;
  const message = `The file also holds ${plural(unscored, 'row')} with no label or a count of zero, which the smallest cell does not cover: they may be unique.`;
  return { out, notices: [...notices, ...noticeIf(unscored > 0, 'unscored-rows', message)] };
}

function inBins(column: Categories, { name, cuts }: ColumnAdvice): CodedColumn {
  const attribute = attributeOf(column, wholePart(column.column.codes.length));
  // Writing the values as they are would give away what the user meant to hide.
  if (!cuts || !attribute.numbers) {
    throw new UserError(
      'not-numbers',
      say`${quotedColumn(name)} cannot be coarsened, because it has no bins or not all of its values are numbers.`,
      'Minimize again, and write that recommendation.',
    );
  }
  const { categories, codes } = withBins(attribute, cuts);
  return { spellings: categories, codes };
}
