import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { learn, predict } from '../../src/index';
import { workspace } from '../support/cli';

const random = seededRandom(1);
const PEOPLE = Array.from({ length: 300 }, () => ({
  sex: random() < 0.5 ? 'f' : 'm',
  pay: Math.round(900 * random()),
  share: Math.round(100 * random()),
}));

const written = (money, percentage) =>
  PEOPLE.map(({ sex, pay, share }) => ({
    sex,
    pay: money(pay),
    share: percentage(share),
    label: Number(pay + 9 * share > 900),
  }));
const [dollars, percent] = [(pay) => `$${pay}`, (share) => `${share}%`];

it('applies a model to numbers in the units of its training, and to no others', async () => {
  const { path } = workspace();
  const model = path('m.json');
  await learn(written(dollars, percent), { method: 'none', out: model });
  const scored = async (name, rows) => {
    await predict(rows, { model, out: path(name), seed: 1 });
    return readFileSync(path(name), 'utf8').replaceAll('$', '');
  };
  expect(await scored('plain.csv', written(String, percent))).toBe(
    await scored('same.csv', written(dollars, percent)),
  );
  await expect(
    scored(
      'a.csv',
      written(dollars, (share) => share / 100),
    ),
  ).rejects.toThrow('"share" has fractions');
  await expect(
    scored(
      'b.csv',
      written((pay) => `€${pay}`, percent),
    ),
  ).rejects.toThrow('"pay" has numbers in €');
});

it('keeps the amounts of under five people out of a linear model', async () => {
  const { path } = workspace();
  const rows = written(String, String).map((row, at) => ({ ...row, bonus: at < 4 ? 73_519 : '' }));
  await learn(rows, { method: 'none', learner: 'linear', holdout: 0, out: path('m.json') });
  const { encoding } = JSON.parse(readFileSync(path('m.json'), 'utf8')).base;
  expect(encoding.find(({ column }) => column === 'bonus')).toMatchObject({ mean: 0, scale: 10_000 });
});
