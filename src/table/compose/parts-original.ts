import type { SchemaTree } from 'hyparquet';
import type { Monitor } from '../../common/progress';
import type { CodedColumn, OriginalColumn } from '../coded-table';
import type { StoredValues } from '../formats/parquet/stored';
import type { Frame } from '../frame';
import { within } from '../places';

/** The wanted columns of all the parts. The folders' columns come first, after an index, and the rest in the parts' order. */
export async function originalOfParts(
  parts: { name: string; frame: Frame; constants: Map<string, string> }[],
  wanted: string[],
  monitor?: Monitor,
): Promise<OriginalColumn[]> {
  const read: OriginalColumn[][] = [];
  for (const { name, frame } of parts) read.push(await within(name, () => frame.original(wanted, monitor)));
  const [{ frame, constants }] = parts;
  const leading = [...frame.names.slice(0, Number(frame.hasIndex)), ...constants.keys()];
  const names = new Set([
    ...leading.filter((name) => wanted.includes(name) && !frame.names.includes(name, Number(frame.hasIndex))),
    ...read.flat().map(({ name }) => name),
  ]);
  return [...names].map((name) => {
    const own = read.map((columns) => columns.find((column) => column.name === name));
    const pieces = parts.map(
      (part, at) =>
        own[at] ?? { spellings: [part.constants.get(name) ?? ''], codes: new Uint8Array(part.frame.rows) },
    );
    return { name, written: own.find(Boolean)?.written ?? name, ...wholeColumn(pieces) };
  });
}

function wholeColumn(pieces: CodedColumn[]): CodedColumn {
  const codes = new Uint32Array(pieces.reduce((rows, piece) => rows + piece.codes.length, 0));
  let [row, first] = [0, 0];
  let emptyText: number | undefined;
  for (const piece of pieces) {
    for (const code of piece.codes)
      codes[row++] = code === piece.emptyText ? (emptyText ??= first + code) : first + code;
    first += piece.spellings.length;
  }
  // A part in which the column is all null says nothing of its type.
  const filled = pieces.filter((piece) => !isAllNull(piece));
  const kinds = new Set(filled.map(({ holds }) => holds));
  return {
    spellings: pieces.flatMap(({ spellings }) => spellings),
    codes,
    emptyText,
    holds: kinds.size === 1 ? filled[0].holds : kinds.has('text') ? 'text' : undefined,
    stored: storedValues(pieces, filled.length > 0 ? filled : pieces),
  };
}

const isAllNull = ({ spellings, codes, emptyText }: CodedColumn): boolean =>
  codes.every((code: number) => spellings[code] === '' && code !== emptyText);

/** None where the parts differ in type. The column then takes one that holds the text of them all. */
function storedValues(pieces: CodedColumn[], telling: CodedColumn[]): StoredValues | undefined {
  const { stored } = telling[0];
  if (!stored) return undefined;
  const { tree } = stored;
  const typeOf = ({ element, children }: SchemaTree): string =>
    JSON.stringify([{ ...element, repetition_type: element.repetition_type === 'REPEATED' }, children]);
  if (!telling.every((piece) => piece.stored && typeOf(piece.stored.tree) === typeOf(tree))) return undefined;
  const loosens =
    tree.element.repetition_type === 'REQUIRED' &&
    pieces.some((piece) => piece.stored?.tree.element.repetition_type !== 'REQUIRED');
  return {
    tree: loosens ? { ...tree, element: { ...tree.element, repetition_type: 'OPTIONAL' } } : tree,
    notes: stored.notes,
    values: pieces.flatMap((piece) =>
      telling.includes(piece) ? piece.stored!.values : piece.spellings.map(() => null),
    ),
  };
}
