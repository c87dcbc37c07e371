import { describe, expect, it } from 'vitest';
import { describeMinimize } from '../../../src/analyses/minimize/describe';
import { policiesDocument, summarizePolicies } from '../../../src/analyses/ways-out/describe-policies';
import { seededRandom } from '../../../src/common/random';
import { range } from '../../models/support';
import { dataFile, hasData } from '../../support/data';
import { csv, run, unwrapped } from '../../support/jobs';
import { applicants, holds, noise } from './tables';

const words = (blocks) => unwrapped(blocks).trim();
const chanceOf = (weights, isOn, shift = 0) =>
  1 / (1 + Math.exp(-weights.reduce((total, weight, at) => total + (isOn(at) ? weight : -weight), shift)));

/** Fair coins, each of which moves the log odds of the label by its weight. */
function coins(rows, weights, seed = 1, shift = 0) {
  const random = seededRandom(seed);
  const people = range(rows).map(() => {
    const bits = weights.map(() => Number(random() < 0.5));
    return [...bits, Number(random() < chanceOf(weights, (at) => bits[at], shift))];
  });
  return csv([[...weights.map((_, at) => `x${at}`), 'label'], ...people]);
}

/** The accuracy and the AUC of the best predictor that sees only these coins, over the whole population. */
function truthOf(weights, seen) {
  const mask = seen.reduce((total, at) => total | (1 << at), 0);
  const cells = new Map();
  for (const bits of range(2 ** weights.length))
    cells.set(bits & mask, (cells.get(bits & mask) ?? 0) + chanceOf(weights, (at) => (bits >> at) & 1));
  const chances = [...cells.values()].map((total) => total / 2 ** (weights.length - seen.length));
  let [wins, pairs] = [0, 0];
  for (const one of chances) {
    for (const zero of chances) {
      pairs += one * (1 - zero);
      wins += (one * (1 - zero) * (1 + Math.sign(one - zero))) / 2;
    }
  }
  const right = chances.reduce((total, chance) => total + Math.max(chance, 1 - chance), 0);
  return [right / chances.length, wins / pairs];
}

describe('the advice', () => {
  it('seldom loses more than is allowed, where every column is worth about that much', async () => {
    const [weights, maxLoss] = [[1, 0.4, 0.4, 0.4, 0], 0.02];
    const best = truthOf(weights, range(weights.length));
    let [broken, dropped] = [0, 0];
    for (const seed of range(24)) {
      const { advice } = await run('policies', coins(600, weights, seed), { maxLoss });
      const seen = advice.features.map((name) => Number(name.slice(1)));
      broken += Number(truthOf(weights, seen).some((own, at) => best[at] - own > maxLoss));
      dropped += Number(advice.kind === 'drop');
    }
    // At 5%, more than three of 24 has a chance of 3%.
    expect(broken).toBeLessThanOrEqual(3);
    expect(dropped).toBeGreaterThanOrEqual(12);
  });

  it('keeps the columns that rank people where one label is the likelier for everyone', async () => {
    const table = coins(5000, [0.6, 0.5, 0, 0], 1, -1.5);
    const { advice, metric, register } = await run('minimize', table);
    expect([advice.features, metric]).toEqual([['x0', 'x1'], 'auc']);
    const [first, , useless] = register.map(({ loss }) => loss?.auc);
    expect(first.low).toBeGreaterThan(0.01);
    expect(useless.low).toBeLessThan(0);

    const byAccuracy = await run('policies', table, { metric: 'accuracy' });
    expect(byAccuracy.advice.features).toEqual([]);
    expect(words(summarizePolicies(byAccuracy))).toContain('But the columns do rank people');
  });

  it('does so with three labels too', async () => {
    const random = seededRandom(2);
    const rows = range(2000).map((at) => [
      at % 2,
      Number(random() < 0.5),
      random() < 0.7 ? 'usual' : ['left', 'right'][Number(random() < 0.1) ^ (at % 2)],
    ]);
    const { advice } = await run('policies', csv([['side', 'noise', 'label'], ...rows]), { maxLoss: 0.03 });
    expect(advice.features).toEqual(['side']);
  });

  it('is not spoilt by a column of many surnames, unless they tell something', async () => {
    const table = (byName) => {
      const random = seededRandom(4);
      const rows = range(3000).map(() => {
        const [name, x] = [Math.floor(200 * random()), Number(random() < 0.5)];
        return [`n${name}`, x, Number(random() < 0.2 + 0.2 * x + byName * (name % 2))];
      });
      return csv([['family', 'x', 'label'], ...rows]);
    };
    const { frontier, advice } = await run('minimize', table(0));
    expect(advice.features).toEqual(['x']);
    expect(frontier.at(-1).auc).toBeCloseTo(frontier[1].auc, 2);
    expect((await run('minimize', table(0.5))).advice.features).toContain('family');
  });

  it('keeps a column where the rows cannot show that it can go, and says so first', async () => {
    const result = await run('minimize', coins(120, [1.5, 0.3, 0.3], 3));
    expect(words(describeMinimize(result))).toMatch(
      /^Keep all 3 columns: 120 people are too few to show that dropping any would lose under 1 point/,
    );
    expect(result.heldOut).toBe(120);
  });

  it('drops a column with one value from any table', async () => {
    const rows = range(60).map((at) => [at % 2, 'same', at % 2]);
    const result = await run('minimize', csv([['x', 'kind', 'label'], ...rows]), { keep: ['x'] });
    expect(words(describeMinimize(result))).toMatch(
      /^You could stop collecting 1 of the 2 columns and lose nothing/,
    );
  });

  it('drops people’s names from a table that is too small to drop anything else', async () => {
    const rows = range(120).map((at) => [`Name${at % 37}`, at % 2, Number(at % 2 === 1 && at % 7 > 0)]);
    const { advice } = await run('policies', csv([['first_name', 'x', 'label'], ...rows]));
    expect(advice.dropped).toEqual(['first_name']);
  });

  it('is refused under 40 people, however many rows each has', async () => {
    await expect(run('minimize', coins(39, [1]))).rejects.toMatchObject({ code: 'too-few-rows' });
    const visits = csv([['who', 'x', 'label'], ...range(400).map((at) => [at % 8, at % 3, at % 2])]);
    await expect(run('minimize', visits, { person: 'who' })).rejects.toThrow('only 8 people');
  });

  const german = hasData
    ? [['German Credit', { path: dataFile('fairness', 'german-credit.csv') }, { label: 'credit-risk' }]]
    : [];
  it.each([
    ['useless columns', csv(applicants(600)), {}],
    ['too few rows', coins(120, [1.5, 0.3, 0.3], 3), {}],
    ['noise', csv(noise(1)), { keep: ['q2'] }],
    ...german,
  ])('is the same on the first screen and in minimize, for %s', async (_, table, settings) => {
    const [priced, minimized] = [
      await run('policies', table, settings),
      await run('minimize', table, settings),
    ];
    expect(priced.policies.sameFew.features.toSorted()).toEqual(minimized.recommendation.features.toSorted());
    expect(summarizePolicies(priced).at(-1)).toEqual(describeMinimize(minimized)[0]);
  });

  it('has no caveat about accuracy once AUC alone is chosen', async () => {
    for (const table of [coins(200, [1.5, 0.3]), csv(noise(1))]) {
      const priced = await run('policies', table, { metric: 'auc' });
      const minimized = await run('minimize', table, { metric: 'auc' });
      const prose = [...policiesDocument(priced), ...describeMinimize(minimized).slice(0, 2)];
      expect(words(prose)).not.toMatch(/(an|of|the) accuracy|points?\b/);
      expect(JSON.stringify(minimized.notices)).not.toContain('accuracy');
    }
  });
});

describe('only as needed', () => {
  it.each([1, 2, 3])('asks for a column only just before something reads it (table %i)', async (seed) => {
    const table = coins(2000, [2, 1, 0.8, 0.3, 0], seed);
    const { steps, isByHand, features } = (await run('policies', table, { maxLoss: 0.02 })).policies.asNeeded;
    expect(isByHand).toBe(true);
    /** The rule at which a person stops, and all that they were asked by then. */
    const follow = (bits) => {
      const answer = (column) => String((bits >> Number(column.slice(1))) & 1);
      const fits = ({ when }) => when.every((each) => holds(each, answer(each.column)));
      return steps.flatMap(({ rules }) => rules).find(fits);
    };
    for (const column of features) {
      const other = (bits) => bits ^ (1 << Number(column.slice(1)));
      expect(
        range(32).some((bits) => follow(bits) !== follow(other(bits))),
        column,
      ).toBe(true);
    }
    for (const { ask, rules } of steps)
      expect(rules[0].when.map(({ column }) => column)).toEqual(expect.arrayContaining(ask));
  });

  it('leaves out a column that is kept for want of rows, but that no tree reads', async () => {
    const rows = range(60).map((at) => [at % 2, Number(at === 7), Number(at % 2 === 1 && at > 8)]);
    const { sameFew, asNeeded } = (await run('policies', csv([['x', 'rare', 'label'], ...rows]))).policies;
    expect([sameFew.features, asNeeded.features]).toEqual([['x', 'rare'], ['x']]);
  });
});
