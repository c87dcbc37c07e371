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
  savedSentence,
  say,
  textOf,
} from '../../src/common/message';
import { isSameNotice } from '../../src/common/notice';
import { banner, notices, paragraph } from '../../src/render/blocks';
import { columnsNamedIn, withoutRows } from '../../src/render/personal';
import { strong } from '../../src/render/rich-text';
import { groupColumn, tableOf } from '../../src/render/table';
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
  const rare = { values: new Set(['pilot', 'job']), groups: new Set(['pilot']) };
  const shared = (...blocks) => toTerminal(withoutRows(blocks, rare));

  it('hides a rare value wherever it is quoted, but no column of that name', () => {
    const blocks = [
      banner('info', SAID, SAID),
      paragraph('So ', strong(SAID), SAID),
      tableOf(SAID, [1], [['Where', 'text', () => SAID]]),
      ...notices([{ code: 'x', message: SAID }]),
    ];
    expect(columnsNamedIn(blocks)).toEqual(new Set(['job']));
    expect(shared(...blocks).match(/"job" holds \(a rare value\)/g)).toHaveLength(7);
    expect(shared(...blocks)).not.toContain('pilot');
  });

  it('hides a saved sentence only if it may quote a rare value', () => {
    expect(shared(paragraph(savedSentence('Few are "pilot".', ['cook', 'pilot'])))).not.toContain('pilot');
    expect(shared(paragraph(savedSentence('Few are "cook".', ['cook'])))).toBe('Few are "cook".\n');
  });

  it('drops a rare group’s row where the column declares groups, whatever its title', () => {
    const rowsUnder = (column) => withoutRows([tableOf('Jobs', ['cook', 'pilot'], [column])], rare)[0].rows;
    expect(rowsUnder(groupColumn((name) => name, 'Job'))).toEqual([['cook']]);
    expect(rowsUnder(['Group', 'text', (name) => name])).toEqual([['cook'], ['pilot']]);
  });
});
