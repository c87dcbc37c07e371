import { describe, expect, it } from 'vitest';
import { summarizeModelNeeds } from '../../src/analyses/minimize/model/describe';
import { holdOut } from '../../src/cohort/people/parts';
import { sum } from '../../src/common/arithmetic';
import { seededRandom } from '../../src/common/random';
import { plainText } from '../../src/render/rich-text';
import { plainChannel } from '../../src/stats/channels/channel';
import { modelOf, needsOf } from '../support/given-models';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';

const drawn = (rows, seed, draw) => {
  const random = seededRandom(seed);
  return Array.from({ length: rows }, (_, row) => draw((values) => Math.floor(random() * values), row));
};
const judgementOf = ({ judged }, name) => judged.find(({ column }) => column === name);
const answerOf = (result) =>
  summarizeModelNeeds(result).flatMap((block) => (block.kind === 'paragraph' ? plainText(block.text) : []));
const groupingOf = (records, name) => {
  const names = [...new Set(records.map((record) => record[name]))];
  const reports = Uint8Array.from(records, (record) => names.indexOf(record[name]));
  const columns = [{ name, epsilon: Infinity }];
  return { columns, names, reports, channel: plainChannel(names.length), notices: [] };
};

describe('the changes that are counted', () => {
  const records = drawn(900, 1, (below) => ({
    sex: 'fm'[below(2)],
    pay: below(30),
    town: 'abcd'[below(4)],
    pets: below(3),
  }));
  const score = ({ sex, pay, town, pets }) => pay + (sex === 'm' ? 2 : 0) + (town === 'a' ? 4 : 0) + pets / 2;
  const RULES = {
    'two classes': [(record) => score(record) > 18, ['no', 'yes']],
    'three classes': [(record) => Math.min(2, Math.floor(score(record) / 12)), ['low', 'middle', 'high']],
    'a model that draws': [(record) => Math.min(1, score(record) / 32), ['no', 'yes']],
  };
  const COUNTS = Float64Array.from(records, (_, row) => 1 + (row % 4));
  const CASES = Object.keys(RULES).flatMap((kind) => [
    [kind, 'one person', undefined],
    [kind, 'several', COUNTS],
  ]);

  it.each(CASES)('are those of brute force, for %s with %s in a row', async (kind, _, counts) => {
    const [rule, classes] = RULES[kind];
    const model = modelOf(records, rule, { classes, traits: { sex: { sensitivity: 'protected' } } });
    const people = { counts, groupings: [groupingOf(records, 'sex')] };
    const result = await needsOf(model, { maxLoss: 0.12 }, people);
    const [first, second] = holdOut({ rows: Uint32Array.from(records.keys()), counts }, 0.5, 1);
    const changed = (part, constants, holds = (record) => !!record) => {
      const own = [...part.rows].map((row, at) => [
        records[row],
        (part.counts?.[at] ?? 1) * holds(records[row]),
      ]);
      const moved = own.map(
        ([one, count]) => count * Math.min(1, Math.abs(rule(one) - rule({ ...one, ...constants }))),
      );
      return sum(moved) / sum(own.map(([, count]) => count));
    };
    const constantsOf = (names) =>
      Object.fromEntries(
        names.map((name) => [name, records[0][name].constructor(judgementOf(result, name).fill)]),
      );

    expect(result.together.columns.length).toBeGreaterThan(0);
    for (const { column, columns = [column], ...figures } of [...result.alone, result.together]) {
      expect(figures.changed.estimate).toBeCloseTo(changed(second, constantsOf(columns)), 12);
      for (const { group, changed: own } of figures.groups)
        expect(own.estimate).toBeCloseTo(
          changed(second, constantsOf(columns), ({ sex }) => sex === group),
          12,
        );
    }
    const best = Math.min(...[...'abcd'].map((town) => changed(first, { town })));
    expect(changed(first, constantsOf(['town']))).toBeCloseTo(best, 12);
    const depending = records.map(
      (one, row) => (counts?.[row] ?? 1) * Math.abs(rule({ ...one, sex: 'f' }) - rule({ ...one, sex: 'm' })),
    );
    expect(result.protectedInputs).toMatchObject([
      { column: 'sex', values: 2, people: Math.ceil(sum(depending)) },
    ]);
  });
});

describe('on fresh rows', () => {
  const WEIGHTS = { a: 1, b: 2, c: 3, d: 5, e: 8 };
  const rule = ({ main, a, b, c, d, e }) => main + a + 2 * b + 3 * c + 5 * d + 8 * e >= 60;
  const draw = (below) => ({
    main: below(100),
    a: below(2),
    b: below(2),
    c: below(2),
    d: below(2),
    e: below(2),
  });
  /** Everyone who could be drawn, each as likely as any other. */
  const POPULATION = Array.from({ length: 3200 }, (_, at) => ({
    main: at >> 5,
    ...Object.fromEntries(Object.keys(WEIGHTS).map((name, bit) => [name, (at >> bit) & 1])),
  }));
  const truths = new Map();
  function truthOf(result, names) {
    const constants = Object.fromEntries(names.map((name) => [name, Number(judgementOf(result, name).fill)]));
    const key = JSON.stringify(constants);
    if (!truths.has(key))
      truths.set(key, POPULATION.filter((one) => rule(one) !== rule({ ...one, ...constants })).length / 3200);
    return truths.get(key);
  }
  const holds = ({ low, high }, truth) => Number(low <= truth && truth <= high);
  const [RUNS, MAX_LOSS] = [120, 0.04];

  it.each([
    ['each row is a person', 1],
    ['each person has two rows alike', 2],
  ])('the stated shares hold at their confidence, where %s', async (_, copies) => {
    const results = [];
    for (let seed = 0; seed < RUNS / copies; seed++) {
      const records = drawn(1000, 100 + seed, draw).flatMap((one) => Array(copies).fill(one));
      const codes = Uint32Array.from(records, (_one, row) => row / copies);
      const persons = copies > 1 ? { column: 'id', codes, count: 1000 } : undefined;
      results.push(await needsOf(modelOf(records, rule), { maxLoss: MAX_LOSS, seed }, { persons }));
    }
    const share = (test) => sum(results.map(test)) / results.length;
    const alone = results.flatMap((result) =>
      result.alone.map(({ column, changed }) => holds(changed, truthOf(result, [column]))),
    );
    const together = (result) => truthOf(result, result.together.columns);
    expect(sum(alone) / alone.length).toBeGreaterThan(0.935);
    expect(share((result) => holds(result.together.changed, together(result)))).toBeGreaterThan(0.92);
    expect(share((result) => Number(together(result) > MAX_LOSS))).toBeLessThanOrEqual(0.025);
    expect(share(({ together: { columns } }) => columns.length)).toBeGreaterThan(2);
    // Either constant for "e" changes 8 in 200.
    const ofE = results.map((result) => judgementOf(result, 'e').changed);
    expect(coverageOf(ofE, 0.04)).toBeGreaterThan(0.9);
    expect(relativeWidth(ofE, 0.04, [0, 1])).toBeLessThan(WIDEST);
  });
});

describe('the advice', () => {
  it('drops one of two twins, though either can go alone', async () => {
    const records = drawn(3000, 2, (below) => {
      const pay = below(10);
      return { pay, salary: pay };
    });
    const result = await needsOf(modelOf(records, ({ pay, salary }) => Math.max(pay, salary) >= 5));
    expect(result.alone.map(({ changed }) => changed.estimate)).toEqual([0, 0]);
    expect(result.judged.map(({ reason }) => reason)).toEqual(['not-needed', 'covers-for-others']);
  });

  it('drops the twin that costs more, and never one that must be kept', async () => {
    const records = drawn(3000, 2, (below) => {
      const pay = below(10);
      return { pay, salary: pay };
    });
    const model = modelOf(records, ({ pay, salary }) => Math.max(pay, salary) >= 5);
    expect((await needsOf(model, { costs: [1, 3] })).together.columns).toEqual(['salary']);
    expect((await needsOf(model, { costs: [1, 3], keep: [1] })).together.columns).toEqual(['pay']);
  });

  it('keeps what a model needs for its few yeses', async () => {
    const records = drawn(30_000, 3, (below) => ({ risk: below(200), pets: below(3) }));
    const result = await needsOf(modelOf(records, ({ risk }) => risk === 0));
    expect(judgementOf(result, 'risk').changed.high).toBeLessThan(0.01);
    expect(result.together.columns).toEqual(['pets']);
    expect(answerOf(result)[0]).toMatch(/Only 0\.\d% of people get "yes", so no more than 10% of those/);
  });

  it('keeps what a model needs for the rarest of three decisions', async () => {
    const records = drawn(30_000, 3, (below) => ({ risk: below(200), pay: below(2) }));
    const rule = ({ risk, pay }) => (risk === 0 ? 2 : pay);
    const result = await needsOf(modelOf(records, rule, { classes: ['no', 'yes', 'refer'] }));
    expect(result.together.columns).toEqual([]);
    expect(answerOf(result)[0]).toMatch(/^Keep all 2 of the model’s inputs\..* get "refer"/);
  });

  it('drops nothing that is read, where the model says no to everyone', async () => {
    const records = drawn(3000, 3, (below) => ({ risk: below(200), pets: below(3) }));
    const result = await needsOf(modelOf(records, () => false, { traits: { pets: { isRead: false } } }));
    expect(result.together.columns).toEqual(['pets']);
    expect(answerOf(result)[0]).toMatch(/^These rows cannot show what the model needs/);
  });

  it('says first that too few rows cannot show it, and keeps the column', async () => {
    const records = drawn(200, 4, (below) => ({ pay: below(10), pets: below(3) }));
    const result = await needsOf(modelOf(records, ({ pay }) => pay >= 5));
    expect(judgementOf(result, 'pets')).toMatchObject({ advice: 'keep', reason: 'not-shown' });
    expect(answerOf(result)[0]).toMatch(
      /^These rows cannot show that the model can do without "pets", so keep it\./,
    );
  });

  it('says when a group bears much more than the allowance', async () => {
    const records = drawn(12_000, 5, (below) => ({
      tongue: below(25) === 0 ? 'Welsh' : 'English',
      pay: below(10),
      town: below(2),
    }));
    const model = modelOf(records, ({ tongue, pay, town }) => pay + (tongue === 'Welsh' ? town : 0) >= 5);
    const result = await needsOf(model, { keep: [0] }, { groupings: [groupingOf(records, 'tongue')] });
    expect(result.together.columns).toEqual(['town']);
    expect(answerOf(result)[1]).toMatch(
      /^One group bears much more of that change than you allow\..* "tongue" is Welsh\.$/,
    );
  });

  it('does not say so of a group in which a handful of decisions change', async () => {
    const records = drawn(12_000, 5, (below) => ({ tongue: 'English', pay: below(10), town: below(2) }));
    records
      .slice(0, 6)
      .forEach((record, at) => Object.assign(record, { tongue: 'Welsh', pay: 4, town: at % 2 }));
    const model = modelOf(records, ({ tongue, pay, town }) => pay + (tongue === 'Welsh' ? town : 0) >= 5);
    const { together } = await needsOf(model, { keep: [0] }, { groupings: [groupingOf(records, 'tongue')] });
    expect(together.groups.find(({ group }) => group === 'Welsh').changed.estimate).toBeGreaterThan(0.2);
    expect(together.burdened).toEqual([]);
  });

  it('opens with a protected input, and tells one that is never used', async () => {
    const records = drawn(2000, 6, (below) => ({
      sex: 'fm'[below(2)],
      race: 'ab'[below(2)],
      pay: below(10),
    }));
    const traits = { sex: { sensitivity: 'protected' }, race: { sensitivity: 'protected', isRead: false } };
    const result = await needsOf(modelOf(records, ({ sex, pay }) => pay + (sex === 'm') >= 5, { traits }));
    const people = records.filter(({ pay }) => pay === 4).length;
    expect(answerOf(result)[0]).toBe(
      `The model reads "sex", which is protected. The decision depends on it for ${people} of the 2,000 people (${(people / 20).toFixed(1)}%). It also takes "race", but never uses it.`,
    );
  });
});

describe('a constant', () => {
  it('is never what under five people share, even where that would change the least', async () => {
    const records = drawn(1000, 7, (below, row) => ({
      town: row < 4 ? 'Tiny' : 'ab'[below(2)],
      pay: below(10),
    }));
    const rule = ({ town, pay }) => pay + { a: -2, b: 2, Tiny: 0 }[town] >= 5;
    expect(judgementOf(await needsOf(modelOf(records, rule)), 'town').fill).toMatch(/^[ab]$/);
  });

  it.each([
    ['amounts', (below) => 20_000 + below(5_000_000) / 100],
    ['row numbers', (_, row) => row],
  ])('is a number that nobody has, among %s that few share', async (_, draw) => {
    const records = drawn(1000, 8, (below, row) => ({ own: draw(below, row), pay: below(10) }));
    const { fill } = judgementOf(await needsOf(modelOf(records, ({ pay }) => pay >= 5)), 'own');
    const all = records.map(({ own }) => own);
    expect(all).not.toContain(Number(fill));
    expect(all.filter((own) => own < Number(fill)).length / 1000).toBeCloseTo(0.5, 0.8);
  });

  it('is a missing value where that changes the least, and only if the model takes one', async () => {
    const records = drawn(1000, 9, (below) => ({ town: 'abc'[below(3)], pay: below(10) }));
    const rule = ({ town, pay }) => pay + (town === '' ? 0 : { a: -2, b: 2, c: 4 }[town]) >= 5;
    const fillWith = async (takes) =>
      judgementOf(await needsOf(modelOf(records, rule, { traits: { town: { takes } } })), 'town');
    expect((await fillWith((value) => value === '' || value === 'a')).fill).toBe('');
    expect((await fillWith((value) => value === 'a')).fill).toBe('a');
    expect(await fillWith(() => false)).toMatchObject({ advice: 'keep', reason: 'no-constant' });
  });
});

it('reports progress between blocks, and stops when it is cancelled', async () => {
  const model = modelOf(
    drawn(10_000, 10, (below) => ({ pay: below(10), pets: below(3) })),
    ({ pay }) => pay >= 5,
  );
  const [fractions, decide] = [[], model.decide];
  let sinceLook = 0;
  model.decide = (people, fills) => {
    expect((sinceLook += people.length)).toBeLessThan(5000);
    return decide(people, fills);
  };
  const monitor = ({ fraction }) => {
    sinceLook = 0;
    if (fractions.push(fraction) && fraction > 0.8) throw new Error('cancelled');
  };
  await expect(needsOf(model, {}, {}, monitor)).rejects.toThrow('cancelled');
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
});
