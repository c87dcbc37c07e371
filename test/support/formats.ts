import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { strToU8, zipSync } from 'fflate';
import { openPath } from '../../src/runtime/open-path';
import { ROOT } from './data';
import { recordsOf } from './jobs';

/** A file that scripts/format-fixtures.py wrote. */
export const fixture = (name) => join(ROOT, 'test', 'fixtures', 'formats', name);
export const fixtureBytes = (name) => readFileSync(fixture(name));

export const readPath = async (path, reading = {}) => recordsOf((await openPath(path, reading)).frame);

let connection;
export async function duckdb(query) {
  connection ??= await (await DuckDBInstance.create(':memory:', { threads: '1' })).connect();
  return (await connection.runAndReadAll(query)).getRowsJson();
}

const escaped = (text) => text.replace(/[<&]/g, (character) => `&#${character.charCodeAt(0)};`);

function cellXml(value, address) {
  if (value === null) return '';
  if (typeof value === 'string')
    return `<c r="${address}" t="inlineStr"><is><t>${escaped(value)}</t></is></c>`;
  return `<c r="${address}"${typeof value === 'boolean' ? ' t="b"' : ''}><v>${Number(value)}</v></c>`;
}

/** The least that is a workbook, with these rows of up to 26 cells in its one sheet, and any more XML after them. */
export function workbook(rows, more = '') {
  const xml = rows.map(
    (row, at) =>
      `<row r="${at + 1}">${row.map((value, column) => cellXml(value, `${String.fromCharCode(65 + column)}${at + 1}`)).join('')}</row>`,
  );
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${relations}"><sheets><sheet name="Sheet1" sheetId="1" r:id="r1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="r1" Type="${relations}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${xml.join('')}${more}</sheetData></worksheet>`,
  };
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)]))),
  );
}
