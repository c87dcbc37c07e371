import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { privatize } from '../../src/index';
import { workspace } from '../support/cli';
import { recordsCsv } from '../support/jobs';

const random = seededRandom(1);
const below = (count) => Math.floor(random() * count);
const coin = () => (random() < 0.5 ? 'f' : 'm');
const times = (length, make) => Array.from({ length }, (_, at) => make(at));
const SEX = { column: 'sex', epsilon: 1, categories: ['f', 'm'] };
const FLAGS = [
  'privatize',
  't.csv',
  '--column',
  'sex',
  '--epsilon',
  '1',
  '--categories',
  'f,m',
  '--out',
  'p.csv',
];

async function privatized(rows, options = {}) {
  const { path } = workspace();
  const result = await privatize(rows, { ...SEX, out: path('p.csv'), ...options });
  const [header, ...records] = parse(readFileSync(path('p.csv')));
  return { ...result, names: header.slice(1), records };
}

const asked = (rows, options) =>
  privatized(rows, options).then(
    () => [],
    (error) => error.question?.candidates ?? Promise.reject(error),
  );

describe('a column that gives the attribute away', () => {
  const places = times(60, () => ({ sex: coin(), zip: 10_000 + below(80_000) }));
  const rows = times(1200, () => places[below(60)]).map(({ sex, zip }) => ({
    sex,
    zip,
    title: sex === 'f' && random() < 0.16 ? 'Mrs' : 'none',
    band: below(4),
  }));

  it('stops the command line, which writes nothing and gives a line that works', () => {
    const { cli, path } = workspace({ 't.csv': recordsCsv(rows) });
    const { status, stderr } = cli(...FLAGS, '--drop', 'zip', '--report', 'r.md');
    expect([status, readdirSync(path('.'))]).toEqual([2, ['t.csv']]);
    expect(stderr).toContain('--keep title');
    const [, line] = /^fair-audit (.*)$/m.exec(stderr);
    expect(cli(...line.split(' ')).status).toBe(0);
    expect(readFileSync(path('p.csv'), 'utf8')).toMatch(/^sex \(ldp eps=1 k=2\),band\n/);
  });

  it('is dropped or kept, each by itself', async () => {
    expect(await asked(rows)).toEqual(['zip', 'title']);
    expect(await asked(rows, { keep: ['ZIP'] })).toEqual(['title']);
    expect(await privatized(rows, { drop: ['title'], keep: ['zip'] })).toMatchObject({
      names: ['zip', 'band'],
      dropped: ['title'],
      exposedBy: ['zip'],
    });
  });

  it('is judged as it is written, however the settings exclude or recode it', async () => {
    const columns = { title: { recode: { none: ['Mrs'] } } };
    expect(await asked(rows, { exclude: ['zip'], columns })).toEqual(['zip', 'title']);
  });

  it.each([
    ['Yes', 'yes'],
    ['1', '1.0'],
    ['a', 'a '],
  ])('by writing one value as %j and as %j', async (own, other) => {
    const joined = times(200, coin).map((sex) => ({ sex, member: sex === 'f' ? own : other }));
    expect(await asked(joined)).toEqual(['member']);
    expect(await asked(Buffer.from(recordsCsv(joined)))).toEqual(['member']);
  });

  it('is not kept by the setting "keep", which the copy carries as it was', () => {
    const settings = { version: 2, keep: ['title', 'zip'], person: '' };
    const { cli, path } = workspace({
      't.csv': recordsCsv(rows),
      't.fairness.json': JSON.stringify(settings),
    });
    expect(cli(...FLAGS).status).toBe(2);
    expect(cli(...FLAGS, '--drop', 'title', '--keep', 'zip', '--keep', 'band').status).toBe(0);
    expect(JSON.parse(readFileSync(path('p.fairness.json'), 'utf8')).keep).toEqual(['zip']);
  });

  it.each([
    [{ drop: ['zip'], keep: ['zip'] }, 'in both'],
    [{ drop: ['sex'] }, 'the column to privatize'],
    [{ keep: ['zap'] }, 'no column "zap"'],
  ])('cannot be answered with %j', async (options, cause) => {
    await expect(privatized(rows, options)).rejects.toThrow(cause);
  });

  const word = () => String.fromCharCode(65 + below(26), ...times(5, () => 97 + below(26)));
  it.each([
    ['Vorname', word, true],
    ['customer_last_name', word, true],
    ['c7', () => `${word()} van ${word()}`, true],
    ['note', () => (random() < 0.1 ? `write to ${word()}@example.org` : 'none'), true],
    ['school_name', word, false],
    ['email_opt_in', () => (random() < 0.5 ? 'yes' : 'no'), false],
    ['patient_id', word, false],
  ])('by names or addresses, in %s: %#', async (name, make, isAsked) => {
    expect(await asked(times(300, () => ({ sex: coin(), [name]: make() })))).toEqual(isAsked ? [name] : []);
  });

  it.each([
    ['a field', (sex) => ({ at: random(), salutation: sex === 'f' ? 'Ms' : 'Mr' }), true],
    [
      'a word in a list',
      (sex) => [...times(below(30), word), ...(sex === 'f' && random() < 0.3 ? ['ivf'] : [])],
      true,
    ],
    ['a name', () => ({ contact: { surname: word() } }), true],
    ['nothing', () => ({ tags: [word()], at: random() }), false],
  ])('inside a nested column, by %s', async (_, make, isAsked) => {
    const nested = times(600, coin).map((sex) => ({ sex, band: below(3), more: make(sex) }));
    expect(await asked(nested)).toEqual(isAsked ? ['more'] : []);
    expect((await privatized(nested, { drop: ['more'] })).names).toEqual(['band']);
  });

  it('is no person, though it is named like an id', async () => {
    const tracts = rows.map(({ sex, zip }) => ({ sex, tract_id: zip }));
    expect(await asked(tracts)).toEqual(['tract_id']);
  });
});

describe('the order of the rows', () => {
  const tokens = times(1200, () => random().toString(36).slice(2));
  const rowsBy = (sexAt) => tokens.map((token, at) => ({ sex: sexAt(at), token }));

  it.each([
    ['sorted', (at) => (at < 500 ? 'f' : 'm')],
    ['sorted within sites', (at) => (at % 30 < 12 ? 'f' : 'm')],
    ['taking turns', (at) => 'fm'[at % 2]],
    ['taking turns in pairs', (at) => 'ffmm'[at % 4]],
    ['with one run of a tenth', (at) => (at < 120 ? 'f' : coin())],
  ])('%s is shuffled, and each row stays whole', async (_, sexAt) => {
    const rows = rowsBy(sexAt);
    const { shuffled, notices, records } = await privatized(rows, { epsilon: 50 });
    expect([shuffled, notices.map(({ code }) => code)]).toEqual([
      true,
      expect.arrayContaining(['rows-shuffled']),
    ]);
    expect(records.map(String).sort()).toEqual(rows.map(({ sex, token }) => `${sex},${token}`).sort());
    // Of 1,200 rows, a random order leaves one in its place on average.
    expect(records.filter(([, token], at) => token === tokens[at]).length).toBeLessThan(15);
  });

  it('stays as it is where it tells nothing', async () => {
    const { shuffled, records } = await privatized(rowsBy(coin));
    expect([shuffled, records.map(([, token]) => token)]).toEqual([false, tokens]);
  });

  it('cannot be hidden while a column numbers it', async () => {
    expect(await asked(times(400, (at) => ({ sex: at < 200 ? 'f' : 'm', row: at })))).toEqual(['row']);
  });

  it('of a count table does not follow the true values', async () => {
    const cells = [
      ['f', 'z'],
      ['f', 'y'],
      ['m', 'x'],
      ['m', 'y'],
      ['m', 'z'],
      ['f', 'x'],
    ];
    const { records } = await privatized(
      cells.map(([sex, site]) => ({ sex, site, n: 500 })),
      { count: 'n' },
    );
    expect(records.map(([sex, site]) => site + sex)).toEqual(['xf', 'xm', 'yf', 'ym', 'zf', 'zm']);
  });
});

describe('a person with several rows', () => {
  const sexes = times(200, coin);
  const visits = (name, sexOf = (row) => sexes[row % 200]) =>
    times(2400, (row) => ({ sex: sexOf(row), [name]: 1000 + (row % 200), month: Math.floor(row / 200) }));
  const reportsIn = ({ records }) => new Set(records.map(([sex, id]) => `${id} ${sex}`)).size;

  it('takes one draw, and their id is not asked about', async () => {
    expect(reportsIn(await privatized(visits('member_no')))).toBe(200);
  });

  it('takes one draw though a row of theirs differs, from their usual value', async () => {
    const slipping = visits('user_id', (row) => (row < 200 && row % 6 === 0 ? 'f' : sexes[row % 200]));
    await expect(privatized(slipping)).rejects.toMatchObject({ question: { about: 'person' } });
    const { records } = await privatized(slipping, { epsilon: 50, person: 'user_id' });
    expect(records.filter(([sex, id]) => sex !== sexes[id - 1000])).toEqual([]);
  });

  it('stays one person under a random number, where their id is dropped', async () => {
    const { path } = workspace();
    const byGroup = visits('user_id', (row) => (row % 200 < 100 ? 'f' : 'm'));
    expect(await asked(byGroup)).toEqual(['user_id']);
    await privatize(byGroup, { ...SEX, epsilon: 50, drop: ['user_id'], out: path('p.csv') });
    const [, ...records] = parse(readFileSync(path('p.csv')));
    expect([reportsIn({ records }), new Set(records.map(([, id, month]) => `${id} ${month}`)).size]).toEqual([
      200, 2400,
    ]);
    expect(await asked(records.map(([sex, id]) => ({ sex, user_id: id })))).toEqual([]);
    expect(JSON.parse(readFileSync(path('p.fairness.json'), 'utf8')).person).toBe('user_id');
  });

  it('is refused where the value is not theirs for good', async () => {
    await expect(privatized(visits('ref', coin), { person: 'ref' })).rejects.toMatchObject({
      code: 'value-changes',
    });
  });

  it('is asked about where nothing names them', async () => {
    const error = await privatized(visits('c1')).catch((each) => each);
    const { settings } = error.question.answers.at(-1);
    expect(settings).toEqual({ person: 'c1' });
    expect(reportsIn(await privatized(visits('c1'), settings))).toBe(200);
  });
});
