import { unzipSync } from 'fflate';
import readSheets from 'read-excel-file/universal';
import { UserError } from '../../../common/errors';
import { grouped } from '../../../common/words';
import type { TypedCell } from '../cells';
import { damaged } from '../faults';
import { LIMITS, tooLarge } from '../../limits';
import type { Bytes } from '../source';

export interface Sheet {
  sheet: string;
  /** From row 1 and column A. */
  data: TypedCell[][];
}

const FILLED_CELL = /\br="([A-Z]{1,3})(\d+)"[^>/]*>/g;

export async function readWorkbook(source: Bytes): Promise<Sheet[]> {
  if (source.size > LIMITS.workbookBytes) throw tooLarge('The workbook is larger than 250 MB');
  const bytes = source.slice(0, source.size);
  // Whole numbers keep all their digits.
  const parseNumber = (text: string): TypedCell => (/^-?\d{16,}$/.test(text) ? text : Number(text));
  try {
    checkUnpacked(bytes);
    return (await readSheets(new Uint8Array(bytes).buffer, { parseNumber })) as Sheet[];
  } catch (error) {
    throw damaged('workbook', error);
  }
}

/** The library unpacks every part at once, and fills in each sheet as far as its last row and column. */
function checkUnpacked(bytes: Buffer): void {
  const names: string[] = [];
  let size = 0;
  unzipSync(bytes, { filter: ({ name, originalSize }) => (names.push(name), (size += originalSize), false) });
  if (!names.includes('xl/workbook.xml'))
    throw new UserError(
      'unknown-format',
      'This is a zip archive, but no .xlsx workbook.',
      'Unpack it, or save it as .xlsx.',
    );
  if (size > LIMITS.workbookBytes) throw tooLarge('The workbook unpacks to more than 250 MB');

  let cells = 0;
  for (const xml of Object.values(unzipSync(bytes, { filter: ({ name }) => name.includes('worksheets/') }))) {
    let [lastColumn, lastRow] = ['A', 0];
    for (const [, column, row] of Buffer.from(xml.buffer, xml.byteOffset, xml.length)
      .toString('latin1')
      .matchAll(FILLED_CELL)) {
      if (column.padStart(3) > lastColumn.padStart(3)) lastColumn = column;
      lastRow = Math.max(lastRow, Number(row));
    }
    cells += lastRow * [...lastColumn].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0);
    if (cells <= LIMITS.workbookCells) continue;
    throw new UserError(
      'too-large',
      `A sheet reaches to column ${lastColumn} and row ${grouped(lastRow)}, which is past the limit of ${grouped(LIMITS.workbookCells)} cells.`,
      'Clear any stray cells far from the table, or save the table as CSV.',
    );
  }
}
