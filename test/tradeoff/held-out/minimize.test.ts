import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../src/common/random';
import { range } from '../../models/support';
import { workspace } from '../../support/cli';
import { codesOf, csv, run } from '../../support/jobs';
import { applicants, noise } from './tables';

const adviceOf = ({ recommendation }, name) => recommendation.columns.find((column) => column.name === name);

function generated(rows, columns, labelOf) {
  const random = seededRandom(5);
  const people = range(rows).map(() => range(columns).map(() => Math.floor(5 * random())));
  return csv([
    [...range(columns).map((at) => `x${at}`), 'label'],
    ...people.map((values) => [
      ...values,
      Number(
        labelOf(
          values.reduce((a, b) => a + b),
          random,
        ),
      ),
    ]),
  ]);
}

describe('minimizing with trees', () => {
  it('cuts a number where the label turns, unless it must be kept', async () => {
    const result = await run('minimize', csv(applicants(3000)), { exclude: ['grade'], metric: 'accuracy' });
    expect(result.recommendation.features).toEqual(['job', 'pay']);
    expect(adviceOf(result, 'pay')).toMatchObject({ action: 'coarsen', cuts: { edges: [40] } });
    const kept = await run('minimize', csv(applicants()), { exclude: ['grade'], keep: ['pay'] });
    expect(adviceOf(kept, 'pay').action).toBe('keep');
  });

  it('keeps every term of a sum', async () => {
    const { recommendation } = await run(
      'minimize',
      generated(1000, 6, (total) => total > 12),
    );
    expect(recommendation.features).toHaveLength(6);
  });

  it('judges a rare label by AUC', async () => {
    const result = await run(
      'minimize',
      generated(2000, 2, (total, random) => random() < 0.002 * 1.8 ** total),
    );
    expect([result.metric, result.recommendation.features.length]).toEqual(['auc', 2]);
    expect(result.recommendation.auc).toBeGreaterThan(0.7);
  });

  it('collects nothing of noise', async () => {
    for (const table of range(5).map((seed) => csv(noise(seed)))) {
      const result = await run('minimize', table);
      expect(result.recommendation.features).toEqual([]);
      expect(codesOf(result)).toContain('nothing-helps');
    }
  });

  it('writes no table when time runs out before it finds anything', async () => {
    const out = workspace().path('out.csv');
    await expect(run('minimize', csv(applicants()), { budget: 1e-9 }, { out })).rejects.toMatchObject({
      code: 'search-ran-out',
    });
    expect(existsSync(out)).toBe(false);
  });
});
