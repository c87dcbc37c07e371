import { describe, expect, it } from 'vitest';
import { binomial } from '../../src/cohort/people/parts';
import { seededRandom } from '../../src/common/random';
import { audit, explain } from '../../src/index';
import { workspace } from '../support/cli';
import { relativeWidth, WIDEST } from '../support/intervals';
import { csv } from '../support/jobs';

const CLASSES = ['cat', 'dog', 'owl'];
/** For each sex and true class, how many of 1,000 people get each decision. */
const CONFUSION = {
  female: [
    [900, 50, 50],
    [300, 500, 200],
    [50, 50, 900],
  ],
  male: [
    [900, 50, 50],
    [50, 900, 50],
    [50, 50, 900],
  ],
};
const TABLE = Object.entries(CONFUSION).flatMap(([sex, rows]) =>
  rows.flatMap((row, truth) =>
    row.map((n, decision) => ({ sex, y_true: CLASSES[truth], y_pred: CLASSES[decision], n })),
  ),
);
const near = (value) => expect.closeTo(value, 9);
const byClass = (result) =>
  Object.fromEntries([result, ...result.otherReadings].map((each) => [each.class, each.gap.estimate]));

describe('several classes', () => {
  it('are each audited against the rest, the worst first, with the error over them all', async () => {
    const result = await audit(TABLE);
    expect(result).toMatchObject({ class: 'dog', verdict: 'exceeds', confidence: 0.95 });
    expect(byClass(result)).toEqual({ dog: near(0.4), cat: near(250 / 2000), owl: near(150 / 2000) });
    const [{ rates }] = result.criteria.find(({ criterion }) => criterion === 'accuracy-parity').conditions;
    expect(rates.map(({ estimate }) => estimate)).toEqual([near(700 / 3000), near(300 / 3000)]);
    expect((await audit(TABLE, { criterion: 'accuracy-parity' })).gap.estimate).toEqual(near(400 / 3000));
  });

  it('become one where it is picked', async () => {
    expect(await audit(TABLE, { positive: 'owl' })).toMatchObject({
      gap: { estimate: near(0.075) },
      otherReadings: [],
    });
  });

  it('are explained by the worst', async () => {
    expect(await explain(TABLE)).toMatchObject({ gap: { estimate: near(0.4) }, audit: { positive: 'dog' } });
  });

  it('are compared with a baseline class by class, also with one that had a single class', async () => {
    const baseline = async (options) => ({
      name: 'old.json',
      text: JSON.stringify(await audit(TABLE, options)),
    });
    const changes = async (options) => {
      const result = await audit(TABLE, { baseline: await baseline(options) });
      return Object.fromEntries(
        [result, ...result.otherReadings].map((each) => [each.class, each.change.gap.estimate]),
      );
    };
    expect(await changes({})).toEqual({ cat: 0, dog: 0, owl: 0 });
    expect(await changes({ positive: 'owl' })).toEqual({ cat: null, dog: null, owl: 0 });
  });

  it('each get the tables of Local Law 144, and only the wanted one is judged', () => {
    const stages = { Hired: [300, 300], Rejected: [500, 650], Withdrew: [200, 50] };
    const rows = Object.entries(stages).flatMap(([stage, counts]) =>
      ['White', 'Black'].flatMap((race) =>
        ['Female', 'Male'].map((sex, at) => [sex, race, stage, 10 * counts[at]]),
      ),
    );
    const { json, cli } = workspace({ 't.csv': csv([['sex', 'race', 'stage', 'n'], ...rows]) });
    const { tables, verdict } = json('audit', 't.csv', '--standard', 'll144');
    const bySex = tables.filter(({ columns }) => columns.join() === 'sex');
    expect([tables.length, verdict]).toEqual([9, 'within']);
    expect(bySex.map((table) => [table.class, Math.min(...table.rows.map(({ ratio }) => ratio))])).toEqual([
      ['Hired', 1],
      ['Rejected', near(500 / 650)],
      ['Withdrew', 0.25],
    ]);
    expect(cli('audit', 't.csv', '--standard', 'll144').stdout).toContain(
      'Race or ethnicity, class "Withdrew"',
    );
  });

  it.each([
    ['no gap', [0.25, 0.25, 0.25, 0.25]],
    ['a gap in each', [0.45, 0.35, 0.1, 0.1]],
  ])('have intervals that cover all the gaps at once, with %s', async (_, shares) => {
    const random = seededRandom(1);
    const gaps = shares.map((share) => Math.abs(share - 0.25));
    const draw = (sex, chances) => {
      let [people, rest] = [600, 1];
      return chances.map((chance, at) => {
        const n = at === 3 ? people : binomial(people, chance / rest, random);
        [people, rest] = [people - n, rest - chance];
        return { sex, prediction: `c${at}`, n };
      });
    };
    const draws = [];
    for (let run = 0; run < 400; run++) {
      const result = await audit([...draw('f', shares), ...draw('m', [0.25, 0.25, 0.25, 0.25])], {
        count: 'n',
      });
      draws.push(
        [result, ...result.otherReadings]
          .sort((a, b) => a.class.localeCompare(b.class))
          .map(({ gap }) => gap),
      );
    }
    const covered = draws.filter((each) =>
      each.every(({ low, high }, at) => low <= gaps[at] && gaps[at] <= high),
    );
    expect(covered.length / draws.length).toBeGreaterThanOrEqual(0.94);
    // The oracle covers one class, so it is allowed the quantile that covers four.
    const forFour = 2.4977 / 1.96;
    expect(
      relativeWidth(
        draws.map(([first]) => first),
        gaps[0],
        [0, 1],
      ),
    ).toBeLessThan(WIDEST * forFour);
  });
});
