import stringWidth from 'string-width';
import { describe, expect, it } from 'vitest';
import { auditDocument } from '../../src/analyses/audit/describe';
import { lineLink } from '../../src/analyses/figures';
import { heading, paragraph } from '../../src/render/blocks';
import { toMarkdown } from '../../src/render/markdown';
import { plainText, strong } from '../../src/render/rich-text';
import { cellText, numeric, shownTitle, table, tableOf, toRecords, unknown } from '../../src/render/table';
import { inAnyScript, toTerminal } from '../../src/render/terminal';
import { csvText } from '../../src/table/formats/csv/write';
import { csv, run } from '../support/jobs';

const oneColumn = (format, ...cells) => tableOf('T', cells, [['X', format, (cell) => cell]]);

describe('a figure', () => {
  it.each([
    ['share', 0.4485, '44.9%', { 'X (share)': '0.4485' }],
    ['share', 0.00001, '<0.1%', { 'X (share)': '0.00001' }],
    ['fine-share', 0.4485, '44.85%', { 'X (share)': '0.4485' }],
    ['points', 0.07, '7.0', { 'X (points)': '7' }],
    ['count', 1795.25, '1,795', { X: '1795.25' }],
    ['count', '18446744073709551615', '≈1.84e19', { X: '18446744073709551615' }],
    ['decimal', 0.12345, '0.123', { X: '0.12345' }],
    ['thousandths', 2, '2.000', { X: '2' }],
    ['fraction', '2/3', '2/3', { 'X (share)': '0.666666666666667' }],
    ['fraction-and-share', '1/8', '1/8 (12.5%)', { 'X (share)': '0.125' }],
    ['share', null, 'no estimate', { 'X (share)': '' }],
    ['count', unknown('none'), 'none', { X: '' }],
    ['points', { low: 0, high: 0.25 }, '0.0 to 25.0', { 'X, low (points)': '0', 'X, high (points)': '25' }],
    ['hundredths', { low: 0.5, high: null }, '0.50 to ∞', { 'X, low': '0.5', 'X, high': '' }],
    ['share', { low: '1/2', high: '1/2' }, '50.0%', { 'X, low (share)': '0.5', 'X, high (share)': '0.5' }],
    ['fraction', { value: '0', best: '3/4' }, '0 (3/4)', { 'X (share)': '0', 'X, best (share)': '0.75' }],
    [
      'share',
      { value: 0.2, low: 0.1, high: 0.3 },
      '20.0% (10.0 to 30.0)',
      { 'X (share)': '0.2', 'X, low (share)': '0.1', 'X, high (share)': '0.3' },
    ],
  ])('as %s, %j reads %s and is exported as %j', (format, figure, text, exported) => {
    // Blocks travel from a panel to the worker as JSON.
    const block = JSON.parse(JSON.stringify(oneColumn(format, figure)));
    expect(plainText(cellText(block.rows[0][0], block.columns[0]))).toBe(text);
    expect(toRecords(block)).toEqual([Object.keys(exported), Object.values(exported)]);
  });

  it('stands to the right in the terminal and in Markdown', () => {
    const block = oneColumn('share', 0.05, 1);
    expect(toTerminal([block])).toBe('T:\n       X\n    5.0%\n  100.0%\n');
    expect(toMarkdown('R', [block])).toContain('| X |\n| ---: |\n| 5.0% |\n| 100.0% |');
  });
});

describe('in the terminal, a wide character takes two places and a combining one none', () => {
  it('in a table', async () => {
    const names = ['日本語', 'Jose\u0301', '👩‍💻', 'plain'];
    const block = tableOf('T', names, [
      ['Name', 'text', (name) => name],
      ['人数', 'count', () => 7],
    ]);
    expect((await inAnyScript([block])).split('\n').slice(1, -1)).toEqual([
      '  Name    人数',
      '  日本語     7',
      '  Jose\u0301       7',
      '  👩‍💻         7',
      '  plain      7',
    ]);
  });

  it('under a heading', async () => {
    expect(await inAnyScript([heading('性別 e\u0301')])).toBe('性別 e\u0301\n------\n');
  });

  it('in a wrapped paragraph', async () => {
    const wordsByLine = async (word) =>
      (await inAnyScript([paragraph(Array(30).fill(word).join(' '))]))
        .trimEnd()
        .split('\n')
        .map((line) => line.split(' ').length);
    for (const word of ['four', '日本', 'Jose\u0301']) expect(await wordsByLine(word)).toEqual([20, 10]);
  });

  it('whether or not the library of widths is loaded for it', async () => {
    for (let code = 0x21; code < 0x2800; code++) {
      const blocks = [heading(`a${String.fromCharCode(code)}`)];
      expect(await inAnyScript(blocks)).toBe(toTerminal(blocks, 1, stringWidth));
    }
  });
});

describe('an exported table', () => {
  it('keeps its columns in line where only some rows have an interval', () => {
    expect(toRecords(oneColumn('points', 0.1, { low: 0.2, high: 0.3 }, unknown()))).toEqual([
      ['X (points)', 'X, low (points)', 'X, high (points)'],
      ['10', '', ''],
      ['', '20', '30'],
      ['', '', ''],
    ]);
  });

  it('keeps text as it is, gives a line by its number, and names a unit once', () => {
    const columns = [
      'Row',
      'Name',
      'Proof',
      numeric('Size'),
      { title: 'Gap', format: 'points', showsUnit: true },
    ];
    expect(shownTitle(columns.at(-1))).toBe('Gap (points)');
    const row = [lineLink(7), strong('50%'), [lineLink(7), ' differs'], '5 to 8', 0.5];
    expect(toRecords(table('T', columns, [row]))).toEqual([
      ['Row', 'Name', 'Proof', 'Size', 'Gap (points)'],
      ['7', '50%', 'line 7 differs', '5 to 8', '50'],
    ]);
  });

  it('has a header even with no rows', () => {
    expect(toRecords(oneColumn('share'))).toEqual([['X (share)']]);
  });

  it('does not have its negative numbers taken for formulas', () => {
    const records = toRecords(oneColumn('points', -0.015, -1e-10));
    expect([...csvText(records, { delimiter: ',' })][0].content).toBe('X (points)\n-1.5\n-1e-8\n');
  });

  it('of an audit holds the rates that were counted, and numbers in every column of figures', async () => {
    const people = (sex, selected, all) => Array.from({ length: all }, (_, at) => [sex, +(at < selected)]);
    const content = csv([['sex', 'prediction'], ...people('f', 300, 1200), ...people('m', 400, 800)]);
    const tables = auditDocument(await run('audit', content)).filter(({ kind }) => kind === 'table');
    const [header, men, women] = toRecords(tables[1]);
    expect(header).toEqual([
      'Group',
      'Rate (share)',
      '95% interval, low (share)',
      '95% interval, high (share)',
      'People',
    ]);
    expect([women[1], women[4], men[1], men[4]]).toEqual(['0.25', '1200', '0.5', '800']);
    for (const { columns, rows } of tables) {
      const figures = (_, at) => columns[at].format;
      const block = table(
        'T',
        columns.filter(figures),
        rows.map((row) => row.filter(figures)),
      );
      expect(toRecords(block).slice(1).flat().map(Number)).not.toContain(NaN);
    }
  });
});
