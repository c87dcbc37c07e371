import { describe, expect, it } from 'vitest';
import { audit, learn, predict, verify } from '../../src';
import { workspace } from '../support/cli';
import { codesOf, csv, frameOf, recordsOf } from '../support/jobs';

const NAMES = ['sex', 'age', 'prediction'];
/** 5 of 20 women are selected, and 15 of 20 men. */
const ROWS = Array.from({ length: 40 }, (_, at) =>
  [at % 2 ? 'm' : 'f', 20 + (at % 7), Number(at % 8 < 2 !== (at % 2 === 1))].map(String),
);
const TABLE = [NAMES, ...ROWS];
const read = (text, reading = {}) => recordsOf(frameOf(text, reading));
const audited = (text, options = {}) => audit(Buffer.from(text), { unlabelled: true, ...options });

describe('lines above the header', () => {
  it.each([
    ['keys and values, padded', 'Report,Hiring,\nRun on,2024-01-31,\n,,\n'],
    ['keys and values, with no empty line', 'Report,Hiring\nRun on,2024-01-31\n'],
    ['a title with a comma', 'Hiring, spring\n\n'],
    ['a title as wide as the table', 'Hiring, spring, final\n\n'],
    ['a title wider than the table', 'Hiring, north, south, east, 2024\n\n'],
  ])('are skipped when they are %s', async (_, above) => {
    expect(await read(above + csv(TABLE))).toEqual(TABLE);
    expect(codesOf(await audited(above + csv(TABLE)))).toContain('title-skipped');
  });

  it('are settled by the header row, whatever they hold', async () => {
    const text = `"open\n${'a;b;c;d\n'.repeat(30)}${csv(TABLE)}`;
    const frame = frameOf(text, { headerRow: 32 });
    expect(await recordsOf(frame)).toEqual(TABLE);
    expect(frame.placeOf(0).line).toBe(33);
    await expect(audited(text, { headerRow: 500 })).rejects.toMatchObject({ code: 'bad-header-row' });
  });

  it('do not include a header that an empty line follows', async () => {
    expect(await read(`${NAMES.join()}\n\n${csv(ROWS)}`)).toEqual(TABLE);
  });
});

describe('rows under the header', () => {
  const questions = ['What is your sex?', 'How old are you?', 'Were you chosen?'];
  const ids = NAMES.map((_, at) => `"{""ImportId"":""QID${at}""}"`);

  it.each([
    ['more names', [['GENDER', 'YEARS', 'CHOSEN']]],
    ['questions and their ids', [questions, ids]],
  ])('are no people when they are %s', async (_, under) => {
    const result = await audited(csv([NAMES, ...under, ...ROWS]));
    expect([result.rows, result.gap.estimate]).toEqual([40, 0.5]);
    expect(codesOf(result)).toContain('rows-skipped');
  });

  it('are no people when they are questions over words', async () => {
    const words = ROWS.map(([sex, , chosen]) => [sex, chosen === '1' ? 'yes' : 'no']);
    expect(await read(csv([['Q1', 'Q2'], [questions[0], questions[2]], ...words]))).toEqual([
      ['Q1', 'Q2'],
      ...words,
    ]);
  });

  it.each([[['x', 'NA', '?']], [['f', 'refused', '1']], [['f', 'refused', '']], [['', '<18', '']]])(
    'keep a first person who answered %s',
    async (first) => {
      expect(await read(csv([NAMES, first, ...ROWS]))).toEqual([NAMES, first, ...ROWS]);
    },
  );

  it.each([[['x', 'refused', 'refused']], [['f', 'old', 'maybe']], [['', 'years', '']]])(
    'are asked about when they hold %s, which a person may too',
    async (first) => {
      const text = csv([NAMES, first, ...ROWS]);
      const { answers } = await read(text).catch((error) => error);
      expect(await read(text, answers[0].settings)).toEqual(TABLE);
      expect(await read(text, answers[1].settings)).toEqual([NAMES, first, ...ROWS]);
    },
  );

  it('are no people when SurveyMonkey says what kind of answer each column has', async () => {
    const names = ['Respondent ID', 'Gender', 'Heard of us', 'Hired'];
    const people = ROWS.map(([sex, , chosen], at) => [
      String(at),
      sex,
      at % 3 ? '' : 'Radio',
      chosen === '1' ? 'Yes' : 'No',
    ]);
    for (const kinds of [
      ['', 'Response', 'Radio', 'Response'],
      ['', 'Open-Ended Response', 'Radio', ''],
    ])
      expect(await read(csv([names, kinds, ...people]))).toEqual([names, ...people]);
  });

  it('keep a patient whose outcome was a response', async () => {
    const table = [
      ['id', 'outcome'],
      ...ROWS.map((_, at) => [at ? String(at) : '', at % 3 ? 'None' : 'Response']),
    ];
    expect(await read(csv(table))).toEqual(table);
  });

  it('are settled by the number to skip', async () => {
    const text = csv([NAMES, questions, ...ROWS]);
    expect(await read(text, { skipRows: 0 })).toEqual([NAMES, questions, ...ROWS]);
    expect(await read(text, { skipRows: 31 })).toEqual([NAMES, ...ROWS.slice(30)]);
    await expect(audited(text, { skipRows: 41 })).rejects.toMatchObject({ code: 'no-rows' });
  });
});

describe('a repeated name', () => {
  const text = csv([
    [...NAMES, 'band', 'band'],
    ...ROWS.map((row, at) => [...row, row[0] === ROWS[0][0] ? 'p' : 'q', at < 20 ? 'a' : 'b']),
  ]);

  it('does not matter while it has no role', async () => {
    expect(await audited(text)).toEqual(await audited(csv(TABLE)));
  });

  it('is refused in a role, where each copy can be named', async () => {
    await expect(audited(text, { group: 'band' })).rejects.toMatchObject({
      code: 'repeated-header',
      remedy: expect.stringContaining('"band~1" and "band~2"'),
    });
    const [first, second] = [
      await audited(text, { group: 'band~1' }),
      await audited(text, { group: 'band~2' }),
    ];
    expect([first.gap.estimate, second.gap.estimate]).toEqual([0.5, 0]);
    expect(codesOf(second)).toContain('repeated-name');
  });
});

describe('leading zeros', () => {
  const text = `code,sex,label\n${'0401,f,no\n0401,m,no\n401,f,yes\n401,m,yes\n'.repeat(25)}`;

  it('keep two codes apart', async () => {
    const result = await verify(Buffer.from(text));
    expect(result.verdict).toBe('no-trade-off');
    expect(codesOf(result)).toContain('leading-zeros');
  });

  it('keep them apart in a model', async () => {
    const { path } = workspace({ 'a.csv': text });
    await learn(path('a.csv'), { group: 'sex', positive: 'yes', keep: ['code'], out: path('model.json') });
    await predict(path('a.csv'), { model: path('model.json'), out: path('b.csv'), seed: 1 });
    const [, padded, , bare] = await read({ path: path('b.csv') });
    expect(Number(bare[3]) - Number(padded[3])).toBeGreaterThan(0.9);
  });

  it('do not make codes of scores that are cut off', async () => {
    const table = (seven) => `sex,score,label\n${`f,${seven},1\nm,7,1\nf,3,0\nm,9,0\n`.repeat(25)}`;
    const audited = (seven) => audit(Buffer.from(table(seven)), { threshold: 5 });
    expect(await audited('07')).toEqual(await audited('7'));
  });

  it('leave padded numbers as numbers', async () => {
    const months = await verify(Buffer.from('month,label\n01,a\n02,b\n11,a\n12,b\n'), {
      bins: { month: [6] },
    });
    expect(codesOf(months)).not.toContain('leading-zeros');
  });
});

describe('runs of spaces', () => {
  it('separate values, however they are lined up', async () => {
    const text = TABLE.map((row) => `${row.map((cell) => cell.padStart(12)).join('')} \r\n`).join('');
    expect(await read(text)).toEqual(TABLE);
  });

  it('stay inside quotes, and keep each cell’s place', async () => {
    const frame = frameOf('town   label\n"New  York, NY" 1\nRome   0\nOslo 1\n');
    expect((await recordsOf(frame))[1]).toEqual(['New  York, NY', '1']);
    expect(frame.text.rangeOf({ line: 3, field: 1 }).start).toEqual({ line: 2, character: 7 });
  });

  it('do not make up an empty value', async () => {
    await expect(read('a b c\n1 2 3\n1 2 3\n1  3\n')).rejects.toMatchObject({
      code: 'ragged-row',
      place: { line: 4 },
    });
  });
});

it.each(['f,1', 'f,1,1,1', 'f,"1,1'])('offers to skip the row %s, and then counts it', async (bad) => {
  const text = csv([NAMES, ...ROWS.slice(0, 30), [bad], ...ROWS.slice(30), [bad]]);
  const refusal = await audited(text).catch((error) => error);
  expect(refusal.remedy).toContain('--skip-bad-rows');
  const result = await audited(text, refusal.answers[0].settings);
  expect([result.rows, result.gap.estimate]).toEqual([40, 0.5]);
  expect(result.notices).toContainEqual({
    code: 'bad-rows-skipped',
    message: 'Left out 2 rows that could not be read, the first on line 32.',
  });
});
