import { describe, expect, it } from 'vitest';
import { applyChange } from '../../src/options/changes';
import { readingOf, recodeChange } from '../../webview/columns/recode-change';
import { absentColumns, forgetting, roleChange, rolesInForce } from '../../webview/columns/role-change';
import { run } from '../support/jobs';

describe('giving a column a role', () => {
  const roles = {
    id: 'identifier',
    sex: 'protected',
    race: 'protected',
    n: 'count',
    a: 'feature',
    b: 'feature',
    y: 'label',
  };
  const after = (settings, moved, role, shown = {}) => {
    const columns = Object.entries({ ...roles, ...shown }).map(([name, role]) => ({ name, role }));
    return applyChange(settings, roleChange(settings, columns, moved, role));
  };

  it('keeps the columns that were guessed to be protected', () =>
    expect(after({}, ['a', 'b'], 'protected')).toEqual({ protected: ['sex', 'race', 'a', 'b'] }));

  it('names as a feature what would be guessed again', () => {
    expect(after({}, ['sex'], 'feature')).toEqual({
      protected: ['race'],
      columns: { sex: { feature: true } },
    });
    expect(after({}, ['id'], 'feature')).toEqual({ columns: { id: { feature: true } } });
    expect(after({}, ['n'], 'feature')).toEqual({ count: '' });
  });

  it('takes it out of its old role, however the settings spell it', () => {
    expect(after({ exclude: ['A'] }, ['a'], 'weight', { a: 'excluded' })).toEqual({ weight: 'a' });
    expect(after({ weight: 'A' }, ['a'], 'label', { a: 'weight' })).toEqual({ label: 'a' });
    expect(after({ label: 'y' }, ['y'], 'prediction')).toEqual({ prediction: 'y', unlabelled: true });
  });

  it('leaves the rest of a crossing as it is', () =>
    expect(after({ group: ['sex', 'race'], groupProbabilities: ['p', 'q'] }, ['race'], 'excluded')).toEqual({
      group: ['sex'],
      groupProbabilities: ['p', 'q'],
      protected: ['sex'],
      exclude: ['race'],
    }));

  it('brings no column back when the last feature is left out', () =>
    expect(after({ features: ['a'] }, ['a'], 'excluded', { b: 'excluded' }).features).toEqual([]));

  it('does not write back a role that the last result still has', () => {
    const found = Object.entries({ ...roles, a: 'protected' }).map(([name, role]) => ({ name, role }));
    const then = (settings, moved, role) => {
      const columns = rolesInForce(found, { protected: ['sex', 'race', 'a'] }, settings);
      return applyChange(settings, roleChange(settings, columns, moved, role));
    };
    expect(then({ protected: ['sex', 'race'] }, ['b'], 'protected').protected).toEqual(['sex', 'race', 'b']);
    expect(then({ label: 'b' }, ['y'], 'excluded')).toEqual({ label: 'b', exclude: ['y'] });
  });

  it('forgets all that is said of a column that is gone', () => {
    const settings = { count: 'gone', person: '', exclude: ['gone', 'a'], columns: { gone: { cost: 2 } } };
    expect(absentColumns(settings, ['a'])).toEqual(['gone']);
    expect(applyChange(settings, forgetting(settings, 'gone'))).toEqual({ person: '', exclude: ['a'] });
  });
});

describe('a column’s values', () => {
  const TABLE = 'race,y\nWhite,1\nWhite,0\nBlack,1\nAsian,0\nOther,1\n';
  const valuesUnder = (race) =>
    run('columnValues', TABLE, { columns: { race } }, { column: 'race', isGroup: true });
  async function recoded(facts, ticked, name) {
    const { written } = await valuesUnder(facts);
    const change = recodeChange(
      facts,
      written,
      written.filter(({ value }) => ticked.includes(value)),
      name,
    );
    return applyChange({ columns: { race: facts } }, { columns: { race: change } }).columns?.race;
  }

  it('are listed as written, with their rows and what they become', async () => {
    const facts = { recode: { rest: ['asian', 'Black'], '': ['Other'] } };
    const { written, groupNames } = await valuesUnder(facts);
    expect(written.map((each) => [each.value, each.rows, readingOf(facts, each)])).toEqual([
      ['Asian', 1, 'rest'],
      ['Black', 1, 'rest'],
      ['Other', 1, ''],
      ['White', 2, 'White'],
    ]);
    expect(groupNames).toEqual(['White', 'rest']);
  });

  it('take what was said of them to their new name', async () =>
    expect(
      await recoded({ reference: 'Black', compare: ['White', 'Black', 'Asian'] }, ['Black', 'Asian'], 'rest'),
    ).toEqual({
      recode: { rest: ['Asian', 'Black'] },
      reference: 'rest',
      compare: ['White', 'rest'],
    }));

  it('can be renamed again before the list has caught up', async () => {
    const { written } = await valuesUnder({ reference: 'Black' });
    const facts = { recode: { first: ['Black'] }, reference: 'first' };
    expect(recodeChange(facts, written, [written[1]], 'second')).toEqual({
      recode: { second: ['Black'] },
      reference: 'second',
    });
  });

  it('can be read as written again, even where a recoding is refused', async () =>
    expect(await recoded({ recode: { p: ['asian'], q: ['Asian'] } }, ['Asian'], null)).toBeUndefined());

  it('are pictured where the settings name a column that is gone', async () => {
    const { columns } = await run('overview', TABLE, { label: 'gone', columns: { lost: { cost: 1 } } });
    expect(columns[0]).toMatchObject({ name: 'race', bars: [0.4, 0.2, 0.2, 0.2] });
    expect(columns[1].classes).toEqual(['0', '1']);
  });
});
