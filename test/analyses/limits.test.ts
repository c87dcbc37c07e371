import { describe, expect, it } from 'vitest';
import { longerThan } from '../../src/analyses/allowance';
import { limitsOf } from '../../src/options/limits';
import { codesOf, coinFlips, run } from '../support/jobs';

const WIDE = coinFlips(1500, 40);
const untimed = (result) => JSON.stringify(result, (key, value) => (key === 'milliseconds' ? 0 : value));

describe.each([
  ['verify', { work: 2e-4, privacy: 'match' }],
  ['verify', { work: 2e-4, privacy: 'count' }],
  ['exactWaysOut', { work: 0.02 }],
])('%s with %j', (job, settings) => {
  it('is stopped by its work, and repeats', async () => {
    const first = await run(job, WIDE, settings);
    expect(first).toMatchObject({ work: settings.work, stoppedBy: 'work' });
    expect(untimed(await run(job, WIDE, settings))).toBe(untimed(first));
  });
});

it.each(['verify', 'exactWaysOut'])('%s says that it may not repeat if the clock stopped it', async (job) => {
  const result = await run(job, WIDE, { budget: 1e-9 });
  expect(result.stoppedBy).toBe('time');
  expect(codesOf(result)).toContain('out-of-time');
});

it('seconds add no work', () => {
  expect(limitsOf({ budget: 600 })).toEqual({ work: 1, budget: 600 });
  expect(limitsOf({ budget: 600, work: 2 })).toEqual({ work: 2, budget: 600 });
  expect(limitsOf({}).work).toBe(1);
});

it('a search that the clock stopped is given more time for the same work', () => {
  expect(longerThan({ work: 2, budget: 10, stoppedBy: 'time' })).toEqual({ work: 2, budget: 60 });
  expect(longerThan({ work: 2, budget: 10, stoppedBy: 'work' })).toEqual({ work: 12, budget: 60 });
});

it('searching longer examines more sets', async () => {
  const first = await run('verify', WIDE, { work: 2e-4 });
  const longer = await run('verify', WIDE, { work: 2e-4 }, longerThan(first));
  expect(Number(longer.search.examined)).toBeGreaterThan(Number(first.search.examined));
});
