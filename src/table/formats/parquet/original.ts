import type { SchemaElement } from 'hyparquet';
import { assembleColumn } from 'hyparquet/src/assemble.js';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { sum } from '../../../common/arithmetic';
import type { Monitor } from '../../../common/progress';
import type { CodedColumn, OriginalColumn } from '../../coded-table';
import { LIMITS } from '../../limits';
import { exactText } from '../cells';
import { jsonText, RawJson } from '../json/text';
import { cellsReader, type FileColumn, pageReader, type ParquetFile, unpacksTooFar } from './file';
import { notesOf, rangeNotes } from './notes';
import { kept, type Leaf, type Page } from './pages';
import type { Stored } from './pandas-index';
import { unlessDamaged } from './checks';
import type { Entries, StoredValues, Value } from './stored';
import { meaningOf, writtenReader } from './values';

type Read = Omit<CodedColumn, 'stored'> & Pick<StoredValues, 'values'>;

const NULL = 0;

/** In the file's order, but for pandas' index, which comes first. */
export async function originalColumns(
  file: ParquetFile,
  wanted: { name: string; column?: FileColumn; range?: Stored['range'] }[],
  monitor?: Monitor,
): Promise<OriginalColumn[]> {
  const pagesOf = await pageReader(
    file,
    wanted.flatMap(({ column }) => column ?? []),
  );
  const notes = notesOf(file);
  const placeOf = ({ column }: (typeof wanted)[number]): number =>
    !column || notes.get(column)!.isIndex ? -1 : file.columns.indexOf(column);
  return wanted
    .toSorted((a, b) => placeOf(a) - placeOf(b))
    .map(({ name, column, range }, at) => {
      if (!column) return rangeColumn(name, range!, file.rows);
      const { tree, leaves } = column;
      const pages = leaves.map((leaf) =>
        file.groups.flatMap((_, group) => {
          monitor?.({ stage: 'Reading the file', fraction: at / wanted.length });
          return Array.from(pagesOf(leaf, group), kept);
        }),
      );
      const { values, ...coded } =
        leaves[0].path.length === 1 && leaves[0].depth === 0
          ? flatColumn(leaves[0], pages[0], file.rows)
          : nestedColumn(column, pages, file.rows);
      return {
        name,
        written: tree.element.name,
        ...coded,
        stored: { tree, notes: notes.get(column)!, values },
      };
    });
}

function rangeColumn(
  name: string,
  { start, step }: NonNullable<Stored['range']>,
  rows: number,
): OriginalColumn {
  const values = Array.from({ length: rows }, (_, row) => start + BigInt(row) * step);
  const element: SchemaElement = { name, type: 'INT64', repetition_type: 'OPTIONAL' };
  return {
    name,
    written: name,
    spellings: values.map(String),
    codes: Uint32Array.from(values.keys()),
    stored: { tree: { element, children: [], count: 1, path: [name] }, notes: rangeNotes(name), values },
  };
}

/** A dictionary's entries take their codes in its order, which is that of pandas' categories. */
function flatColumn(leaf: Leaf, pages: Page[], rows: number): Read {
  const cellsOf = cellsReader(leaf, writtenReader);
  const isText = leaf.bare.type === 'BYTE_ARRAY' && meaningOf(leaf.path[0]) !== 'DECIMAL';
  const [spellings, all]: [string[], Value[]] = [[''], [null]];
  const codes = new Uint32Array(rows);
  let [row, first] = [0, 0];
  let emptyText: number | undefined;
  pages.forEach(({ definition, values, places }, page) => {
    if (values !== pages[page - 1]?.values) {
      first = all.length;
      cellsOf(values).forEach((cell, at) => {
        const text = exactText(cell);
        if (text === '') emptyText ??= all.length;
        spellings.push(text);
        // An escape may stand for a byte that is no text.
        all.push(isText && !text.includes('\\') ? text : values[at]);
      });
    }
    for (let at = 0, next = 0; at < definition.length; at++) {
      const code = definition[at] === leaf.defined ? first + (places ? places[next++] : next++) : NULL;
      codes[row++] = code !== NULL && spellings[code] === '' ? emptyText! : code;
    }
  });
  const holds = meaningOf(leaf.path[0]) === 'JSON' ? 'json' : isText ? 'text' : undefined;
  return { spellings, codes, emptyText, holds, values: all };
}

function nestedColumn({ tree, leaves }: FileColumn, pages: Page[][], rows: number): Read {
  const entries = leaves.map((leaf, at) => entriesOf(leaf, pages[at], rows));
  // The library knows how a variant is packed, and needs its bytes for that.
  const isPacked = ({ path, bare }: Leaf): boolean =>
    path.some((element) => meaningOf(element) === 'VARIANT') &&
    bare.type === 'BYTE_ARRAY' &&
    !meaningOf(path.at(-1)!);
  let size = 0;
  const columns = leaves.map((leaf, at) => {
    const cellsOf = cellsReader<unknown>(leaf, isPacked(leaf) ? () => (bytes) => bytes : jsonReader);
    const data = pages[at].map(({ values, places }) => {
      const all = cellsOf(values);
      const cells = places ? Array.from(places, (place) => all[place]) : all;
      for (const cell of cells) size += 8 + ((cell as Partial<string>).length ?? 0);
      return cells;
    });
    const { definition: definitionLevels, repetition: repetitionLevels } = entries[at];
    const path = leaf.path.map(({ name }) => name).join('.');
    return [path, { data, skipped: 0, definitionLevels, repetitionLevels }] as const;
  });
  // A dictionary holds a long text once, and JSON as often as it is used.
  if (size > LIMITS.fileBytes) throw unpacksTooFar();
  const spellings = unlessDamaged(10 * size + 100 * rows, () =>
    assembleColumn(tree, new Map(columns), DEFAULT_PARSERS, 0, rows).map((value: unknown) =>
      value === null ? '' : jsonText(value),
    ),
  ) as string[];
  return {
    spellings,
    codes: Uint32Array.from(spellings.keys()),
    holds: 'json',
    values: spellings.map((_, row) => ({ leaves: entries, row })),
  };
}

function jsonReader(element: SchemaElement): (value: never) => unknown {
  const cellOf = writtenReader(element);
  return meaningOf(element) === 'DECIMAL' ? (value) => new RawJson(String(cellOf(value))) : cellOf;
}

function entriesOf({ defined }: Leaf, pages: Page[], rows: number): Entries {
  const count = sum(pages.map(({ definition }) => definition.length));
  const [definition, repetition] = [new Uint8Array(count), new Uint8Array(count)];
  const starts = new Uint32Array(rows + 1).fill(count);
  const values: Value[] = [];
  let row = 0;
  for (const page of pages) {
    definition.set(page.definition, values.length);
    repetition.set(page.repetition, values.length);
    for (let at = 0, next = 0; at < page.definition.length; at++) {
      if (page.repetition[at] === 0) starts[row++] = values.length;
      values.push(
        page.definition[at] === defined ? page.values[page.places ? page.places[next++] : next++] : null,
      );
    }
  }
  return { values, definition, repetition, starts, defined };
}
