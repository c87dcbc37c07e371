import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Team, threads } from '../../src/common/parallel';
import { workspace } from '../support/cli';
import { ROOT } from '../support/data';
import { squares } from '../support/squares';

const PARTS = 20;
const SQUARES = Array.from({ length: PARTS }, (_, part) => part * part);

function teamOf(count, setup = {}, hasScript = true) {
  const outfile = workspace().path('thread.mjs');
  const entryPoints = [join(ROOT, 'test', 'support', 'squares.ts')];
  if (hasScript) buildSync({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm' });
  const usual = threads.count;
  threads.count = count;
  const calls = new Int32Array(new SharedArrayBuffer(4 * PARTS));
  const team = new Team(squares, { calls, ...setup }, pathToFileURL(outfile));
  threads.count = usual;
  onTestFinished(() => team.end());
  return { team, calls };
}

describe('a team of threads', () => {
  it.each([2, 4])('of %i shares each round, does each part once and keeps their order', (count) => {
    const { team, calls } = teamOf(count, { meets: true });
    for (let round = 0; round < 200; round++) {
      const results = team.run(PARTS);
      expect(results.map(({ square }) => square)).toEqual(SQUARES);
      expect(results[0].threadId).not.toBe(results[1].threadId);
    }
    expect([...calls]).toEqual(SQUARES.map(() => 200));
  });

  it('works alone on one core, or where no other thread starts', () => {
    for (const { team } of [teamOf(1), teamOf(2, {}, false)])
      expect(team.run(PARTS).map(({ square }) => square)).toEqual(SQUARES);
  });

  it('throws the error of the first part that fails, whichever thread met it', () => {
    const { team } = teamOf(2, { meets: true, failing: [1, 7] });
    expect(() => team.run(PARTS)).toThrow(new RangeError('Part 1'));
  });

  it('stops when it is cancelled', () => {
    const { team, calls } = teamOf(1);
    const cancel = (done) => {
      if (done === 3) throw new Error('Cancelled');
    };
    expect(() => team.run(PARTS, cancel)).toThrow('Cancelled');
    expect(calls.indexOf(0)).toBe(3);
  });
});
