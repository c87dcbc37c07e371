import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { workspace } from '../support/cli';
import { codesOf, messageOf, recordsCsv } from '../support/jobs';

const read = (path) => readFileSync(path, 'utf8');

/** Race predicts the label best of all, and the district stands in for it. */
function applicants(change = (person) => person) {
  const random = seededRandom(11);
  const pick = (...values) => values[Math.floor(random() * values.length)];
  const people = Array.from({ length: 3000 }, () => {
    const [sex, race, age] = [pick('female', 'male'), pick('White', 'Black'), pick(20, 30, 40, 50, 60)];
    const district = random() < (race === 'White' ? 0.9 : 0.1) ? 'north' : 'south';
    const chance = (race === 'White' ? 0.38 : 0) + (age > 35 ? 0.3 : 0) + (sex === 'male' ? 0.08 : 0);
    return change({
      sex,
      race,
      age,
      district,
      shift: pick('day', 'night'),
      label: Number(random() < chance),
    });
  });
  return recordsCsv(people);
}
const TABLE = applicants();
const SWAPPED = applicants((person) => ({ ...person, race: person.race === 'White' ? 'Black' : 'White' }));
const columnsOf = (groups) => [...new Set(groups.map(({ column }) => column))];

describe('a protected column is no input', () => {
  it('of a model, unless it is kept', () => {
    const { json, path } = workspace({ 't.csv': TABLE, 'swapped.csv': SWAPPED });
    const flips = (name, ...flags) => {
      const result = json('learn', 't.csv', '--group', 'sex', ...flags, '--out', `${name}.json`);
      const [own, other] = ['t', 'swapped'].map((table) => {
        json(
          'predict',
          `${table}.csv`,
          '--model',
          `${name}.json`,
          '--seed',
          '1',
          '--out',
          `${name}-${table}.csv`,
        );
        return read(path(`${name}-${table}.csv`)).match(/.$/gm);
      });
      return { result, flipped: own.filter((decision, at) => decision !== other[at]).length };
    };
    const { result, flipped } = flips('usual');
    expect(flipped).toBe(0);
    expect(messageOf(result, 'protected-left-out')).toMatch(/"race".*--keep race/);
    expect(messageOf(result, 'reads-sensitive')).toContain('"age"');
    expect(result.otherGaps).toMatchObject([{ column: 'race' }]);
    expect(result.otherGaps[0].gap.low).toBeGreaterThan(0.1);

    const kept = flips('kept', '--keep', 'race,age');
    expect(kept.flipped).toBeGreaterThan(500);
    expect(codesOf(kept.result).join()).not.toMatch(/protected-left-out|reads-sensitive/);
  });

  it('of a mended score, or of a sweep', () => {
    const scored = applicants((person) => ({
      ...person,
      score: person.age / 100 + person.shift.length / 50,
    }));
    const { json } = workspace({ 't.csv': scored });
    const mended = json(
      'learn',
      't.csv',
      '--method',
      'group-blind',
      '--prediction',
      'score',
      '--out',
      'm.json',
    );
    expect(mended.features).toEqual(['age', 'district', 'shift']);
    expect(
      messageOf(json('sweep', 't.csv', '--epsilons', '2', '--seeds', '1'), 'protected-left-out'),
    ).toContain('"race"');
  });

  it('and the group that is trained for cannot be kept as one', () => {
    const { cli } = workspace({ 't.csv': TABLE });
    expect(cli('learn', 't.csv', '--keep', 'sex', '--out', 'm.json').stderr).toContain('trained for');
  });

  it('of the advice, though the smaller table keeps it for audits', () => {
    const { json, path } = workspace({ 't.csv': TABLE });
    // So noisy a label needs more rows to show a loss to be under one point.
    const minimize = (...flags) => json('minimize', 't.csv', '--max-loss', '0.02', ...flags);
    const { recommendation, ...result } = minimize('--out', 's.csv');
    expect(recommendation.features).toEqual(['age', 'district']);
    expect(recommendation.columns.filter(({ isProtected }) => isProtected)).toEqual(
      ['sex', 'race'].map((name) => ({ name, action: 'drop', isProtected: true })),
    );
    expect(columnsOf(recommendation.groups)).toEqual(['sex', 'race']);
    expect(read(path('s.csv'))).toMatch(/^sex,race,age,district,label\n/);
    expect(messageOf(result, 'kept-for-audits')).toContain('--exclude sex,race');

    minimize('--exclude', 'sex,race', '--out', 'without.csv');
    expect(read(path('without.csv'))).toMatch(/^age,district,label\n/);
    expect(minimize('--keep', 'race').recommendation.features).toContain('race');
  });

  it('of a policy or its rules, though the exact ways out keep it', () => {
    const { json, path } = workspace({ 't.csv': TABLE });
    const { policies, features, unequalPrivacy } = json(
      'ways-out',
      't.csv',
      '--rules',
      'r.csv',
      '--questions',
      'q.csv',
    );
    expect(policies.everything.features).toEqual(['age', 'district', 'shift']);
    expect(read(path('r.csv')) + read(path('q.csv'))).not.toMatch(/race|sex/);
    expect(features).toContain('race');
    for (const groups of [policies.asNeeded.groups, unequalPrivacy.costByGroup])
      expect(columnsOf(groups)).toEqual(['sex', 'race']);
  });

  it('even where there is no other', () => {
    const { json, cli } = workspace({
      't.csv': applicants(({ sex, race, label }) => ({ sex, race, label })),
    });
    expect(cli('minimize', 't.csv')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--keep sex'),
    });
    expect(json('ways-out', 't.csv')).toMatchObject({ policies: null, features: ['sex', 'race'] });
  });
});

describe('a model’s decisions are audited by every protected column', () => {
  const audited = ({ groupColumns, otherReadings }) =>
    [{ groupColumns }, ...otherReadings]
      .map((each) => each.groupColumns.map(({ name }) => name).join('+'))
      .sort();

  it.each([
    ['sex', ['race', 'sex'], undefined],
    ['shift', ['race', 'sex', 'shift'], ['shift', 'sex', 'race']],
    ['sex,shift', ['race', 'sex+shift'], ['race']],
  ])('where it was trained for %s', (group, columns, declared) => {
    const { json, path } = workspace({ 't.csv': TABLE });
    json('learn', 't.csv', '--group', group, '--out', 'm.json');
    json('predict', 't.csv', '--model', 'm.json', '--out', 'p.csv');
    const settings = JSON.parse(read(path('p.fairness.json')));
    expect(settings.protected).toEqual(declared);
    expect(JSON.stringify(settings)).not.toContain('favourable');
    for (const audit of [json('audit', 'p.csv'), json('audit', 't.csv', '--model', 'm.json')]) {
      expect(audited(audit)).toEqual(columns);
      expect(audit).toMatchObject({ verdict: 'exceeds', groupColumns: [{ name: 'race' }] });
    }
  });

  it('where it reads a privatized one, in whichever order they are named', () => {
    const { json } = workspace({ 't.csv': TABLE });
    json(
      'privatize',
      't.csv',
      '--column',
      'sex',
      '--epsilon',
      '2',
      '--categories',
      'female,male',
      '--out',
      'p.csv',
    );
    json('learn', 'p.csv', '--method', 'two-step', '--tolerance', '0', '--out', 'm.json');
    const gaps = (...flags) => {
      const audit = json('audit', 'p.csv', '--model', 'm.json', ...flags);
      return Object.fromEntries(
        [audit, ...audit.otherReadings].map(({ groupColumns, gap }) => [groupColumns[0].name, gap.estimate]),
      );
    };
    const alone = { ...gaps('--group', 'race'), ...gaps('--group', 'sex') };
    const { otherReadings, ...lead } = json('audit', 'p.csv', '--model', 'm.json');
    const reads = [lead, ...otherReadings].map(({ groupColumns, readsGroup }) => [
      groupColumns[0].name,
      readsGroup,
    ]);
    expect(Object.fromEntries(reads)).toEqual({ sex: true, race: false });
    expect(gaps()).toEqual(alone);
    expect(gaps('--protected', 'race,sex')).toEqual(alone);
  });
});

describe('a leak', () => {
  const withBonus = (bonusOf) => {
    let at = 0;
    return workspace({
      't.csv': applicants(({ label, ...rest }) => ({ ...rest, bonus: bonusOf(label, at++), label })),
    });
  };
  const COMMANDS = [
    ['learn', '--out', 'm.json'],
    ['sweep', '--epsilons', '2', '--seeds', '1'],
    ['minimize'],
    ['ways-out'],
  ];
  const statuses = ({ cli }, ...flags) =>
    COMMANDS.map(([name, ...own]) => cli(name, 't.csv', ...own, ...flags).status);

  it('by blanks stops all training and advice until it is answered', () => {
    const folder = withBonus((label, at) => (label ? 1000 + at : ''));
    expect(statuses(folder)).toEqual([2, 2, 2, 2]);
    expect(folder.cli('minimize', 't.csv').stderr).toMatch(
      /"bonus" known before[^]*--exclude bonus[^]*--keep bonus/,
    );
    expect(statuses(folder, '--keep', 'bonus')).toEqual([0, 0, 0, 0]);
  });

  it('that errs for some stops training, and leads the advice', () => {
    const folder = withBonus((label, at) => ((at % 50 ? label : 1 - label) ? 'gold' : 'tin'));
    expect(statuses(folder)).toEqual([2, 2, 0, 0]);
    expect(folder.json('minimize', 't.csv').notices[0]).toMatchObject({
      code: 'label-leak',
      answers: [{}, {}],
    });
  });
});
