import { describe, expect, it } from 'vitest';
import { csv, run } from '../support/jobs';

describe('what is said of one column', () => {
  const table = csv([
    ['sex', 'race', 'score', 'y'],
    ...Array.from({ length: 900 }, (_, at) => [
      ['f', 'm', 'other'][at % 3],
      ['a', 'b', 'other'][Math.floor(at / 3) % 3],
      at % 10,
      Number(at % 10 > 3),
    ]),
  ]);
  const audit = (columns) =>
    run('audit', table, { label: 'y', columns: { ...columns, score: { threshold: 5, ...columns.score } } });

  it('leaves the same value of another column a group', async () => {
    const result = await audit({ sex: { didNotSay: ['other'] } });
    const groups = [result, ...result.otherReadings].map(({ groupColumns, groups }) => [
      groupColumns[0].name,
      groups.map(({ name, reported }) => `${name} ${reported}`),
    ]);
    expect(Object.fromEntries(groups)).toEqual({
      sex: ['f 300', 'm 300'],
      race: ['a 300', 'b 300', 'other 300'],
    });
  });

  it('compares the rest where one of the groups to compare comes to mean “did not say”', async () => {
    const result = await audit({ race: { compare: ['a', 'b', 'other'], didNotSay: ['other'] } });
    const byRace = [result, ...result.otherReadings].find(
      ({ groupColumns }) => groupColumns[0].name === 'race',
    );
    expect(byRace.groups.map(({ name, compared }) => [name, compared])).toEqual([
      ['a', true],
      ['b', true],
    ]);
  });

  it('holds for the decisions, whatever is said of the label', async () => {
    expect((await audit({ y: { favourable: '1' } })).favourable).toBe(1);
    expect((await audit({ y: { favourable: '1' }, score: { favourable: 0 } })).favourable).toBe(0);
  });
});
