import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { audit, estimate, learn, predict, privatize } from '../../src/index';
import { workspace } from '../support/cli';
import { codesOf, csv } from '../support/jobs';

const HEADER = ['race', 'job', 'hired', 'other', 'label', 'salary', 'score'];

/** Two groups of 300, which are hired at 70% and 30%, and then some more people. */
function staff(...more: (string | number)[][]): string {
  const random = seededRandom(3);
  const yes = (chance: number): string => (random() < chance ? 'yes' : 'no');
  const rows = Array.from({ length: 600 }, (_, at) => {
    const [hired, job] = [yes(at % 2 ? 0.7 : 0.3), random() < 0.5 ? 'cook' : 'nurse'];
    const label = yes(job === 'cook' ? 0.8 : 0.2);
    return [
      at % 2 ? 'White' : 'Black',
      job,
      hired,
      yes(0.5),
      label,
      30_013 + 97 * at,
      Math.floor(100 * random()),
    ];
  });
  return csv([HEADER, ...rows, ...more]);
}

const ROLES = { group: 'race', prediction: 'hired', label: 'label', favourable: 'yes' };

async function reportOf(command, table: string, options: object, name = 'r.md'): Promise<string> {
  const { path } = workspace({ 't.csv': table });
  await command(path('t.csv'), { ...options, report: path(name) });
  return readFileSync(path(name), 'utf8').replace(/\b[\da-f]{64}\b/, '');
}

describe('a report', () => {
  const oneWhoWas = (hired: string): string => staff(['Sami', 'cook', hired, 'no', 'yes', 50_000, 50]);

  it.each([
    {},
    { criterion: 'demographic-parity', reference: 'White' },
    { criterion: 'impact-ratio' },
    { standard: 'eeoc' },
    { by: 'job', criterion: 'demographic-parity' },
  ])('is the same whatever was decided about a group of one: %j', async (options) => {
    const both = (more = {}) =>
      Promise.all(
        ['yes', 'no'].map((hired) =>
          reportOf(audit, oneWhoWas(hired), { ...ROLES, ...options, ...more }, 'r.html'),
        ),
      );
    const [[hired, refused], whole] = [await both(), await both({ includeRows: true })];
    expect(hired).toBe(refused);
    expect(whole[0]).not.toBe(whole[1]);
    expect(hired).toMatch(/White[^]*left out/);
  });

  it('keeps the gate’s verdict, and the gap between the groups that are not few', async () => {
    const report = await reportOf(audit, oneWhoWas('no'), { ...ROLES, criterion: 'demographic-parity' });
    expect(report).toMatch(/✕ White people were more likely than Black people[^]*The gap exceeds/);
  });

  it.each([
    ['waitlisted', { prediction: 'status', positive: 'waitlisted', favourable: 'waitlisted' }],
    ['died', { prediction: 'score', threshold: 50, score: 'score', label: 'status', positive: 'died' }],
  ])('does not say in everyday words that three people %s', async (value, options) => {
    const rows = Array.from({ length: 400 }, (_, at) => ['FM'[at % 2], at < 3 ? value : 'open', at % 97]);
    const table = csv([['sex', 'status', 'score'], ...rows]);
    const words = /waitlisted|\bdied?\b/;
    expect(await reportOf(audit, table, options)).not.toMatch(words);
    expect(await reportOf(audit, table, { ...options, includeRows: true })).toMatch(/be waitlisted|who died/);
  });

  it('gives every category of Local Law 144, and no other standard’s', async () => {
    const table = oneWhoWas('yes')
      .replace('job', 'sex')
      .replaceAll('cook', 'female')
      .replaceAll('nurse', 'male');
    const options = { prediction: 'hired', favourable: 'yes' };
    expect(await reportOf(audit, table, { ...options, standard: 'll144' })).toMatch(
      /\| Sami.* \| 1 \| 1 \| 100\.0% \|/,
    );
    expect(await reportOf(audit, table, { ...options, standard: 'eeoc' })).not.toContain('Sami');
  });

  it('loses a stratum, and a bin, in which either group has under five people', async () => {
    const pilots = Array.from({ length: 9 }, (_, at) => [
      at < 7 ? 'White' : 'Black',
      'pilot',
      'no',
      'no',
      'no',
      1e6 + at,
      1,
    ]);
    const options = { ...ROLES, criterion: 'demographic-parity', amount: 'salary' };
    expect(await reportOf(audit, staff(...pilots), { ...options, by: 'job' })).not.toContain('pilot');
    const binned = await reportOf(audit, staff(...pilots), {
      ...options,
      by: 'score',
      bins: { score: [50, 100] },
    });
    expect(binned).toContain('| 50 to \\<100 |');
  });

  it.each(['yes', '5', 'White'])(
    'hides a job called %s that one person has, and nothing else',
    async (job) => {
      const report = await reportOf(estimate, staff(['Black', job, 'yes', 'no', 'no', 5, 5]), {
        column: 'hired',
        by: 'job',
      });
      const names = [...report.matchAll(/^\| (\w+) \| \d+ \| (yes|no) \|/gm)].map(
        ([, name, answer]) => `${name} ${answer}`,
      );
      expect(names).toEqual(['cook', 'nurse'].flatMap((name) => [`${name} no`, `${name} yes`]));
      const audited = (table: string) => reportOf(audit, table, ROLES);
      expect(await audited(staff(['Black', job, 'yes', 'no', 'no', 5, 5]))).not.toMatch(
        /rare value|are left out/,
      );
    },
  );

  it('gives no two figures that differ by one person', async () => {
    const tableWith = (hired: string, salary: number): string =>
      staff(['White', 'mayor', hired, 'no', 'yes', salary, 50]).replaceAll('nurse', 'cook');
    const estimated = (table: string) => reportOf(estimate, table, { column: 'hired', by: 'job' });
    expect(await estimated(tableWith('yes', 1))).toBe(await estimated(tableWith('no', 1)));
    const audited = await reportOf(audit, tableWith('yes', 1), { ...ROLES, by: 'job', amount: 'salary' });
    expect(audited).not.toMatch(/\| cook|same job/);
  });

  it('says where its command lacks a value', async () => {
    const report = await reportOf(audit, oneWhoWas('no'), { ...ROLES, compare: ['White', 'sami'] });
    expect(report).toContain("--compare 'White,(a rare value)'");
    expect(report).toContain('put back the value');
  });
});

describe('a model file', () => {
  async function trained(table: string, options: object = {}) {
    const { path } = workspace({ 't.csv': table });
    const given = { label: 'label', group: 'race', exclude: ['hired', 'other'], out: path('m.json') };
    const result = await learn(path('t.csv'), { ...given, ...options });
    const text = readFileSync(path('m.json'), 'utf8');
    return { result, text, model: JSON.parse(text), path };
  }

  it('holds nothing by which a guess of the true groups could be tested', async () => {
    const tables = [staff(), staff().replace('\nBlack', '\nWhite')];
    const [first, second] = await Promise.all(tables.map((table) => trained(table, { method: 'none' })));
    expect(first.text).toBe(second.text);
    expect(first.text).not.toContain(createHash('sha256').update(tables[0]).digest('hex'));
    const reading = await Promise.all(
      tables.map((table, at) =>
        trained(
          table
            .replace('other', 'sex')
            .replace(/^(\w+,\w+,\w+),\w+/gm, (row, start, place) =>
              place === 0 ? row : `${start},${place % (2 + at) ? 'female' : 'male'}`,
            ),
          { method: 'none', exclude: ['hired'], keep: ['sex'] },
        ),
      ),
    );
    expect(reading[0].model.base.encoding).toContainEqual(expect.objectContaining({ column: 'sex' }));
    expect(reading[0].model.training).toEqual(reading[1].model.training);
  });

  it('knows its training rows, in any order and with any groups, and no others', async () => {
    const { path } = await trained(staff(), { method: 'none' });
    const isWarned = async (table: string) =>
      codesOf(await audit(Buffer.from(table), { model: path('m.json') })).includes('trained-on-these-rows');
    const [header, ...rows] = staff().trim().split('\n');
    expect(await isWarned([header, ...rows.reverse()].join('\n').replace('\nBlack', '\nWhite'))).toBe(true);
    expect(await isWarned(staff().replace('cook', 'nurse'))).toBe(false);
  });

  it.each([
    { method: 'two-step', prediction: 'hired', exclude: undefined },
    { method: 'cut-offs', prediction: 'score' },
  ])('of $method treats a group of under five as not having reported', async (options) => {
    const table = staff(...[1, 2, 3].map((score) => ['Sami', 'cook', 'yes', 'no', 'yes', 1, score]));
    const { model, result, path } = await trained(table, { ...options, tolerance: 0.01 });
    expect([model.method, model.groups]).toEqual([options.method, ['Black', 'White']]);
    expect(codesOf(result)).toContain('rare-groups');
    const { notices } = await predict(path('t.csv'), { model: path('m.json'), out: path('p.csv') });
    expect(notices.find(({ code }) => code === 'no-report')?.message).toContain('In 3 rows');
  });

  it('cuts between people’s amounts, and not at one', async () => {
    const { text } = await trained(staff(), {
      method: 'none',
      features: ['salary'],
      label: 'other',
      exclude: [],
    });
    const rich = staff().replace(
      /(yes|no),(\d{5}),/g,
      (_, __, salary) => `${salary > 61_234 ? 'yes' : 'no'},${salary},`,
    );
    const cuts = [...(text + (await trained(rich, { method: 'none' })).text).matchAll(/"below":([\d.]+)/g)];
    expect(cuts.length).toBeGreaterThan(0);
    expect(cuts.map(([, cut]) => Number(cut)).filter((cut) => cut % 10 !== 0)).toEqual([]);
  });

  it('keeps of a recoding only what is common, absent from the table, or a mark of absence', async () => {
    const table = staff(['Black', 'Chef de rang', 'no', 'no', 'no', -999, 1]);
    const columns = { job: { recode: { staff: ['cook', 'Chef de rang', 'waiter'] } } };
    const { model } = await trained(table, { method: 'none', columns, missing: [-999, 'chef de rang'] });
    expect(model.reading).toMatchObject({
      missing: ['-999'],
      recode: { job: { staff: ['cook', 'waiter'] } },
    });
  });

  it('is refused where it would have to name an outcome of under five people', async () => {
    const table = staff(['Black', 'cook', 'no', 'no', 'fraud', 1, 1]);
    await expect(trained(table, { positive: 'fraud' })).rejects.toMatchObject({ code: 'rare-outcome' });
  });
});

it('the settings beside a copy name no rare value that the copy has lost', async () => {
  const { path } = workspace({ 't.csv': staff(['Sami', 'pilot', 'no', 'no', 'no', 1, 1]) });
  const options = {
    column: 'race',
    categories: ['Black', 'White'],
    epsilon: 1,
    missing: ['Sami', 'pilot', 'NA'],
  };
  await privatize(path('t.csv'), { ...options, out: path('p.csv') });
  expect(JSON.parse(readFileSync(path('p.fairness.json'), 'utf8')).missing).toEqual(['pilot', 'NA']);
});

it('no seed repeats the noise of a privatized copy', async () => {
  const { path } = workspace({
    't.csv': csv([['race'], ...Array.from({ length: 200 }, (_, at) => [at % 7 < 3 ? 'a' : 'b'])]),
  });
  const options = { column: 'race', categories: ['a', 'b'], epsilon: 1 };
  const seeded = privatize(path('t.csv'), { ...options, out: path('s.csv'), seed: 1 } as never);
  await expect(seeded).rejects.toMatchObject({ code: 'bad-flag' });
  for (const name of ['a.csv', 'b.csv']) await privatize(path('t.csv'), { ...options, out: path(name) });
  expect(readFileSync(path('a.csv'), 'utf8')).not.toBe(readFileSync(path('b.csv'), 'utf8'));
});
