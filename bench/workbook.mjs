import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { SCORED_ROLES, scratch, seededRandom } from './support/inputs.mjs';
import { agree, cli, race } from './support/measure.mjs';
import { pythonWithOpenpyxl } from './support/python.mjs';
import { cost, megabytes, target, times } from './support/report.mjs';

const ROWS = 300_000;
const MOST_BYTES = 400e6;
const FORMATS = 'http://schemas.openxmlformats.org';
const [MAIN, RELATIONS] = [
  `${FORMATS}/spreadsheetml/2006/main`,
  `${FORMATS}/officeDocument/2006/relationships`,
];

function people() {
  const random = seededRandom(1);
  const below = (count) => Math.floor(count * random());
  const rows = Array.from({ length: ROWS }, (_, row) => {
    const [sex, score] = [['female', 'male'][below(2)], random()];
    const words = [`A-${1e6 + row}`, sex, `race ${below(5)}`, `region ${below(12)}`, `job ${below(400)}`];
    return [...words, 18 + below(60), below(200_000), below(5e6) / 100, score, Number(random() < score)];
  });
  return ['applicant sex race region job age income debt score label'.split(' '), ...rows];
}

/** As Excel saves it: each text is kept once, apart from the sheet, and each cell has its address. */
function writeWorkbook(table) {
  const strings = new Map();
  const placeOf = (text) => strings.get(text) ?? strings.set(text, strings.size).size - 1;
  const rows = table.map((row, at) => {
    const cells = row.map((cell, column) => {
      const [type, value] = typeof cell === 'string' ? [' t="s"', placeOf(cell)] : ['', cell];
      return `<c r="${String.fromCharCode(65 + column)}${at + 1}"${type}><v>${value}</v></c>`;
    });
    return `<row r="${at + 1}" spans="1:${row.length}">${cells.join('')}</row>`;
  });
  const relations = (targets) =>
    `<Relationships xmlns="${FORMATS}/package/2006/relationships">${Object.entries(targets)
      .map(
        ([kind, path], at) =>
          `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${kind}" Target="${path}"/>`,
      )
      .join('')}</Relationships>`;
  const typed = (path, kind) =>
    `<Override PartName="/xl/${path}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`;
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${FORMATS}/package/2006/content-types">${typed('workbook', 'sheet.main')}${typed('worksheets/sheet1', 'worksheet')}${typed('sharedStrings', 'sharedStrings')}</Types>`,
    '_rels/.rels': relations({ officeDocument: 'xl/workbook.xml' }),
    'xl/_rels/workbook.xml.rels': relations({
      worksheet: 'worksheets/sheet1.xml',
      sharedStrings: 'sharedStrings.xml',
    }),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets><sheet name="People" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/worksheets/sheet1.xml': `<worksheet xmlns="${MAIN}"><dimension ref="A1:J${table.length}"/><sheetData>${rows.join('')}</sheetData></worksheet>`,
    'xl/sharedStrings.xml': `<sst xmlns="${MAIN}">${Array.from(strings.keys(), (text) => `<si><t>${text}</t></si>`).join('')}</sst>`,
  };
  const path = join(scratch, 'people.xlsx');
  const files = Object.entries(parts).map(([name, xml]) => [name, Buffer.from(xml)]);
  writeFileSync(path, zipSync(Object.fromEntries(files), { level: 1 }));
  return path;
}

export function workbook(runs) {
  const file = writeWorkbook(people());
  const { ours, pandas } = race(
    runs,
    {
      ours: () => cli('audit', file, ...SCORED_ROLES),
      pandas: () => pythonWithOpenpyxl('pandas_scores', file),
    },
    (answers) => {
      agree('Rows', answers.ours.rows, answers.pandas.rows);
      agree('Gap', answers.ours.gap.estimate, answers.pandas.gap, 1e-9);
    },
  );
  const measured = `${megabytes(ours.peak)}: ${times(ours.peak / pandas.peak)} pandas's memory, in ${times(ours.ms / pandas.ms)} its time`;
  return {
    method:
      '`audit` of a workbook of 300,000 rows of ten columns: whole process. pandas reads it with openpyxl.',
    rows: [{ Ours: cost(ours), pandas: cost(pandas) }],
    targets: [target(`At most ${megabytes(MOST_BYTES)}`, measured, ours.peak <= MOST_BYTES)],
  };
}
