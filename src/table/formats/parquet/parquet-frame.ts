import { UserError } from '../../../common/errors';
import { namesOf } from '../../../common/words';
import type { Frame } from '../../frame';
import { numberCopies } from '../../names';
import { placeOfRow } from '../../places';
import type { StoredColumn } from '../../stored-columns';
import { ColumnBuilder, keptColumns } from '../cells';
import { allNested, nestedColumns, nestedNotices } from '../nested';
import type { Bytes } from '../source';
import { withoutTotals } from '../without-totals';
import { addPages } from './add-pages';
import { type FileColumn, openFile, pageReader } from './file';
import { withIndexFirst } from './pandas-index';
import { unlessDamaged } from './checks';
import { mayHoldTotals } from './total-words';
import { meaningOf, numberIfSafe } from './values';

const NOT_VALUES = ['JSON', 'BSON', 'INTERVAL', 'GEOMETRY', 'GEOGRAPHY'];

export async function openFrame(source: Bytes): Promise<Frame> {
  const file = openFile(source);
  const { rows } = file;
  const { columns: held, hasIndex } = unlessDamaged(0, () =>
    withIndexFirst(
      file.columns.filter(isFlat).map(({ tree }) => tree.element),
      file.metadata,
    ),
  );
  const columns = held.map(({ element }) => file.columns.find(({ tree }) => tree.element === element));
  const apart = file.columns.filter((column) => !columns.includes(column));
  const nested = namesOf(apart.filter((column) => !isFlat(column)).map(({ tree }) => tree.element));
  if (held.length === 0) throw allNested(nested);
  const names = numberCopies(namesOf(held.map(({ element }) => element)));

  const original: Frame['original'] = async (wanted, monitor) => {
    const all = [
      ...held.map(({ range }, field) => ({ name: names[field], column: columns[field], range })),
      ...apart.map((column, at) => ({ name: frame.nested!.names[at], column })),
    ];
    return (await import('./original')).originalColumns(
      file,
      all.filter(({ name }) => wanted.includes(name)),
      monitor,
    );
  };
  const frame: Frame = {
    format: 'parquet',
    names,
    hasIndex,
    rows,
    original,
    nested: nestedColumns(namesOf(apart.map(({ tree }) => tree.element)), names, original),
    load: keptColumns(async (fields, monitor, scores) => {
      if (rows === 0)
        throw new UserError('no-rows', 'The file has columns and no rows.', 'Add a row for each person.');
      const pagesOf = await pageReader(
        file,
        fields.flatMap((field) => columns[field] ?? []),
      );
      return fields.map((field, at): StoredColumn => {
        const builder = new ColumnBuilder(rows, scores.includes(field));
        const { range } = held[field];
        if (range) {
          for (let row = 0n; row < rows; row++) builder.add(numberIfSafe(range.start + row * range.step));
          return builder.finish();
        }
        const [leaf] = columns[field]!.leaves;
        // One row group at a time, so that only its values are ever held as objects.
        for (const group of file.groups.keys()) {
          monitor?.({ stage: 'Reading the file', fraction: at / fields.length });
          addPages(pagesOf(leaf, group), leaf, builder);
        }
        return builder.finish();
      });
    }),
    placeOf: placeOfRow,
    notices: () => nestedNotices(nested),
  };
  return (await mayHoldTotals(file, file.columns.filter(isFlat))) ? withoutTotals(frame) : frame;
}

function isFlat({ tree: { children, element } }: FileColumn): boolean {
  return (
    children.length === 0 &&
    element.repetition_type !== 'REPEATED' &&
    !NOT_VALUES.includes(meaningOf(element))
  );
}
