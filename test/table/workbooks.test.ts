import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { audit, privatize, verify } from '../../src';
import { describeProblem } from '../../src/common/errors';
import { openBytes } from '../../src/runtime/open-table';
import { memorySource } from '../../src/table/formats/source';
import { CLI, workspace } from '../support/cli';
import { workbook, workbookParts, zipped } from '../support/formats';
import { codesOf, messageOf, recordsOf } from '../support/jobs';
import { timedReader } from '../support/mutations';

const book = (sheets, properties) => zipped(workbookParts(sheets, properties));
const read = async (bytes, reading = {}) => recordsOf((await openBytes(memorySource(bytes), reading)).frame);
const asText = (rows) => rows.map((row) => row.map((cell) => String(cell ?? '')));

const NAMES = ['sex', 'age', 'prediction'];
/** 5 of 20 women are selected, and 15 of 20 men. */
const PEOPLE = Array.from({ length: 40 }, (_, at) => [
  at % 2 ? 'm' : 'f',
  20 + (at % 7),
  Number(at % 8 < 2 !== (at % 2 === 1)),
]);
const TABLE = [NAMES, ...PEOPLE];
const EQUAL = [NAMES, ...PEOPLE.map(([sex, age], at) => [sex, age, Number(at < 20)])];

describe('the sheet', () => {
  it.each(['hidden', 'veryHidden'])('is not one that is %s, unless it is named', async (state) => {
    const bytes = book([{ name: 'Old', state, rows: EQUAL }, { rows: TABLE }]);
    const result = await audit(bytes);
    expect(result.gap.estimate).toBe(0.5);
    expect(codesOf(result)).not.toContain('sheet-guessed');
    expect((await audit(bytes, { sheet: 'old' })).gap.estimate).toBe(0);
  });

  it('is asked for where only a hidden one holds a table', async () => {
    const bytes = book([{ rows: [['See the chart']] }, { name: 'Data', state: 'hidden', rows: TABLE }]);
    const refusal = await audit(bytes).catch((error) => error);
    expect(refusal.message).toContain('"Data" is hidden');
    expect((await audit(bytes, refusal.answers.at(-1).settings)).rows).toBe(40);
  });

  it.each(['chartsheet', 'dialogsheet'])('is not a %s', async (kind) => {
    expect(await read(book([{ kind }, { rows: TABLE }]))).toEqual(asText(TABLE));
    await expect(read(book([{ kind }]))).rejects.toMatchObject({ code: 'empty-file' });
  });

  it('keeps the rows that a filter hides, and counts them', async () => {
    const result = await audit(book([{ rows: TABLE, hidden: [3, 4, 9, 60] }]));
    expect([result.rows, result.gap.estimate]).toEqual([40, 0.5]);
    expect(messageOf(result, 'hidden-rows')).toContain('3 rows');
  });
});

describe('a merged cell', () => {
  it('gives its value to each row and column that it covers', async () => {
    const rows = [
      ['sex', 'first', 'second', 'people'],
      ['f', 'yes', 'no', 10],
      [null, 'no', null, 20],
      [null, null, null, 30],
      ['m', 'yes', 'yes', 40],
      [null, 'no', 'yes', 50],
    ];
    expect((await read(book([{ rows, merges: ['A2:A4', 'B3:C4', 'A5:A6'] }]))).slice(1).map(String)).toEqual([
      'f,yes,no,10',
      'f,no,no,20',
      'f,no,no,30',
      'm,yes,yes,40',
      'm,no,yes,50',
    ]);
  });

  it('makes no second person of one who is two rows tall', async () => {
    const rows = [NAMES, ...PEOPLE.flatMap((row) => [row, []])];
    const merges = PEOPLE.flatMap((_, at) =>
      [...'ABC'].map((column) => `${column}${2 + 2 * at}:${column}${3 + 2 * at}`),
    );
    expect(await read(book([{ rows, merges }]))).toEqual(asText(TABLE));
  });

  it.each([
    ['a title', [['Hiring, 2024'], NAMES], ['A1:C1']],
    ['a tall title', [['Hiring, 2024'], [], NAMES], ['A1:C2']],
    ['names over names', [['Applicant', null, 'Result'], NAMES], ['A1:B1']],
    [
      'a name that is two rows tall',
      [
        ['Applicant', null, 'prediction'],
        ['sex', 'age'],
      ],
      ['A1:B1', 'C1:C2'],
    ],
    [
      'a title and both',
      [['Hiring'], ['sex', 'Details'], [null, 'age', 'prediction']],
      ['A1:C1', 'A2:A3', 'B2:C2'],
    ],
    ['names that are all two rows tall', [NAMES, []], ['A1:A2', 'B1:B2', 'C1:C2']],
  ])('leaves the header to be found under %s', async (_, above, merges) => {
    expect(await read(book([{ rows: [...above, ...PEOPLE], merges }]))).toEqual(asText(TABLE));
  });

  it('tells apart the names that it stands over', async () => {
    const rows = [
      ['sex', 'Spring', null, 'Autumn'],
      [null, 'age', 'hired', 'age', 'hired'],
      ...PEOPLE.map((row) => [...row, ...row.slice(1)]),
    ];
    const [names, ...people] = await read(book([{ rows, merges: ['A1:A2', 'B1:C1', 'D1:E1'] }]));
    expect(names).toEqual(['sex', 'Spring age', 'Spring hired', 'Autumn age', 'Autumn hired']);
    expect(people.length).toBe(40);
  });

  it('in a header of one row takes no person for names', async () => {
    const rows = [['name', null, 'sex'], ...PEOPLE.map(([sex], at) => [`first${at}`, `last${at}`, sex])];
    expect((await read(book([{ rows, merges: ['A1:B1'] }]))).length).toBe(41);
  });

  it('down the side of the table makes no header of its people', async () => {
    const rows = TABLE.map((row, at) => [at ? null : 'Spring', ...row]);
    expect((await read(book([{ rows, merges: ['A1:A41'] }]))).map((row) => row.slice(1))).toEqual(
      asText(TABLE),
    );
  });

  it('that is a footnote is no one’s answer', async () => {
    const result = await audit(book([{ rows: [...TABLE, ['Source: our records']], merges: ['A42:C42'] }]));
    expect([result.rows, result.gap.estimate]).toEqual([40, 0.5]);
  });
});

describe('a number', () => {
  const shown = async (format, values, properties) => {
    const rows = [['id', 'cell'], ...values.map((value, at) => [at, { value, format }])];
    return (await read(book([{ rows }], properties))).slice(1).map(([, cell]) => cell);
  };

  it.each([
    ['00000', [2134, 90210, 2.5], ['02134', '90210', '2.5']],
    ['000\\-00\\-0000', [12345678], ['012-34-5678']],
    ['"E"0000;@', [7], ['E0007']],
    [20, [9.5 / 24, 0], ['09:30', '00:00']],
    ['h:mm:ss AM/PM', [21.5 / 24, 61 / 86400], ['21:30:00', '00:01:01']],
    ['mm:ss.0', [61.5 / 86400], ['00:01:01.500']],
    ['[h]:mm', [1.5, 400, -0.25], ['36:00', '9600:00', '-06:00']],
    [20, [45292.5], ['2024-01-01 12:00:00']],
    [14, [45292, 59, 61, 1e9], ['2024-01-01', '1900-02-28', '1900-03-01', '1000000000']],
    ['[$-407]d. mmmm yyyy;@', [45351], ['2024-02-29']],
    [22, [45292.00069444444, 45292.99999994], ['2024-01-01 00:01:00', '2024-01-02']],
    [22, [45292 + 0.123 / 86400, 45292 + 7 / 86400], ['2024-01-01 00:00:00.123', '2024-01-01 00:00:07']],
    ['"$"#,##0', [38220.456], ['38220.456']],
    ['#,##0.00 "USD";[Red]-#,##0.00', [-1234.567], ['-1234.567']],
    ['0.0%', [0.68912], ['0.68912']],
    ['00.0', [5], ['5']],
    ['00 "days"', [5], ['5']],
  ])('under the format %s is what it stands for', async (format, values, texts) => {
    expect(await shown(format, values)).toEqual(texts);
  });

  it.each([
    ['true', '2028-01-02'],
    ['1', '2028-01-02'],
    ['false', '2024-01-01'],
    ['0', '2024-01-01'],
  ])('counts days by date1904="%s"', async (flag, date) => {
    expect(await shown(14, [45292], `<workbookPr date1904="${flag}"/>`)).toEqual([date]);
  });

  it.each(['UTC', 'America/New_York', 'Asia/Kolkata', 'Pacific/Kiritimati'])(
    'is copied as it is shown, in %s',
    (TZ) => {
      // In New York the clocks skipped 02:30 that day.
      const cells = [
        { value: 2134, format: '00000' },
        { value: 9.5 / 24, format: 21 },
        { value: 45361 + 2.5 / 24, format: 22 },
        { value: '2024-03-10T02:30:00', type: 'd' },
      ];
      const rows = [['sex', 'zip', 'time', 'stamp', 'iso'], ...PEOPLE.map(([sex]) => [sex, ...cells])];
      const { path } = workspace({ 'a.xlsx': workbook(rows) });
      const words = [
        'privatize',
        path('a.xlsx'),
        '--column',
        'sex',
        '--categories=f,m',
        '--epsilon',
        '1',
        '--out',
        path('b.csv'),
      ];
      expect(spawnSync(process.execPath, [CLI, ...words], { env: { ...process.env, TZ } }).status).toBe(0);
      expect(parse(readFileSync(path('b.csv')))[1].slice(1)).toEqual([
        '02134',
        '09:30',
        '2024-03-10 02:30:00',
        '2024-03-10 02:30:00',
      ]);
    },
  );
});

describe('text', () => {
  it('is read from shared strings, with any prefix, runs and escapes, and without reading aids', async () => {
    const cell = (at) => `<x:c t="s"><x:v>${at}</x:v></x:c>`;
    const parts = workbookParts([
      { rows: [['a', 'b', 'c']], more: `<x:row>${[0, 1, 2].map(cell).join('')}</x:row>` },
    ]);
    parts['xl/strings.xml'] =
      '<sst><si><r><t>bo</t></r>\n<r><t>ld &#128512;</t></r></si><si><t>東京</t><rPh><t>トウキョウ</t></rPh></si><si><t>a_x000D_b_x005F_x0041_</t></si></sst>';
    expect((await read(zipped(parts)))[1]).toEqual(['bold 😀', '東京', 'a\rb_x0041_']);
  });

  it('keeps its outer spaces in a copy', async () => {
    const rows = [['sex', ' note '], ...PEOPLE.map(([sex], at) => [sex, [' a', 'a ', ' ', 'a', 7][at % 5]])];
    const { path } = workspace({ 'a.xlsx': workbook(rows) });
    await privatize(path('a.xlsx'), {
      column: 'sex',
      categories: ['f', 'm'],
      epsilon: 1,
      out: path('b.csv'),
    });
    // The sexes take turns, so the copy is shuffled.
    const notesOf = (table) => table.map(([, note]) => String(note)).sort();
    expect(notesOf(parse(readFileSync(path('b.csv'))))).toEqual(notesOf(rows));
  });
});

describe('a formula', () => {
  const withFormulas = (valueOf) => [
    NAMES,
    ...PEOPLE.map(([sex, age, chosen]) => [sex, age, { formula: 'B2>1', ...valueOf(chosen) }]),
  ];
  const AWAITING = '<calcPr fullCalcOnLoad="1"/>';

  it('gives its saved value, and an error or empty text is empty', async () => {
    expect(await read(book([{ rows: withFormulas((value) => ({ value })) }], AWAITING))).toEqual(
      asText(TABLE),
    );
    const odd = withFormulas((chosen) => (chosen ? { type: 'e', value: '#N/A' } : { type: 'str' }));
    expect(new Set((await read(workbook(odd))).slice(1).map((row) => row[2]))).toEqual(new Set(['']));
  });

  it.each([
    ['no value', {}, ''],
    ['a 0 in place of each value', { value: 0 }, AWAITING],
  ])('that was saved with %s is refused', async (_, saved, properties) => {
    const refusal = await audit(book([{ rows: withFormulas(() => saved) }], properties)).catch(
      describeProblem,
    );
    expect(refusal).toMatch(/^Cell C2: .*never calculated/);
  });
});

describe('a row of totals', () => {
  it.each([
    ['a word and a sum', { rows: [...TABLE, ['Summe', null, 20]] }],
    ['a formula alone', { rows: [...TABLE, [null, null, { formula: 'SUM($C$2:C41)', value: 20 }]] }],
    [
      'a formula that was never calculated',
      { rows: [...TABLE, ['Everyone', null, { formula: 'SUBTOTAL(109,C2:C41)' }]] },
    ],
    [
      'the table’s own mark',
      { rows: [...TABLE, ['Everyone', 23, 1]], table: 'ref="A1:C42" totalsRowCount="1"' },
    ],
  ])('is known by %s', async (_, sheet) => {
    const result = await audit(book([sheet]));
    expect([result.rows, result.gap.estimate]).toEqual([40, 0.5]);
    expect(messageOf(result, 'total-rows-skipped')).toContain('1 row of totals, on row 42');
  });

  it('is not a person whose age is the sum of two others', async () => {
    const rows = TABLE.with(9, TABLE[9].with(1, { formula: 'SUM(B8:B9)', value: 61 }));
    expect((await audit(book([{ rows }]))).rows).toBe(40);
  });

  it.each([
    ['f', null],
    ['Women', 'no'],
  ])('is a sum beside %s and %s', async (sex, hired) => {
    const counts = [
      ['sex', 'hired', 'n'],
      ['f', 'yes', 10],
      ['f', 'no', 30],
      ['m', 'yes', 25],
      ['m', 'no', 15],
    ];
    const rows = counts.toSpliced(3, 0, [sex, hired, { formula: 'SUM(C2:C3)', value: 40 }]);
    expect(await read(book([{ rows }]))).toEqual(asText(counts));
  });

  it('is not a person beside whom a small table ends', async () => {
    const beside = [
      ['office', 'staff'],
      ['North', 15],
      ['South', 25],
      ['Total', { formula: 'SUM(F2:F3)', value: 40 }],
    ];
    const rows = TABLE.map((row, at) => [...row, null, ...(beside[at] ?? [])]);
    expect((await read(book([{ rows, table: 'ref="E1:F4" totalsRowCount="1"' }]))).length).toBe(41);
  });

  it.each([
    ['adds up its own row', (line) => `SUM(B${line}:C${line})`],
    ['keeps a running total', (line) => `SUM(C$2:C${line})`],
    ['numbers the rows', (line) => `SUBTOTAL(3,D$1:D${line - 1})`],
    ['fills a gap with the mean', (line) => (line === 41 ? 'AVERAGE(D2:D40)' : undefined)],
  ])('is not a person whose formula %s', async (_, formulaAt) => {
    const rows = [
      [...NAMES, 'more'],
      ...PEOPLE.map((row, at) => [...row, { formula: formulaAt(at + 2), value: at }]),
    ];
    expect((await read(book([{ rows, table: 'ref="A1:D41" totalsRowShown="0"' }]))).length).toBe(41);
  });
});

describe('a hidden column', () => {
  const rows = [
    ['sex', 'age', 'prediction', 'prediction_v2'],
    ...PEOPLE.map(([sex, age, chosen], at) => [sex, age, Number(at < 20), chosen]),
  ];
  const hiding = (min, max = min, how = 'hidden="1"') =>
    book([{ rows, cols: `<cols><col min="${min}" max="${max}" ${how}/></cols>` }]);

  it.each(['hidden="1"', 'width="0"'])('with %s is audited only if it is named', async (how) => {
    const result = await audit(hiding(3, 3, how));
    expect(result.gap.estimate).toBe(0.5);
    expect(messageOf(result, 'hidden-columns')).toContain('hides "prediction"');
    expect((await audit(hiding(3, 3, how), { prediction: 'prediction' })).gap.estimate).toBe(0);
  });

  it('is still audited if it is protected', async () => {
    expect((await audit(hiding(1, 3))).gap.estimate).toBe(0.5);
  });

  it('is a feature only if it is named', async () => {
    const featuresWith = async (options) =>
      (await verify(hiding(2, 3), { label: 'prediction_v2', ...options })).features;
    expect(await featuresWith({})).toEqual(['sex']);
    expect(await featuresWith({ features: ['sex', 'prediction'] })).toEqual(['sex', 'prediction']);
  });

  it('is kept in a copy', async () => {
    const { path } = workspace({ 'a.xlsx': hiding(3) });
    await privatize(path('a.xlsx'), {
      column: 'sex',
      categories: ['f', 'm'],
      epsilon: 1,
      out: path('b.csv'),
    });
    expect(parse(readFileSync(path('b.csv')))[0]).toContain('prediction');
  });
});

it('keeps the fractions of a second that a format shows', async () => {
  const at = (days, format) => ({ value: days + 0.25 / 86400, format });
  const row = [at(45292.375, 'yyyy-mm-dd hh:mm:ss.000'), at(0.375, 'hh:mm:ss.00'), at(0.375, 'hh:mm:ss')];
  const [, first] = await read(book([{ rows: [['stamp', 'lap', 'start'], row, row] }]));
  expect(first).toEqual(['2024-01-01 09:00:00.250', '09:00:00.250', '09:00']);
});

describe('a damaged workbook', () => {
  const sizeAt = (bytes) => bytes.lastIndexOf('PK\x01\x02') + 24;

  it('is refused for one changed letter', async () => {
    const bytes = zipped(workbookParts([{ rows: TABLE }]), 0);
    bytes[bytes.lastIndexOf('<t>f</t>') + 3] ^= 1;
    await expect(audit(bytes)).rejects.toMatchObject({
      code: 'damaged-file',
      message: expect.stringContaining('checksum'),
    });
  });

  it('is not unpacked past the size that it states', async () => {
    const bytes = workbook(TABLE, ' '.repeat(20e6));
    bytes.writeUInt32LE(5000, sizeAt(bytes));
    await expect(audit(bytes)).rejects.toMatchObject({
      code: 'damaged-file',
      message: expect.stringContaining('too many bytes'),
    });
  });

  it.each([
    ['endless nesting', { more: '<a>'.repeat(1e6) }, 'damaged-file'],
    ['an endless value', { more: `<row><c><v>${'1'.repeat(20e6)}</v></c></row>` }, 'too-large'],
    [
      'merges that overlap',
      { more: '<row r="1000000"><c r="Z1"><v>1</v></c></row>', merges: Array(1e4).fill('A2:XFD1048576') },
      'damaged-file',
    ],
  ])('with %s is refused in seconds', async (_, sheet, refusal) => {
    expect(await timedReader()(book([{ rows: TABLE, ...sheet }]), 'a.xlsx')).toEqual({ refusal });
  });
});
