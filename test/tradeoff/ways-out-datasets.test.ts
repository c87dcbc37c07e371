import { describe, expect, it } from 'vitest';
import { cellsOf, summarize } from '../../src/tradeoff/exact/cells';
import { leaveOneOut } from '../../src/tradeoff/exact/leave-one-out';
import { levelled } from '../../src/tradeoff/exact/ways-out/levelled';
import { dataFile, hasData } from '../support/data';
import { examplesOf } from '../support/jobs';

const UNLIMITED = { budgetSeconds: Infinity };
const binned = (name) => examplesOf({ path: dataFile('fairness', name) }, {}, 'bins');

describe.skipIf(!hasData)('levelling the public datasets', () => {
  it('reaches 1 on German Credit only by remembering people', async () => {
    const dataset = await binned('german-credit.csv');
    const { set, ...figures } = levelled(dataset, UNLIMITED);
    const cells = cellsOf(dataset, set);
    expect(figures).toEqual({ gamma: '1', price: '0', proven: true });
    expect(set).toHaveLength(8);
    expect(summarize(cells).alone).toBeGreaterThan(0.9);
    expect(leaveOneOut(dataset, cells)).toBeCloseTo(0.71, 2);
  });

  it('finds no set on Adult that lifts the worst-off', async () => {
    expect(levelled(await binned('adult.csv'), UNLIMITED)).toMatchObject({
      set: [],
      gamma: '37155/48842',
      proven: true,
    });
  });
});
