import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { audit } from '../../src/index';
import { dataFile, hasData, sampleFile } from '../support/data';
import { rolesIn } from './support';

const isOutcome = ({ role }) => role === 'label' || role === 'prediction';

it.skipIf(!hasData)(
  'on thirty real tables, the roles are found or asked for, and seldom mistaken',
  async () => {
    const tables = JSON.parse(readFileSync(dataFile('real', 'roles.json'), 'utf8'));
    const [wrong, reversed, found, sensitive, missed] = [[], [], [], [], []];
    for (const { file, outcome, favourable, protected: wanted, count, person } of tables) {
      const { columns, questions } = await rolesIn(dataFile('real', file));
      const evident = columns.filter((column) => isOutcome(column) && column.basis === 'evident');
      const offered = (about) =>
        questions.filter((each) => each.about === about).flatMap(({ candidates }) => candidates);
      if (evident.some(({ name }) => name !== outcome)) wrong.push(file);
      if (evident.some(({ name }) => name === outcome) || offered('label').slice(0, 3).includes(outcome))
        found.push(file);

      const said = columns.find(({ name }) => name === outcome).favourable;
      if (said !== undefined && favourable !== null && said !== favourable) reversed.push(file);

      const named = (role) => columns.filter((column) => column.role === role).map(({ name }) => name);
      sensitive.push(...wanted);
      missed.push(
        ...wanted.filter((name) => ![...named('protected'), ...offered('protected')].includes(name)),
      );
      expect([file, named('count'), named('person')]).toEqual([
        file,
        count ? [count] : [],
        person ? [person] : [],
      ]);
    }
    expect(tables).toHaveLength(30);
    expect(wrong.length).toBeLessThanOrEqual(1);
    expect(reversed).toEqual([]);
    expect(found.length).toBeGreaterThanOrEqual(25);
    expect(missed.length).toBeLessThanOrEqual(sensitive.length / 10);
  },
);

describe('no question stands before the answer', () => {
  const tablesIn = (folder) => readdirSync(folder).filter((name) => name.endsWith('.csv'));

  it.each(tablesIn(sampleFile('')))('on the sample %s', async (name) => {
    expect((await rolesIn(sampleFile(name))).asked).toEqual([]);
    if (name !== 'four-rows.csv')
      expect((await audit(sampleFile(name))).questions.filter(({ isOffer }) => !isOffer)).toEqual([]);
  });

  it.skipIf(!hasData)('on the paper’s tables and Adult, whose last column is the label', async () => {
    const paths = [
      ...tablesIn(dataFile('uci')).map((name) => dataFile('uci', name)),
      dataFile('fairness', 'adult.csv'),
    ];
    expect(paths).toHaveLength(19);
    for (const path of paths) {
      const { columns, asked } = await rolesIn(path);
      expect([path, columns.at(-1).role, columns.at(-1).basis, asked]).toEqual([
        path,
        'label',
        'evident',
        [],
      ]);
    }
  });
});
