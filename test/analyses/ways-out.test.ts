import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { describeWaysOut } from '../../src/analyses/ways-out/describe';
import { sampleFile } from '../support/data';
import { LN_3 } from '../support/decisions';
import { csv, FOUR_ROWS, run, unwrapped } from '../support/jobs';

const CLASSIFIER = JSON.parse(readFileSync(sampleFile('four-rows.classifier.json'), 'utf8'));
const check = (changes = {}, settings = {}) =>
  run('check', FOUR_ROWS, settings, {
    classifier: { name: 'c.json', text: JSON.stringify({ ...CLASSIFIER, ...changes }) },
  });

describe('checking a classifier', () => {
  it('gives the worked example’s accuracies exactly: all three properties, and not optimal', async () => {
    const result = await check();
    expect(result.sets.map(({ accuracy }) => accuracy)).toEqual([
      Array(4).fill('1/2'),
      ['5/12', '5/12', '5/12', '3/4'],
      ['3/4', '3/4', '1/2', '1/2'],
      Array(4).fill('4/5'),
    ]);
    expect(result).toMatchObject({
      equalAccuracy: true,
      needToKnow: true,
      equalPrivacy: true,
      optimal: false,
      gamma: '4/5',
    });
    expect(result.counterExamples.optimal).toEqual([
      { line: 2, features: ['f1', 'f2'], accuracy: '4/5', phi: '1' },
    ]);
  });

  it('gives a counter-example for each failure, with privacy as the settings define it', async () => {
    const asks = [{ when: { f2: [0, 1] }, for: ['f2'] }, { for: ['f1'] }];
    expect((await check({ asks })).counterExamples).toMatchObject({
      equalAccuracy: [
        { line: 2, accuracy: '3/4' },
        { line: 4, accuracy: '5/12' },
      ],
      needToKnow: [
        { line: 4, accuracy: '5/12' },
        { features: [], accuracy: '1/2' },
      ],
      equalPrivacy: [{ features: ['f2'] }, { features: ['f1'] }],
    });
    expect((await check({ asks }, { privacy: 'count' })).equalPrivacy).toBe(true);
  });

  it.each([
    [{ answers: CLASSIFIER.answers.slice(1) }, /when it sees nothing/],
    [{ answers: [{ sees: [], says: { '+': 0.3, '-': 0.6 } }] }, /add up to 9\/10/],
    [{ answers: [{ sees: [], when: { f1: 0 }, says: '+' }] }, /does not see/],
    [{ asks: [{ when: { f1: 0 }, for: [] }] }, /what to ask of line 5/],
  ])('refuses a file that is incomplete or at odds with itself', (changes, message) =>
    expect(check(changes)).rejects.toThrow(message),
  );
});

it('the verdict follows the kind of privacy, and names each row’s set', async () => {
  const table = 'f1,f2,y\n0,0,a\n1,0,b\n1,1,c\n';
  expect((await run('verify', table)).verdict).toBe('trade-off');
  expect(await run('verify', table, { privacy: 'count' })).toMatchObject({
    verdict: 'no-trade-off',
    solution: { cost: '1', gamma: '1/2', sets: [['f2'], expect.anything(), ['f1']] },
  });
  expect((await run('verify', table, { privacy: 'cost', costs: { f2: 2 } })).verdict).toBe('trade-off');
});

describe('the ways out', () => {
  it('of the worked example are priced and put into words', async () => {
    const result = await run('exactWaysOut', FOUR_ROWS);
    expect(result).toMatchObject({
      levelled: { features: ['f1', 'f2'], gamma: '1', price: '0', proven: true },
      unequalPrivacy: {
        gamma: '1',
        bySize: [0, 0.75, 0.25],
        cost: { least: 1, mean: 1.25, most: 2 },
        alone: 1,
      },
      beyondNeed: { sets: [{ features: ['f1', 'f2'], overGiving: 3 }] },
    });
    expect(result.unequalAccuracy.sets[0]).toMatchObject({ features: ['f2'], neededBy: 2 });
    const words = unwrapped(describeWaysOut(result));
    expect(words).toContain('3 of 4 people give more than they need to');
    // Left out, a row that is alone gets the commonest of the other labels, which is wrong for the one + alone.
    expect(words).toContain('The best predictions (partly memory) {f1, f2} 100.0% 75.0%');
    expect(words).toContain('Equal accuracy (partly memory) {f2} 75.0% 50.0%');
  });

  it('correct the figures by group for the noise', async () => {
    // Everyone in a has x = 0, which settles the label. Those in b need w too. A quarter of the reports are swapped.
    const rows = [
      ['a', 0, 0, 1, 1500],
      ['b', 0, 0, 1, 500],
      ['a', 0, 1, 1, 1500],
      ['b', 0, 1, 1, 500],
      ['a', 1, 0, 0, 500],
      ['b', 1, 0, 0, 1500],
      ['a', 1, 1, 2, 500],
      ['b', 1, 1, 2, 1500],
    ];
    const table = csv([[`z (ldp eps=${LN_3} k=2)`, 'x', 'w', 'y', 'n'], ...rows]);
    const { bySize, costByGroup } = (await run('exactWaysOut', table, { count: 'n' })).unequalPrivacy;
    expect(bySize).toEqual([0, 0.5, 0.5]);
    expect(costByGroup).toMatchObject([
      { group: 'a', mean: expect.closeTo(1, 9) },
      { group: 'b', mean: expect.closeTo(2, 9) },
    ]);
  });
});

it('the share of people who are alone follows neither the order of the rows nor their number', async () => {
  const everyThird = Array.from({ length: 900 }, (_, at) =>
    at % 3 === 0 ? [`id${at}`, at % 2] : [`kind${at % 2}`, at % 2],
  );
  expect((await run('exactWaysOut', csv([['x', 'y'], ...everyThird]))).unequalPrivacy.alone).toBeCloseTo(
    1 / 3,
    1,
  );
  const counted = [
    ['x', 'y', 'n'],
    ['many', 0, 9800],
    ...Array.from({ length: 200 }, (_, at) => [`id${at}`, at % 2, 1]),
  ];
  expect((await run('exactWaysOut', csv(counted), { count: 'n' })).unequalPrivacy.alone).toBeCloseTo(0.02, 9);
});
