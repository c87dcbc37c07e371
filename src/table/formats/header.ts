import { type Place, UserError } from '../../common/errors';
import { flagHint, hint, quotedColumn, quotedValue, say } from '../../common/message';
import { grouped } from '../../common/words';
import { LIMITS, rejectLongValues, tooLarge } from '../limits';
import { isIndexName, numberCopies } from '../names';
import type { Reading } from '../reading';
import type { StoredColumn } from '../stored-columns';
import { isNumber } from '../values/numbers';
import { countDescriptions, countTitles, type Line, unitField, usedWidth } from './header-lines';
import { isGarbled, notText } from './source';

const LONG_SAMPLE = 100;

export const NO_HEADER_REMEDY = say`If the file has no header row, say so${hint('--no-header, or "header": false in the settings file')}.`;
const NO_HEADER = [{ title: 'The file has no header row', settings: { header: false } }];

/** What the first rows of a text file or a sheet say of its columns. */
export interface Header {
  names: string[];
  /** The line of the header, or of the first row where there is no header. */
  headerLine: number;
  hasHeader: boolean;
  /** Whether the first column has no name, as when pandas or R writes row numbers. */
  hasIndex: boolean;
  /** The first line of the text that was taken for a title. */
  title?: string;
  /** The rows under the header that are no people. */
  skipped?: { rows: number; first: string; isGuess: boolean };
}

/**
 * `sample` gives the lines from the header row on, where the user has named it: at least so many if there are, or else
 * as many as come cheaply. `last` is the last line that is no person.
 */
export function readHeader<Each extends Line>(
  sample: (least?: number) => Each[],
  { header: hasHeader = true, headerRow, skipRows }: Reading,
): { header: Header; first: Each; last?: Each } {
  const lines = sample(skipRows ? skipRows + LONG_SAMPLE : undefined);
  if (headerRow !== undefined && lines[0]?.line !== headerRow)
    throw new UserError(
      'bad-header-row',
      `Row ${headerRow}, given as the header, is empty.`,
      'Count from 1, with empty rows, as an editor does.',
    );
  if (lines.length === 0)
    throw new UserError('empty-file', 'The file is empty.', 'Add a header row, and a row for each person.');

  const titles = headerRow === undefined ? countTitles(lines) : 0;
  const first = lines[titles];
  const under = titles + Number(hasHeader);
  const rows =
    skipRows ??
    (hasHeader ? countDescriptions(lines.slice(under), () => sample(LONG_SAMPLE).slice(under)) : 0);
  if (rows > 0 && under + rows >= lines.length)
    throw new UserError(
      'no-rows',
      `There is no row to read after the ${grouped(rows)} that are skipped.`,
      say`Skip fewer${flagHint('skipRows')}, and within the first megabyte.`,
    );

  // Unnamed last fields are columns only if some row fills them; otherwise they are trailing separators.
  const width = Math.min(
    first.fields.length,
    lines.slice(titles).reduce((most, { fields }) => Math.max(most, usedWidth(fields)), 0),
  );
  if (width > LIMITS.columns) throw tooLarge(`The file has ${grouped(width)} columns`, { line: first.line });
  rejectLongValues(first.fields, first.line);
  const written = Array.from({ length: width }, (_, field) => (hasHeader ? first.fields[field] : ''));
  checkNames(written, first.line);
  const header = {
    names: numberCopies(written),
    headerLine: first.line,
    hasHeader,
    hasIndex: hasHeader && isIndexName(written[0]),
    title: titles > 0 ? lines[0].fields.find(Boolean) : undefined,
    skipped:
      rows > 0
        ? { rows, first: lines[under].fields.find(Boolean)!, isGuess: skipRows === undefined }
        : undefined,
  };
  const unitIn = (some: Line[]): number => unitField(some.slice(under + rows));
  // The short sample is looked at first, since the long one takes time.
  const field = hasHeader && skipRows === undefined && unitIn(lines) >= 0 ? unitIn(sample(LONG_SAMPLE)) : -1;
  if (field >= 0) throw unitsOrPerson(lines[under + rows], field, rows);
  return { header, first, last: under + rows > titles ? lines[under + rows - 1] : undefined };
}

function unitsOrPerson({ fields, line }: Line, field: number, skipRows: number): UserError {
  return new UserError(
    'units-row',
    say`This row has ${quotedValue(fields[field])} where the others have numbers, so it may hold units or descriptions.`,
    say`If so, skip it${flagHint('skipRows', `${skipRows + 1}`)}. If it is a person, say so${flagHint('skipRows', `${skipRows}`)}.`,
    { line, field },
    [
      { title: 'Skip this row', settings: { skipRows: skipRows + 1 } },
      { title: 'It is a person', settings: { skipRows } },
    ],
  );
}

function checkNames(names: string[], line: number): void {
  names.forEach((name, field) => {
    if (isGarbled(name)) throw notText({ line, field });
    if (names.indexOf(name) === field || !isNumber(name)) return;
    const message = say`Two columns are named ${quotedColumn(name)}, so this row looks like data.`;
    throw new UserError(
      'repeated-header',
      message,
      say`Rename one of them. ${NO_HEADER_REMEDY}`,
      { line, field },
      NO_HEADER,
    );
  });
}

export function noRows(place?: Place): UserError {
  return new UserError('no-rows', 'The file has a header and no rows.', 'Add a row for each person.', place);
}

/** Files joined end to end repeat their header, which would pass for one more person. */
export function rejectSecondHeader(names: string[], columns: StoredColumn[], lines: Uint32Array): void {
  if (!columns.every((column) => column.kind === 'categorical')) return;
  if (columns.length < 2 || !columns.every(({ spellings }, at) => spellings.includes(names[at]))) return;
  const line = lines.find((_, row) =>
    columns.every(({ spellings, codes }, at) => spellings[codes[row]] === names[at]),
  );
  if (line === undefined) return;
  throw new UserError(
    'repeated-header',
    'This row repeats the header.',
    say`Remove it. ${NO_HEADER_REMEDY}`,
    {
      line,
    },
  );
}
