import type { Frame } from '../frame';

/** A table's rows with more columns. Whatever is not `own` stays the table's, and only its own columns are written. */
export const widened = (
  table: Frame,
  own: Pick<Frame, 'names' | 'load' | 'originOf' | 'placeOf' | 'notices'> & Partial<Frame>,
): Frame => ({
  format: table.format,
  ownColumns: table.ownColumns ?? table.names.length,
  hasIndex: table.hasIndex,
  delimiter: table.delimiter,
  nested: table.nested,
  sheets: table.sheets,
  hidden: table.hidden,
  get rows() {
    return table.rows;
  },
  get text() {
    return table.text;
  },
  original: table.original.bind(table),
  ...own,
});
