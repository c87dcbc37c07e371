import { expect, it } from 'vitest';
import { findLeaks } from '../../src/analyses/leaks';
import { verifyDocument } from '../../src/analyses/verify/describe';
import { describeWaysOut } from '../../src/analyses/ways-out/describe';
import { policiesDocument } from '../../src/analyses/ways-out/describe-policies';
import { publicForm } from '../../src/common/map-messages';
import { seededRandom } from '../../src/common/random';
import { csv, run, runInParts } from '../support/jobs';
import { sampleOf } from '../support/samples';

it.each(['verify', 'minimize', 'exactWaysOut'])('%s names a column that leaks the label', async (job) => {
  const rows = Array.from({ length: 200 }, (_, at) => [at % 3, at % 2 ? 'moved' : 'employed', at % 2]);
  const { notices } = await run(job, csv([['team', 'exit_reason', 'label'], ...rows]));
  expect(notices.filter(({ code }) => code === 'label-leak').map(({ message }) => message)).toEqual([
    expect.stringContaining('"exit_reason" alone gives the label for 100.0%'),
  ]);
});

it('a document of several results names a leak once, though their bins differ', async () => {
  const rows = Array.from({ length: 2000 }, (_, at) => [at % 3, at % 25, Number(at % 25 >= 11)]);
  const table = csv([['team', 'days_late', 'label'], ...rows]);
  const [priced, exact, verdict] = await Promise.all(
    ['policies', 'exactWaysOut', 'verify'].map((job) => runInParts(job, table)),
  );
  const leaks = (value) => JSON.stringify(publicForm(value)).match(/label for [\d.]+%/g);
  expect(leaks([priced, exact])).toEqual(['label for 100.0%', 'label for 96.0%']);
  expect(leaks(policiesDocument(priced, describeWaysOut(exact)))).toHaveLength(1);
  expect(leaks(verifyDocument(verdict, policiesDocument(priced)))).toHaveLength(1);
});

it('a leak is found wherever in the table its mistakes lie', () => {
  const random = seededRandom(3);
  for (let wrong = 0; wrong < 20; wrong++) {
    for (const start of [0, Math.floor(random() * 180), 200 - wrong]) {
      const rows = Array.from({ length: 200 }, (_, at) => [
        (at + Number(at >= start && at < start + wrong)) % 2,
        at % 2,
      ]);
      // Asking nothing makes 100 mistakes, and the second cell is charged one.
      expect(findLeaks(sampleOf(rows)).length).toBe(wrong + 1 <= 10 ? 1 : 0);
    }
  }
});
