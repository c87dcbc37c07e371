import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WorkerClient } from '../../src/runtime/client';
import { WorkerPool } from '../../src/runtime/pool';
import { ROOT } from '../support/data';
import { coinFlips, FOUR_ROWS } from '../support/jobs';

const inputOf = (file, text) => ({ table: { file, version: '1', content: () => ({ kind: 'text', text }) } });
const wide = inputOf('wide', coinFlips(3000, 40));

describe('the pool of workers', () => {
  it('answers a short job behind any number of long ones, which then go on', async () => {
    const clients = [0, 1].map(() => new WorkerClient(join(ROOT, 'dist', 'worker.js')));
    const pool = new WorkerPool(clients);
    onTestFinished(() => pool.dispose());
    const long = [0, 1, 2].map(() => {
      const job = { controller: new AbortController(), stages: [] };
      const options = { signal: job.controller.signal, onProgress: ({ stage }) => job.stages.push(stage) };
      pool
        .run('verify', { pruning: 'paper', work: 1000 }, wide, options)
        .then((outcome) => (job.outcome = outcome));
      return job;
    });
    expect(await pool.run('verify', {}, inputOf('a', FOUR_ROWS))).toMatchObject({
      result: { verdict: 'trade-off' },
    });
    expect(long.map(({ outcome }) => outcome)).toEqual([undefined, undefined, undefined]);
    const waits = (job) => job.stages.at(-1) === 'Waiting for another audit';
    expect(long[0].stages).not.toContain('Waiting for another audit');

    long[0].controller.abort();
    await expect.poll(() => long.slice(1).some(waits), { timeout: 60_000 }).toBe(false);
    for (const { controller } of long) controller.abort();
    await expect
      .poll(() => long.map(({ outcome }) => outcome?.type), { timeout: 60_000 })
      .toEqual(Array(3).fill('cancelled'));
  });
});
