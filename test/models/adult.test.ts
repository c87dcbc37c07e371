import { beforeAll, describe, expect, it } from 'vitest';
import { respond } from '../../src/collect/draw';
import { unwatched } from '../../src/common/progress';
import { seededRandom } from '../../src/common/random';
import { trainFair, trainPlain } from '../../src/models/classifiers/linear';
import { probabilities } from '../../src/models/classifiers/mixture';
import { encoder, fitEncoding } from '../../src/models/learners/encoding';
import { loadSolver } from '../../src/models/solvers/linear-program';
import { postProcess } from '../../src/models/solvers/post-process';
import { channelOf } from '../../src/stats/channels/channel';
import { seededEntropy } from '../../src/stats/channels/entropy';
import { emptySums } from '../../src/stats/rates/tally';
import { dataFile, hasData } from '../support/data';
import { examplesOf } from '../support/jobs';
import { asWritten, errorOf, gapOf, mean } from './support';

await loadSolver();

const NUMBERS = ['age', 'education-num', 'capital-gain', 'capital-loss', 'hours-per-week'];
const CATEGORIES = ['workclass', 'marital-status', 'occupation', 'relationship', 'race'];
const OPTIONS = {
  criterion: 'equalized-odds',
  tolerance: 0.01,
  solver: 'column-generation',
  names: ['Male', 'Female'],
};
const SEEDS = [1, 2, 3, 4, 5];

describe.skipIf(!hasData)('learning on Adult', () => {
  let features, labels, sex, training, held, encoding, heldDesign;
  const at = (values, rows) => rows.map((row) => values[row]);
  const designOf = (rows) => encoder(encoding, features, asWritten)(rows);
  const channelAt = (epsilon) => channelOf([{ categories: 2, epsilon }]);

  beforeAll(async () => {
    const settings = { label: 'income', features: [...NUMBERS, ...CATEGORIES, 'sex'] };
    const dataset = await examplesOf({ path: dataFile('fairness', 'adult.csv') }, settings, 'numbers');
    features = dataset.features.filter(({ name }) => name !== 'sex');
    sex = dataset.features.find(({ name }) => name === 'sex').codes;
    labels = dataset.label.codes.map((code) => Number(dataset.label.categories[code].startsWith('>')));
    const rows = Uint32Array.from(labels.keys());
    training = rows.filter((row) => row % 4 !== 3);
    held = rows.filter((row) => row % 4 === 3);
    encoding = fitEncoding(features, training);
    heldDesign = designOf(held);
  });

  function privatized(epsilon, seed) {
    const entropy = seededEntropy(seed);
    return sex.map((group) => respond(group, { categories: 2, epsilon }, entropy));
  }

  function problemOn(rows, reports, epsilon) {
    return {
      ...OPTIONS,
      design: designOf(rows),
      labels: Uint8Array.from(at(labels, rows)),
      reports: at(reports, rows),
      channel: channelAt(epsilon),
      monitor: unwatched,
    };
  }

  function scored(chances) {
    const truth = { ...OPTIONS, labels: at(labels, held), reports: at(sex, held) };
    return { error: errorOf(truth.labels, chances), gap: gapOf(truth, chances, 2, Infinity) };
  }

  function oneStep(rows, reports, epsilon) {
    const problem = problemOn(rows, reports, epsilon);
    const mixture = trainFair(problem, OPTIONS);
    expect(gapOf(problem, probabilities(mixture, problem.design), 2, epsilon)).toBeLessThanOrEqual(
      0.01 + 1e-6,
    );
    return scored(probabilities(mixture, heldDesign));
  }

  function twoSteps(reports, epsilon) {
    const [first, second] = [0, 1].map((half) => training.filter((_, position) => position % 2 === half));
    const mixture = trainFair(problemOn(first, reports, epsilon), OPTIONS);
    const tally = { channel: channelAt(epsilon), people: emptySums(2), favourable: 1 };
    probabilities(mixture, designOf(second)).forEach((chance, position) => {
      const row = second[position];
      tally.people[labels[row]][1][reports[row]] += chance;
      tally.people[labels[row]][0][reports[row]] += 1 - chance;
    });
    const x = postProcess(tally, OPTIONS);
    const heldReports = at(reports, held);
    return scored(
      probabilities(mixture, heldDesign).map(
        (chance, row) => (1 - chance) * x[0][heldReports[row]] + chance * x[1][heldReports[row]],
      ),
    );
  }

  function expectMeans(runs, error, gap) {
    expect(mean(runs.map((run) => run.error))).toBeLessThanOrEqual(error);
    expect(mean(runs.map((run) => run.gap))).toBeLessThanOrEqual(gap);
  }

  it('has 47 inputs, and without a constraint is accurate but unfair', () => {
    expect(heldDesign).toMatchObject({ rows: 12_210, width: 47 });
    const plain = trainPlain(problemOn(training, sex, Infinity));
    expect(scored(probabilities(plain, heldDesign))).toEqual({
      error: expect.closeTo(0.142, 3),
      gap: expect.closeTo(0.107, 3),
    });
  });

  it('closes the gap on a plain column', () => {
    expectMeans([oneStep(training, sex, Infinity)], 0.162, 0.03);
  });

  it.each([
    [4, 0.162, 0.03],
    [2, 0.165, 0.04],
    [1, 0.175, 0.055],
  ])('in one step at ε = %s errs at most %s with a gap of at most %s', (epsilon, error, gap) => {
    expectMeans(
      SEEDS.map((seed) => oneStep(training, privatized(epsilon, seed), epsilon)),
      error,
      gap,
    );
  });

  it.each([
    [4, 0.162, 0.035],
    [2, 0.166, 0.05],
    [1, 0.182, 0.06],
  ])('in two steps at ε = %s errs at most %s with a gap of at most %s', (epsilon, error, gap) => {
    expectMeans(
      SEEDS.map((seed) => twoSteps(privatized(epsilon, seed), epsilon)),
      error,
      gap,
    );
  });

  it('loses no accuracy by keeping the half who did not report', () => {
    const changes = SEEDS.map((seed) => {
      const random = seededRandom(seed);
      const reports = sex.map((group) => (random() < 0.5 ? 2 : group));
      const reporters = training.filter((row) => reports[row] < 2);
      return oneStep(training, reports, Infinity).error - oneStep(reporters, reports, Infinity).error;
    });
    expect(mean(changes)).toBeLessThanOrEqual(0);
  });
});
