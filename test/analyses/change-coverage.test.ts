import { expect, it } from 'vitest';
import { measure } from '../../src/analyses/learn/candidate';
import { changeOf, isFall, subsamplesOf } from '../../src/analyses/learn/noise';
import { wholePart } from '../../src/cohort/people/parts';
import { cohortOf } from '../../src/cohort/read';
import { seededRandom } from '../../src/common/random';
import { STARTS, trainingSetOf } from '../../src/models/training-set';
import { range } from '../models/support';
import { csv, inputOf } from '../support/jobs';

const OPTIONS = { criterion: 'equalized-odds', confidence: 0.95 };

/** Each model shifts each group's chance of a 1, so its true gap is known. The second draws afresh for the share `apart`. */
async function changeIn(seed, { before, after, apart, size = 600 }) {
  const random = seededRandom(seed);
  const people = range(size).map(() => ({
    group: Math.floor(random() * before.length),
    label: Number(random() < 0.4),
    draw: random(),
  }));
  const table = csv([
    ['group', 'x', 'label'],
    ...people.map(({ group, label }, at) => [`g${group}`, at % 3, label]),
  ]);
  const set = trainingSetOf(
    await cohortOf(inputOf(table, { group: 'group', label: 'label' }), STARTS.features),
  );
  const samples = subsamplesOf(wholePart(size), seed);
  const [from, to] = [before, after].map((shifts, at) => {
    const chances = Float64Array.from(people, ({ group, label, draw }) =>
      Number((at && random() < apart ? random() : draw) < 0.2 + 0.4 * label + shifts[group]),
    );
    return measure(set, samples, { chances, postProcessing: null }, OPTIONS).figures;
  });
  return changeOf([to], from, OPTIONS.confidence).gap;
}

const spanOf = (shifts) => Math.max(...shifts) - Math.min(...shifts);

it.each([
  ['no gap before or after', { before: [0, 0], after: [0, 0], apart: 0.1 }, 0],
  ['a gap too small to see', { before: [0, 0], after: [0, 0.05], apart: 0 }, 0],
  ['a gap that stays', { before: [0, 0.25], after: [0, 0.25], apart: 0.2 }, 0],
  ['a gap that closes', { before: [0, 0.25], after: [0, 0], apart: 0.1 }, 80],
  ['one of four groups that catches up', { before: [0, 0, 0, 0.25], after: [0, 0, 0, 0], apart: 0.1 }, 50],
])('the interval of the change in the gap covers the truth, with %s', async (_, shape, leastFalls) => {
  const truth = spanOf(shape.after) - spanOf(shape.before);
  const changes = [];
  for (const seed of range(100)) changes.push(await changeIn(seed, shape));
  // A true 95% gives under 91 of 100 about one time in 35.
  expect(changes.filter(({ low, high }) => low <= truth && truth <= high).length).toBeGreaterThanOrEqual(91);
  expect(changes.filter(isFall).length).toBeGreaterThanOrEqual(leastFalls);
});
