import { describe, expect, it } from 'vitest';
import { toProblem, UserError } from '../../src/common/errors';
import { LazyList } from '../../src/common/listing';
import { publicForm } from '../../src/common/map-messages';
import {
  figure,
  flagHint,
  joined,
  quotedColumn,
  quotedValue,
  quotedValues,
  resting,
  say,
  textOf,
} from '../../src/common/message';
import { isSameNotice } from '../../src/common/notice';
import { banner, chart, folded, heading, notices, paragraph } from '../../src/render/blocks';
import { categoryName, figureOn, groupColumn, restingOn } from '../../src/render/resting';
import { strong } from '../../src/render/rich-text';
import { Sharing } from '../../src/render/shared';
import { tableOf } from '../../src/render/table';
import { toTerminal } from '../../src/render/terminal';
import { within } from '../../src/table/places';

const SAID = say`${quotedColumn('job')} holds ${quotedValue('pilot')}${flagHint('missing')}.`;
const TEXT = '"job" holds "pilot" (--missing).';

describe('a message', () => {
  it('is a plain string where it has no parts, and so is false where it is empty', () => {
    expect(say`${2} of ${'them'}`).toBe('2 of them');
    expect(quotedValues([])).toBe('');
    expect(joined(['', ''])).toBe('');
  });

  it('lists values as a sentence does', () => {
    expect(textOf(quotedValues(['a', 'b', 'c']))).toBe('"a", "b" and "c"');
    expect(textOf(quotedValues(['a', 'b', 'c'], 1))).toBe('"a" and 2 more');
  });

  it('is the same notice with another figure, but not of another column or code', () => {
    const leak = (column, share, code = 'label-leak') => ({
      code,
      message: say`${quotedColumn(column)} gives ${figure(share)}.`,
    });
    expect(isSameNotice(leak('a', '99%'), leak('a', '98%'))).toBe(true);
    expect(isSameNotice(leak('a', '99%'), leak('b', '99%'))).toBe(false);
    expect(isSameNotice(leak('a', '99%'), leak('a', '99%', 'proxy'))).toBe(false);
  });

  it('is a string on an error, and keeps its parts when the error is thrown again', async () => {
    const error = await within('a.csv', () => {
      throw new UserError('x', SAID, SAID, undefined, [{ title: SAID, settings: {} }]);
    }).catch((thrown) => thrown);
    expect([error.message, error.remedy, error.answers[0].title]).toEqual([`In a.csv: ${TEXT}`, TEXT, TEXT]);
    expect(toProblem(error).message).toEqual(say`In a.csv: ${SAID}`);
  });
});

describe('the public form of a result', () => {
  it('has strings at any depth and in any number, and leaves the result as it was', () => {
    const resultWith = (message) => ({
      readings: [{ subgroup: message, problem: { remedy: message } }],
      notices: Array(2000).fill({ code: 'x', message }),
    });
    const result = resultWith(SAID);
    expect(publicForm(result)).toEqual(resultWith(TEXT));
    expect(result).toEqual(resultWith(SAID));
  });

  it('does not take data for a message', () => {
    const result = {
      columns: [{ column: 'a' }],
      message: ['a', 'b'],
      rows: [{ value: 'a' }, { value: 'b' }],
    };
    expect(publicForm(result)).toBe(result);
  });

  it('reads no figures of rows', () => {
    const unread = () => expect.unreachable();
    const row = Object.defineProperty({}, 'phi', { get: unread, enumerable: true });
    const result = {
      lazy: new LazyList(5, unread),
      rows: Array(2000).fill(row),
      notices: [{ message: SAID }],
    };
    const { lazy, rows } = publicForm(result);
    expect(lazy === result.lazy && rows === result.rows).toBe(true);
  });
});

describe('what is shared', () => {
  const sharing = new Sharing(({ name }) => ['pilot', 'job'].includes(name));
  const shared = (...blocks) => toTerminal(sharing.blocks(blocks));
  const LEFT_OUT = 'Figures that would show how a group of under five people fared are left out.\n';

  it('replaces a rare value where it has no figures beside it, but no column of that name', () => {
    const blocks = [
      banner('info', SAID, ''),
      tableOf('Where', [1], [['Where', 'text', () => SAID]]),
      ...notices([{ code: 'x', message: SAID }]),
    ];
    expect(shared(...blocks).match(/"job" holds \(a rare value\)/g)).toHaveLength(3);
    expect(shared(...blocks)).not.toContain('pilot');
  });

  it('loses a finding about a rare value whole, and says so once', () => {
    const finding = paragraph('So ', strong(SAID), ' It earns 91.');
    expect(shared(finding, tableOf(SAID, [91], [['Pay', 'count', (pay) => pay]]))).toBe(LEFT_OUT);
    expect(shared(banner('bad', 'Exceeds', say`${SAID} It earns 91.`))).not.toContain('91');
  });

  it.each([
    [[{ name: 'cook' }, 5, 0], 'A gap of 7.\n'],
    [[{ name: 'cook' }, { name: 'pilot' }], 'A gap.\n'],
    [[{ name: 'cook', people: 4 }], 'A gap.\n'],
    [[1], 'A gap.\n'],
  ])('of words, cells and blocks that rest on %j', (on, said) => {
    expect(shared(paragraph(resting(on, 'A gap of 7.', 'A gap.')))).toBe(said);
    const isShown = (text) => text.includes('7');
    expect(isShown(shared(...restingOn(on, paragraph('7'))))).toBe(isShown(said));
    expect(isShown(shared(tableOf('Gaps', [7], [['Gap', 'count', (gap) => figureOn(on, gap)]])))).toBe(
      isShown(said),
    );
  });

  it('says once in a document that figures are left out, and keeps no heading over nothing', () => {
    const section = (title) => [heading(title), ...restingOn([1], paragraph('7'))];
    const fold = folded('More', paragraph('Stays.'), ...restingOn([1], paragraph('7')));
    expect(
      shared(...section('A'), paragraph('Also.'), ...section('B'), heading('C'), fold, ...section('D')),
    ).toBe(`A\n-\n\n${LEFT_OUT}\nAlso.\n\nC\n-\n\n▸ More\n`);
  });

  it('drops the row and the mark of a rare value', () => {
    const jobs = [{ name: 'cook' }, { name: 'pilot' }];
    const bars = jobs.map((job) => ({ name: categoryName(job), value: 1, low: 0, high: 2 }));
    const [drawn, listed] = sharing.blocks([
      chart({ kind: 'bars', description: 'Pay', series: [], x: { label: 'Pay' }, bars }),
      tableOf('Jobs', jobs, [groupColumn((job) => job), ['Pay', 'count', () => 1]]),
    ]);
    expect(drawn).toMatchObject({ chart: { bars: [bars[0]] } });
    expect(listed).toMatchObject({ rows: [[bars[0].name, 1]] });
  });
});
