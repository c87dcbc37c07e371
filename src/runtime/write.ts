import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { TableLike } from '../analyses/analysis';
import { toProblem, UserError } from '../common/errors';
import { mapTexts } from '../common/map-messages';
import { flagHint, say } from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import type { Monitor } from '../common/progress';
import { plural, quotedList } from '../common/words';
import { disagreements } from '../options/carry';
import { changeSettings, parseSettings } from '../options/file';
import type { Settings } from '../options/settings';
import { byColumns, type TableToWrite } from '../table/coded-table';
import { escapeFormula } from '../table/formats/csv/formulas';
import { csvBytes, csvText } from '../table/formats/csv/write';
import { formatNamed, settingsPathOf } from '../table/formats/file-names';
import { readTextFile } from './files';
import { type NewFile, writeNewFiles } from './new-files';

/** Writes a table in UTF-8, and beside it the settings that it must be read with. `source` is the original's path. */
export async function writeTable(
  path: string,
  table: TableToWrite,
  like: TableLike,
  monitor: Monitor,
  source?: string,
): Promise<Notice[]> {
  if (/\.(xls[xm]?|jsonl?|ndjson|gz)$/i.test(path))
    throw new UserError(
      'cannot-write',
      `Fair Audit cannot write the format that ${path} names.`,
      'End the name in .csv, .tsv or .parquet.',
    );
  const isParquet = formatNamed(path) === 'parquet';
  // No spreadsheet runs a cell of Parquet.
  const { delimiter = ',', verbatim } = isParquet ? { ...like, verbatim: true } : like;
  const separator = /\.tsv$/i.test(path) ? '\t' : delimiter === '\t' ? ',' : delimiter;
  let formulas = 0;
  function* pieces(): Generator<string | Uint8Array> {
    const style = { delimiter: separator, verbatim };
    for (const piece of 'columns' in table ? csvBytes(table, style) : csvText(table, style)) {
      monitor({ stage: 'Writing the file', fraction: piece.fraction });
      formulas += piece.formulas;
      yield piece.content;
    }
  }
  // The settings name columns and values as the copy spells them.
  const settings = like.settings && {
    ...(verbatim ? like.settings : mapTexts(like.settings, escapeFormula)),
    ...(like.settings.delimiter && { delimiter: separator as Settings['delimiter'] }),
  };
  const beside = settingsBeside(path, { ...like, settings }, source);
  const content = isParquet
    ? [(await import('../table/formats/parquet/write')).parquetBytes(byColumns(table), monitor)]
    : pieces();
  await writeNewFiles([...beside.files, { path, pieces: content }], source);
  const offer =
    verbatim === false
      ? say` For a copy that a program will read, keep the cells as they are${flagHint('verbatim')}.`
      : '';
  const message = say`Put an apostrophe before ${plural(formulas, 'cell')} that a spreadsheet would have run as a formula.${offer}`;
  return [...noticeIf(formulas > 0, 'formulas-escaped', message), ...beside.notices];
}

function settingsBeside(
  table: string,
  { settings, declaresAlike }: TableLike,
  source?: string,
): { files: NewFile[]; notices: Notice[] } {
  const path = settingsPathOf(table);
  const refusal = (why: string): UserError =>
    new UserError('exists', `${path} ${why}.`, 'Choose another name.');
  if (settings && existsSync(path)) {
    const existing = readLeftover(path);
    const { vital, others } = disagreements(existing, settings);
    if (declaresAlike && !declaresAlike(existing)) vital.push('privatized');
    if (vital.length > 0)
      throw refusal(`already exists, and its ${quotedList(vital)} would be wrong for the new table`);
    const message = `${path} was there already, and is kept. It lacks the ${quotedList(others)} that this table would have carried.`;
    return { files: [], notices: noticeIf(others.length > 0, 'settings-kept', message) };
  }
  if (Object.keys(settings ?? {}).length === 0) return { files: [], notices: [] };
  if (source !== undefined && resolve(path) === resolve(settingsPathOf(source)))
    throw refusal('would hold the settings of both the copy and its original');
  const message = 'A settings file beside it says how to read it. Keep the two together.';
  return {
    files: [{ path, pieces: [changeSettings(undefined, settings!)] }],
    notices: [{ code: 'settings-written', message }],
  };
}

/** A fault in it must not be taken for one in the original's settings. */
function readLeftover(path: string): Settings {
  const text = readTextFile(path);
  try {
    return parseSettings(text);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(
      'exists',
      say`${path} already exists, and cannot be read. ${toProblem(error).message}`,
      'Choose another name.',
    );
  }
}
