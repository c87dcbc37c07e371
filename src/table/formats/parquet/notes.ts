import {
  bool,
  decimal,
  type Field,
  field,
  float64,
  int64,
  tableFromIPC,
  tableToIPC,
  utf8,
} from '@uwdata/flechette';
import type { KeyValue, SchemaElement } from 'hyparquet';
import type { FileColumn, ParquetFile } from './file';
import { unlessDamaged } from './checks';
import type { Notes, PandasColumn, PandasRange } from './stored';

export function notesOf({ metadata, columns }: ParquetFile): Map<FileColumn, Notes> {
  const noted = (key: string): string | undefined =>
    metadata.key_value_metadata?.find((entry) => entry.key === key)?.value;
  return unlessDamaged(metadata.metadata_length, () => {
    const arrow = noted('ARROW:schema');
    const fields = arrow ? tableFromIPC(new Uint8Array(Buffer.from(arrow, 'base64'))).schema.fields : [];
    const pandas: { columns?: PandasColumn[]; index_columns?: (string | PandasRange)[] } = JSON.parse(
      // Python writes NaN, which is no JSON.
      noted('pandas')?.replace(/(?<=: )(NaN|-?Infinity)(?=[,}])/g, 'null') ?? '{}',
    );
    const geo = JSON.parse(noted('geo') ?? '{}');
    const ranges = pandas.index_columns?.filter((level) => typeof level === 'object' && level.name === null);
    return new Map(
      columns.map((column, at) => {
        const { name } = column.tree.element;
        const notes: Notes = {
          arrow: fields[at]?.name === name ? fields[at] : undefined,
          pandas: pandas.columns?.find((entry) => (entry.field_name ?? entry.name) === name),
          isIndex: pandas.index_columns?.includes(name),
          ranges: ranges as PandasRange[] | undefined,
          geo: geo.columns?.[name] && { version: geo.version, column: geo.columns[name] },
        };
        return [column, notes];
      }),
    );
  });
}

/** Of a named index that pandas did not store. A copy does, since its rows may move. */
export function rangeNotes(name: string): Notes {
  const pandas = { name, pandas_type: 'int64', numpy_type: 'int64', metadata: null };
  return { arrow: field(name, int64()), pandas, isIndex: true };
}

/** A column of a copy. One with no notes has a type that we chose. */
interface Noted {
  element: SchemaElement;
  notes?: Notes;
}

/** `rows` is their number, where they are the original's and in its order. */
export function noteColumns(columns: Noted[], rows?: number): KeyValue[] {
  const own = Object.entries({ pandas: pandasNote(columns, rows), geo: geoNote(columns) })
    .filter(([, note]) => note)
    .map(([key, note]): [string, string] => [key, JSON.stringify(note)]);
  const fields = columns.map(({ element, notes }) =>
    notes ? notes.arrow && { ...notes.arrow, name: element.name } : plainField(element),
  );
  if (columns.some(({ notes }) => notes) && fields.every(Boolean)) {
    const schemaOnly = { schema: { fields, metadata: new Map(own) }, children: [] };
    own.push([
      'ARROW:schema',
      Buffer.from(tableToIPC(schemaOnly as never, { format: 'stream' })!).toString('base64'),
    ]);
  }
  return own.map(([key, value]) => ({ key, value }));
}

function plainField({ name, type, converted_type, precision, scale }: SchemaElement): Field {
  if (converted_type === 'DECIMAL') return field(name, decimal(precision!, scale!));
  return field(
    name,
    type === 'BOOLEAN' ? bool() : type === 'INT64' ? int64() : type === 'DOUBLE' ? float64() : utf8(),
  );
}

function pandasNote(columns: Noted[], rows?: number): object | undefined {
  const noted = columns.filter(({ notes }) => notes?.pandas);
  if (noted.length === 0) return undefined;
  const fitting = noted[0].notes!.ranges?.filter(
    ({ start, stop, step }) => Math.ceil((stop - start) / step) === rows,
  );
  const stored = noted.filter(({ notes }) => notes!.isIndex).map(({ element }) => element.name);
  return {
    index_columns: [...(fitting ?? []), ...stored],
    column_indexes: [],
    columns: noted.map(({ element: { name }, notes }) => ({
      ...notes!.pandas,
      ...(!notes!.isIndex && { name }),
      field_name: name,
    })),
  };
}

function geoNote(columns: Noted[]): object | undefined {
  const shapes = columns.filter(({ notes }) => notes?.geo);
  if (shapes.length === 0) return undefined;
  return {
    version: shapes[0].notes!.geo!.version,
    primary_column: shapes[0].element.name,
    // The covering names another column.
    columns: Object.fromEntries(
      shapes.map(({ element, notes }) => [
        element.name,
        { ...(notes!.geo!.column as object), covering: undefined },
      ]),
    ),
  };
}
