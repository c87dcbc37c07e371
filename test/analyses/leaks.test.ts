import { expect, it } from 'vitest';
import { findLeaks, leakQuestions } from '../../src/analyses/leaks';
import { verifyDocument } from '../../src/analyses/verify/describe';
import { describeWaysOut } from '../../src/analyses/ways-out/describe';
import { policiesDocument } from '../../src/analyses/ways-out/describe-policies';
import { publicForm } from '../../src/common/map-messages';
import { seededRandom } from '../../src/common/random';
import { csv, examplesOf, run, runInParts } from '../support/jobs';
import { sampleOf } from '../support/samples';

it.each(['verify', 'minimize', 'exactWaysOut'])('%s names a column that leaks the label', async (job) => {
  const rows = Array.from({ length: 200 }, (_, at) => [
    at % 3,
    at % 2 || at === 0 ? 'moved' : 'employed',
    at % 2,
  ]);
  const { notices } = await run(job, csv([['team', 'exit_reason', 'label'], ...rows]));
  expect(notices.filter(({ code }) => code === 'label-leak').map(({ message }) => message)).toEqual([
    expect.stringContaining('"exit_reason" alone gives the label for 99.5%'),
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

/** People with a team, a label that is 1 for a share of them, and one more column. */
function withColumn(name, valueOf, share = 0.4) {
  const random = seededRandom(5);
  const rows = Array.from({ length: 600 }, (_, at) => {
    const label = Number(random() < share);
    return [at % 3, valueOf(label, random), label];
  });
  return csv([['team', name, 'label'], ...rows]);
}
const amount = (random) => (1000 + 9000 * random()).toFixed(2);
const askedOf = async (...table) => publicForm(leakQuestions(await examplesOf(...table)));

it.each([
  ['is filled in for one label', (label, random) => (label ? amount(random) : ''), 0.4],
  [
    'is filled in for most with one label',
    (label, random) => (label && random() < 0.8 ? amount(random) : 'NA'),
    0.4,
  ],
  ['also looks like an identifier', (label, random) => (label ? amount(random) : ''), 0.95],
])('a column that %s is asked about', async (_, valueOf, share) => {
  expect(await askedOf(withColumn('bonus', valueOf, share))).toMatchObject([
    { about: 'feature', candidates: ['bonus'], text: expect.stringContaining('blank or not') },
  ]);
});

it('neither blanks at random nor many different numbers are a leak', async () => {
  const table = withColumn('bonus', (_, random) => (random() < 0.5 ? amount(random) : ''));
  expect(await askedOf(table, {}, 'numbers')).toEqual([]);
});

it('many different numbers are a leak where one cut gives the label', async () => {
  const table = withColumn('paid', (label, random) => (label + random()).toFixed(6));
  expect(await askedOf(table, {}, 'numbers')).toMatchObject([{ text: expect.stringContaining('100.0%') }]);
});

it('each answer adds to the user’s own list, and settles the question', async () => {
  const table = withColumn('bonus', (label, random) => (label ? amount(random) : ''));
  const [{ answers }] = await askedOf(table, { keep: ['team'] });
  expect(answers.map(({ settings }) => settings)).toEqual([
    { exclude: ['bonus'] },
    { keep: ['team', 'bonus'] },
  ]);
  for (const settings of [...answers.map((answer) => answer.settings), { features: ['bonus'] }])
    expect(await askedOf(table, settings)).toEqual([]);
});
