import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { GROUPED_EXAMPLES } from '../../src/analyses/examples';
import { describeRegister, registerTable } from '../../src/analyses/minimize/register/describe';
import { registerOf } from '../../src/analyses/minimize/register/register';
import { shared } from '../../src/analyses/rare';
import { cohortOf } from '../../src/cohort/read';
import { unwatched } from '../../src/common/progress';
import { seededRandom } from '../../src/common/random';
import { minimize } from '../../src/index';
import { toMarkdown } from '../../src/render/markdown';
import { toRecords } from '../../src/render/table';
import { toTerminal } from '../../src/render/terminal';
import { withJoin } from '../../src/runtime/join';
import { openPath } from '../../src/runtime/open-path';
import { workspace } from '../support/cli';
import { sampleFile } from '../support/data';
import { zipped, workbookParts } from '../support/formats';
import { csv, inputOf, recordsCsv, run, unwrapped } from '../support/jobs';

const COST = { estimate: 0.0123, low: 0.01, high: 0.015 };
const keep = (...columns) => columns.map((column) => ({ column, advice: 'keep' }));

/** Records from a function of a seeded draw, with a label `y` that tells nothing. */
function people(count, make, seed = 1) {
  const random = seededRandom(seed);
  const below = (most) => Math.floor(random() * most);
  return Array.from({ length: count }, (_, row) => ({ ...make(below, row), y: below(2) }));
}

const tableOf = (records, settings) => inputOf(recordsCsv(records), { label: 'y', ...settings });

async function registerIn(table, judged = [], monitor = unwatched) {
  const result = await registerOf(await cohortOf(table, GROUPED_EXAMPLES), judged, table.settings, monitor);
  const entry = (name) => result.register.find(({ column }) => column === name);
  const text = () => unwrapped(describeRegister(result));
  return { ...result, entry, text, reveals: (name) => entry(name).reveals[0] };
}

const registered = (records, judged = [], settings = {}) => registerIn(tableOf(records, settings), judged);
const adviceIn = ({ register }) =>
  register.map(({ column, advice, reason }) => `${column} ${advice} ${reason}`);

describe('the rows of the register', () => {
  const records = people(120, (below, row) => ({
    id: row + 1,
    sex: ['female', 'male'][below(2)],
    job: below(3),
    wgt: 1 + below(9) / 4,
    prediction: below(2),
    shoe: below(5),
    same: 'x',
    notes: `seen on day ${row} and sent home`,
    'smoker (LDP eps=1 k=2)': ['yes', 'no'][below(2)],
  }));
  const settings = { weight: 'wgt', exclude: ['shoe'] };

  it('are every column of the table, each with its advice and a reason', async () => {
    const result = await registered(records, [...keep('job'), { column: 'same', advice: 'drop' }], settings);
    expect(adviceIn(result)).toEqual([
      'id drop identifier',
      'sex drop protected',
      'job keep needed',
      'wgt keep weight',
      'prediction drop prediction',
      'shoe drop excluded',
      'same drop constant',
      'notes drop free-text',
      'smoker (LDP eps=1 k=2) drop privatized',
      'y keep label',
    ]);
    expect(result.entry('shoe')).toMatchObject({ fill: null, changed: null, singlesOut: { alone: 0 } });
  });

  it('change no decision where a model does not take them', async () => {
    const result = await registered(records, [{ column: 'job', advice: 'keep', fill: '1', changed: COST }]);
    expect(result.entry('job')).toMatchObject({ fill: '1', changed: COST });
    expect(result.entry('shoe')).toMatchObject({ advice: 'drop', reason: 'not-read', changed: { high: 0 } });
  });

  it('leave out the column that a library’s model adds', async () => {
    const [table, model] = [sampleFile('loans.csv'), sampleFile('loans.lightgbm.txt')];
    const { register } = await minimize(table, { model });
    expect(register.map(({ column }) => column).join()).toBe(readFileSync(table, 'utf8').split('\n')[0]);
    await expect(minimize(table, { model, known: ['model output'] })).rejects.toThrow(
      'no column of the table',
    );
  });

  it('include the nested, the joined and the hidden', async () => {
    const few = people(40, (below, row) => ({ key: row, job: below(3), contact: { mail: `p${row}@x.org` } }));
    const rows = [['job', 'old', 'y'], ...few.map(({ job, y }) => [job, job, y])];
    const { path } = workspace({
      't.jsonl': few.map((record) => JSON.stringify(record)).join('\n'),
      'more.csv': csv([['key', 'shoe'], ...few.map(({ key }) => [key, key % 3])]),
      't.xlsx': zipped(workbookParts([{ rows, cols: '<cols><col min="2" max="2" hidden="1"/></cols>' }])),
    });
    const opened = async (name, join = undefined) => {
      const own = await openPath(path(name), {});
      const { frame } = join ? await withJoin(own, join) : own;
      return registerIn({ frame, settings: { label: 'y' }, monitor: unwatched }, keep('job', 'shoe'));
    };
    const json = await opened('t.jsonl', { join: path('more.csv'), on: 'key' });
    expect(json.entry('contact')).toMatchObject({ role: 'nested', advice: 'drop', identifier: 'email' });
    expect(json.entry('shoe')).toMatchObject({ advice: 'keep', isJoined: true });
    expect((await opened('t.xlsx')).entry('old')).toMatchObject({ advice: 'drop', reason: 'hidden' });
  });

  it('are all shown within 80 columns, and exported as numbers', async () => {
    const names = Array.from({ length: 40 }, (_, at) => `months_since_the_last_missed_payment_${at}`);
    const groups = ['sex', 'race', 'religion', 'disability', 'nationality', 'ethnicity'];
    const wide = people(60, (below) =>
      Object.fromEntries([...names, ...groups].map((name) => [name, below(3)])),
    );
    const loss = { accuracy: COST, auc: { ...COST, low: -0.0001 } };
    const result = await registered(
      wide,
      names.map((column) => ({ column, advice: 'drop', loss })),
    );
    const tables = describeRegister(result).filter(({ kind }) => kind === 'table');
    expect(tables.map(({ rows }) => rows.length)).toEqual([47, 47, 47, 47]);
    const text = toTerminal(tables);
    expect(Math.max(...text.split('\n').map(({ length }) => length))).toBeLessThanOrEqual(80);
    expect(text.match(/1\.2 \(1\.0 to 1\.5\)/g)).toHaveLength(40);
    const [titles, first, ...rest] = toRecords(registerTable(result));
    expect(first[titles.indexOf('Accuracy lost (points)')]).toBe('1.23');
    expect(first[titles.indexOf('AUC lost, low')]).toBe('-0.0001');
    expect(text).toContain('0.012 (0.000 to 0.015)');
    expect(rest).toHaveLength(46);
  });

  it('stay in a report without a constant that few people hold', async () => {
    const table = tableOf(
      people(60, (below, row) => ({ job: row < 2 ? 'astronaut' : 'cook', shoe: below(2) })),
    );
    const result = await registerIn(table, [
      { column: 'job', advice: 'drop', fill: 'astronaut', changed: COST },
      { column: 'shoe', advice: 'drop', fill: '1', changed: COST },
    ]);
    const report = toMarkdown('', await shared(table, (sharing) => sharing.blocks(describeRegister(result))));
    expect(report).toContain('| job | Drop: not needed | (a rare value) | 1.2% (1.0 to 1.5) |');
    expect(report).toContain('| shoe | Drop: not needed | "1" |');
    expect(report).toContain('lawful basis');
    expect(report).not.toContain('astronaut');
  });

  it('can be cancelled, and then made again', async () => {
    const table = tableOf(records);
    for (const stopAt of ['Looking for identifiers', 'Measuring what each column gives away']) {
      const cancel = ({ stage }) => {
        if (stage === stopAt) throw new Error('cancelled');
      };
      await expect(registerIn(table, [], cancel)).rejects.toThrow('cancelled');
    }
    expect((await registerIn(table)).register).toHaveLength(10);
  });
});

describe('how well a column reveals a protected one', () => {
  it('is the squared correlation with the others in one’s cell, for the group that is told best', async () => {
    const records = people(600, (below) => {
      const town = below(12);
      return { race: 'abc'[below(3) ? town % 3 : below(2)], town: `t${town}` };
    });
    const byBruteForce = (group) => {
      const share = records.filter(({ race }) => race === group).length / records.length;
      const excess = ({ race }) => Number(race === group) - share;
      let [xy, xx, yy] = [0, 0, 0];
      for (const person of records) {
        const others = records.filter((other) => other !== person && other.town === person.town);
        const x = others.reduce((sum, other) => sum + excess(other), 0) / (others.length + 1);
        [xy, xx, yy] = [xy + x * excess(person), xx + x * x, yy + excess(person) ** 2];
      }
      return xy ** 2 / (xx * yy);
    };
    const { strength, group } = (await registered(records)).reveals('town');
    expect(strength).toBeCloseTo(Math.max(...['a', 'b', 'c'].map(byBruteForce)), 10);
    expect(strength).toBeCloseTo(byBruteForce(group), 10);
  });

  it('is next to never above 0 for noise, however many values it has', async () => {
    const sizes = Array.from({ length: 120 }, (_, at) => [2, 10, 100, 500, 2000, 1e6][at % 6]);
    const records = people(500, (below) => ({
      race: below(8) ? below(2) : 2 + below(8),
      ...Object.fromEntries(sizes.map((size, at) => [`c${at}`, below(size)])),
    }));
    const strengths = (await registered(records)).register.flatMap(({ reveals }) => reveals);
    expect(strengths).toHaveLength(121);
    expect(strengths.filter(({ strength }) => strength > 0).length).toBeLessThanOrEqual(1);
  });

  it('is whole for a rare group that it gives away, though accuracy hardly moves', async () => {
    const records = people(3000, (below, row) => ({
      religion: row < 8 ? 'jain' : 'ab'[below(2)],
      diet: row < 8 ? 'strict' : `d${below(4)}`,
    }));
    const result = await registered(records, keep('diet'));
    expect(result.reveals('diet').group).toBe('jain');
    expect(result.reveals('diet').strength).toBeGreaterThan(0.99);
    expect(result.text()).toMatch(/"diet" stands in for "religion"\. .*"jain"/);
  });

  it('is found in the ranges of an amount and the words of a note, and may go with coarsening', async () => {
    const records = people(800, (below, row) => {
      const isFemale = below(2);
      return {
        sex: isFemale ? 'female' : 'male',
        height: 1000 * (2 * below(2) + isFemale) + row + 0.5,
        note: `${below(1e6)} called and ${isFemale ? 'she' : 'he'} was out`,
      };
    });
    const result = await registered(records, [
      { column: 'height', advice: 'coarsen', cuts: { edges: [2000], own: [] } },
    ]);
    expect(result.reveals('height').strength).toBeGreaterThan(0.9);
    expect(result.reveals('note').strength).toBe(1);
    expect(result.standIns).toEqual([]);
    expect((await registered(records, keep('height'))).standIns).toMatchObject([
      { column: 'height', of: 'sex' },
    ]);
  });

  it('does not learn a person from their own other rows, or from their count', async () => {
    const once = people(200, (below, row) => ({ who: row, sex: 'fm'[below(2)], badge: `${below(1e6)}x` }));
    const repeated = await registered([...once, ...once, ...once], [], { person: 'who' });
    expect(repeated.reveals('badge').strength).toBe(0);
    const cells = people(30, (below, row) => ({ sex: 'fm'[row % 2], job: below(3), n: 100 + row }));
    expect((await registered(cells, [], { count: 'n' })).entry('n')).toMatchObject({
      reveals: [],
      singlesOut: null,
    });
  });

  it('is corrected for the noise of a privatized column', async () => {
    const records = people(6000, (below) => {
      const sex = Number(below(10) < 3);
      const twin = below(10) ? sex : 1 - sex;
      return {
        'sex (LDP eps=1.0986 k=2)': 'fm'[below(4) ? sex : 1 - sex],
        title: sex,
        twin,
        noise: below(5),
      };
    });
    const result = await registered(records);
    expect(result.reveals('title').strength).toBeGreaterThan(0.9);
    // The true squared correlation is 0.8² × 0.21 / (0.34 × 0.66).
    expect(Math.abs(result.reveals('twin').strength - 0.599)).toBeLessThan(0.1);
    expect(result.reveals('noise').strength).toBe(0);
    expect(result.text()).toContain('corrected for the noise');
  });

  it('is of those who reported, and of the likeliest group where there are only probabilities', async () => {
    const records = people(300, (below, row) => ({
      sex: row < 100 ? ['', 'Prefer not to say'][row % 2] : ['female', 'male'][row % 2],
      asked: row < 100 ? below(3) : 3 + below(3),
      p_white: row % 3 ? 0.9 : 0.2,
      p_black: row % 3 ? 0.1 : 0.8,
      street: row % 3,
    }));
    const result = await registered(records, [], {
      groupProbabilities: ['p_white', 'p_black'],
      protected: ['sex'],
    });
    expect(result.protectedColumns).toEqual([
      { name: 'sex', people: 200, measuredOn: 'values' },
      { name: 'the estimated group', people: 300, measuredOn: 'estimates' },
    ]);
    expect(result.reveals('asked').strength).toBe(0);
    expect(result.entry('street').reveals[1].strength).toBeGreaterThan(0.99);
  });
});

describe('who is unique', () => {
  /** As a group-by counts them. */
  function unique(records, keyOf) {
    const holders = new Map();
    records.forEach((record, row) => {
      const ids = Array.from({ length: record.n ?? 1 }, (_, at) => record.who ?? `${row} ${at}`);
      holders.set(keyOf(record), new Set([...(holders.get(keyOf(record)) ?? []), ...ids]));
    });
    const everyone = (cells) => new Set(cells.flatMap((ids) => [...ids])).size;
    return everyone([...holders.values()].filter(({ size }) => size === 1)) / everyone([...holders.values()]);
  }
  const on = (columns) => (record) => columns.map((column) => record[column]).join();
  const JUDGED = [
    { column: 'age', advice: 'coarsen', cuts: { edges: [10, 20], own: [] } },
    { column: 'job', advice: 'drop' },
    ...keep('zip', 'pets'),
  ];

  it.each([
    ['rows', {}, () => ({})],
    ['counts', { count: 'n' }, (below) => ({ n: below(3) })],
    ['several rows to a person', { person: 'who' }, (below) => ({ who: below(150) })],
  ])('is counted in people, with %s', async (_, settings, more) => {
    const records = people(300, (below) => ({
      ...{ sex: 'fm'[below(2)], age: below(30), zip: below(25), job: below(2), pets: below(4) ** 3 },
      ...more(below),
    }));
    // Those with no label are in the table too.
    for (const record of records.slice(0, 40)) record.y = '';
    const { singlingOut, entry } = await registered(records, JUDGED, settings);
    const known = ['sex', 'age', 'zip', 'job'];
    const band = ({ age }) => Math.floor(age / 10);
    expect(singlingOut).toMatchObject({
      columns: known,
      before: unique(records, on(known)),
      after: unique(records, (each) => `${band(each)} ${each.zip}`),
      withProtected: unique(records, (each) => `${band(each)} ${each.zip} ${each.sex}`),
      everyColumn: { after: unique(records, (each) => `${band(each)} ${each.zip} ${each.pets}`) },
    });
    for (const column of [...known, 'pets']) {
      const others = known.filter((name) => name !== column);
      expect(entry(column).singlesOut).toEqual({
        alone: unique(records, on([column])),
        adds: unique(records, on([...others, column])) - unique(records, on(others)),
      });
    }
  });

  it('is counted on the columns that the user names, or on all where none stands out', async () => {
    const records = people(80, (below, row) => ({ id: row, a: below(9), b: below(9), c: below(9) }));
    const named = await registered(records, keep('a'), { known: ['b', 'a'] });
    expect(named.singlingOut).toMatchObject({ columns: ['a', 'b'], before: unique(records, on(['a', 'b'])) });
    expect(named.text()).toContain('That is on "a" and "b".');
    expect((await registered(records)).singlingOut).toMatchObject({ columns: ['a', 'b', 'c'], basis: 'all' });
    await expect(registered(records, [], { known: ['agee'] })).rejects.toThrow('"agee"');
  });
});

describe('a direct identifier', () => {
  const padded = (number, length) => String(number).padStart(length, '0');
  const word = (at) => `${'BCDFGHKLMN'[at % 10]}a${'bcdfghklmn'[Math.floor(at / 10)]}er`;
  const CARDS = ['4111111111111111', '5555555555554444', '378282246310005', '6011111111111117'];
  const MORE_CARDS = ['4012888888881881', '5105105105105100', '371449635398431', '3530111333300000'];
  const kindOf = async (name, valueAt) => {
    const records = people(60, (below, row) => ({ job: below(2), [name]: valueAt((row * 37) % 60) }));
    return (await registered(records, [], { person: '' })).entry(name).identifier;
  };

  it.each([
    ['name', 'surname', (at) => word(at % 12)],
    ['name', 'c', (at) => `${word(at)} ${word(59 - at)}`],
    ['email', 'c', (at) => `p${at}@example.org`],
    ['telephone', 'mobile', (at) => 7700900000 + 13 * at],
    ['telephone', 'c', (at) => `+44 7700 900${padded(at, 3)}`],
    ['telephone', 'c', (at) => (at % 3 ? '' : `(202) 555-01${padded(at, 2)}`)],
    ['national-number', 'c', (at) => `900-12-${padded(at, 4)}`],
    ['national-number', 'passport_no', (at) => `X${1234500 + at}`],
    ['account-number', 'c', (at) => `DE8937040044053201${padded(at, 4)}`],
    ['account-number', 'c', (at) => [...CARDS, ...MORE_CARDS][at % 8]],
    ['account-number', 'account_number', (at) => 40000000 + 7 * at],
    ['street-address', 'c', (at) => `${at} ${word(at)} Road`],
    ['street-address', 'anschrift', (at) => `Am ${word(at)} ${at}`],
    ['ip-address', 'c', (at) => `192.0.2.${at}`],
    ['ip-address', 'c', (at) => `2001:db8::${at}`],
    ['id', 'customer_id', (at) => 1000 + (at % 20)],
    ['id', 'c', (at) => `APP-${padded(at, 5)}`],
    ['id', 'c', (at) => `123e4567-e89b-12d3-a456-4266141740${padded(at, 2)}`],
  ])('is known as %s in %s (%#)', async (kind, name, valueAt) => {
    expect(await kindOf(name, valueAt)).toBe(kind);
  });

  it.each([
    ['telephone', (at) => ['yes', 'no'][at % 2]],
    ['phone_minutes', (at) => at * 31],
    ['email_domain', (at) => `${word(at % 12)}.org`],
    ['address', (at) => `village${at % 12}`],
    ['account_balance', (at) => 1000000 + at * 977],
    ['account_opened', (at) => `${1960 + at}-01-02`],
    ['income', (at) => 2000000000 + at * 977],
    ['city', (at) => `New ${word(at)}`],
    ['school_name', (at) => word(at % 12)],
    ['app_version', (at) => `1.2.3.${at}`],
    ['year', (at) => 1960 + at],
    ['seen', (at) => `2024-03-01 10:${padded(at, 2)}:00`],
    ['postcode', (at) => `AB${at} 1CD`],
  ])('is not seen in %s', async (name, valueAt) => {
    expect(await kindOf(name, valueAt)).toBeNull();
  });

  it('is named where the user keeps it', async () => {
    const records = people(100, (below, row) => ({ job: below(2), email: `p${row}@example.org` }));
    const table = recordsCsv(records);
    const { register } = await run('minimize', table, { label: 'y', keep: ['email'] });
    expect(register[1]).toMatchObject({ advice: 'keep', reason: 'must-keep', identifier: 'email' });
  });

  it('is named where a model reads it, and none of its values is given', async () => {
    const records = people(60, (below, row) => ({
      job: below(2),
      phone: 7700900100 + row,
      ssn: 900120000 + row,
    }));
    const result = await registered(records, [
      { column: 'phone', advice: 'keep', fill: '7700900130', changed: COST },
      { column: 'ssn', advice: 'coarsen', cuts: { edges: [900120030], own: [] } },
    ]);
    expect(result.text()).toContain('"phone" (telephone numbers) and "ssn" (national numbers)');
    expect(result.text()).toContain('While "phone" and "ssn" are kept, a row can be traced');
    expect(JSON.stringify([result, result.text(), registerTable(result)])).not.toMatch(/7700900|900,?120/);
  });
});
