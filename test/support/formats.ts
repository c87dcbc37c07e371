import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { zipSync } from 'fflate';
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

export const typesOf = async (path) =>
  Object.fromEntries(await duckdb(`SELECT column_name, column_type FROM (DESCRIBE FROM '${path}')`));

const escaped = (text) => text.replace(/[<&"]/g, (character) => `&#${character.charCodeAt(0)};`);
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** A cell is a value, or `{ value, format, formula }`, where a format is a pattern or the number of a built-in one. */
function cellXml(cell, address, styleOf) {
  if (cell === null) return '';
  if (typeof cell === 'string') return `<c r="${address}" t="inlineStr"><is><t>${escaped(cell)}</t></is></c>`;
  if (typeof cell === 'boolean') return `<c r="${address}" t="b"><v>${Number(cell)}</v></c>`;
  const { value = '', format, formula, type = 'n' } = typeof cell === 'number' ? { value: cell } : cell;
  const style = format === undefined ? '' : ` s="${styleOf(format)}"`;
  return `<c r="${address}" t="${type}"${style}>${formula ? `<f>${escaped(formula)}</f>` : ''}<v>${value}</v></c>`;
}

const relationsXml = (relations) =>
  `<Relationships>${relations.map(([kind, target], at) => `<Relationship Id="r${at}" Type="${RELATIONS}/${kind}" Target="${target}"/>`).join('')}</Relationships>`;

/**
 * The XML parts of a workbook. A sheet has `rows` of up to 26 cells, and perhaps a `name`, `state`, `kind`, `merges`, the
 * numbers of its `hidden` rows, the attributes of a `table`, and `more` XML after its rows.
 */
export function workbookParts(sheets, properties = '') {
  const formats = [0];
  const styleOf = (format) => (formats.includes(format) ? formats.indexOf(format) : formats.push(format) - 1);
  const parts = {};
  sheets.forEach(
    ({ rows = [], kind = 'worksheet', merges = [], hidden = [], table, cols = '', more = '' }, sheet) => {
      const xml = rows.map((row, at) => {
        const cells = row.map((cell, column) =>
          cellXml(cell, `${String.fromCharCode(65 + column)}${at + 1}`, styleOf),
        );
        return `<row r="${at + 1}"${hidden.includes(at + 1) ? ' hidden="1"' : ''}>${cells.join('')}</row>`;
      });
      const after =
        merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('') + (table ? '<tablePart r:id="r0"/>' : '');
      parts[`xl/sheets/${sheet}.xml`] =
        `<${kind} xmlns:r="${RELATIONS}">${cols}<sheetData>${xml.join('')}${more}</sheetData>${after}</${kind}>`;
      if (!table) return;
      parts[`xl/sheets/_rels/${sheet}.xml.rels`] = relationsXml([['table', `../tables/${sheet}.xml`]]);
      parts[`xl/tables/${sheet}.xml`] = `<table ${table}/>`;
    },
  );
  const tabs = sheets.map(
    ({ name, state = 'visible' }, at) =>
      `<sheet name="${name ?? `Sheet${at + 1}`}" state="${state}" r:id="r${at}"/>`,
  );
  const patterns = formats.map((format, at) =>
    typeof format === 'string' ? `<numFmt numFmtId="${164 + at}" formatCode="${escaped(format)}"/>` : '',
  );
  const styles = formats.map(
    (format, at) => `<xf numFmtId="${typeof format === 'string' ? 164 + at : format}"/>`,
  );
  return {
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONS}">${properties}<sheets>${tabs.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationsXml([
      ...sheets.map(({ kind = 'worksheet' }, at) => [kind, `sheets/${at}.xml`]),
      ['styles', '/xl/styles.xml'],
      ['sharedStrings', 'strings.xml'],
    ]),
    'xl/styles.xml': `<styleSheet><numFmts>${patterns.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
    ...parts,
  };
}

export const zipped = (parts, level = 6) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, Buffer.from(text)])), {
      level,
    }),
  );

/** One sheet of these rows, with any more XML after them. */
export const workbook = (rows, more = '') => zipped(workbookParts([{ rows, more }]));
