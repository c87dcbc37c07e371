import { describe, expect, it } from 'vitest';
import { scoresOf } from '../../src/models/learners/design';
import { probabilities } from '../../src/models/classifiers/mixture';
import { SOLVERS } from '../../src/options/training';
import { loadSolver } from '../../src/models/solvers/linear-program';
import { trainFair, trainPlain } from '../../src/models/classifiers/linear';
import { errorOf, gapOf, mean, problemOf, randomPeople, range } from './support';

await loadSolver();

const CRITERIA = ['equalized-odds', 'equal-opportunity', 'demographic-parity', 'accuracy-parity'];
const USUAL = { tolerance: 0.01, solver: SOLVERS[0] };

describe.each(SOLVERS)('training by %s', (solver) => {
  it.each(CRITERIA)('keeps %s within the tolerance, whatever the groups, blanks and counts', (criterion) => {
    for (const seed of range(24)) {
      const groups = [2, 3, 5, 8][seed % 4];
      const tolerance = [0, 0.01, 0.05][seed % 3];
      const epsilon = seed % 5 === 0 ? Infinity : 3;
      const shape = { groups, epsilon, blanks: seed < 12 ? 0 : 0.3, hasCounts: seed % 8 < 4 };
      const problem = problemOf(randomPeople(seed, shape), criterion, shape);
      const mixture = trainFair(problem, { tolerance, solver });
      const chances = probabilities(mixture, problem.design);
      // The paper's solver takes reports at face value.
      const assumed = solver === 'column-generation' ? epsilon : Infinity;
      expect(gapOf(problem, chances, groups, assumed)).toBeLessThanOrEqual(tolerance + 1e-6);
      expect(mixture.reduce((total, { probability }) => total + probability, 0)).toBeCloseTo(1, 12);
      expect(mixture.every(({ probability }) => probability > 0)).toBe(true);
    }
  });

  it.each(CRITERIA)('treats counts as repeated rows under %s', (criterion) => {
    const people = randomPeople(1, { hasCounts: true });
    const counted = problemOf(people, criterion);
    const repeated = problemOf(
      people.flatMap((person) => range(person.count).map(() => ({ ...person, count: 1 }))),
      criterion,
    );
    const [first, second] = [counted, repeated].map((problem) =>
      probabilities(trainFair(problem, { ...USUAL, solver }), counted.design),
    );
    first.forEach((chance, row) => expect(chance).toBeCloseTo(second[row], 6));
  });

  it('is as accurate as the unconstrained model when the tolerance allows anything', () => {
    const problem = problemOf(randomPeople(2), 'equalized-odds');
    const error = (mixture) => errorOf(problem.labels, probabilities(mixture, problem.design));
    expect(error(trainFair(problem, { tolerance: 1, solver }))).toBeLessThanOrEqual(
      error(trainPlain(problem)) + 1e-6,
    );
  });

  it('stops when the monitor cancels it', () => {
    const monitor = () => {
      throw new Error('cancelled');
    };
    expect(() =>
      trainFair({ ...problemOf(randomPeople(1), 'equalized-odds'), monitor }, { ...USUAL, solver }),
    ).toThrow('cancelled');
  });
});

describe('training', () => {
  it('without a constraint solves the likelihood equation of the intercept', () => {
    const problem = problemOf(randomPeople(3), 'equalized-odds');
    const fitted = scoresOf(trainPlain(problem)[0], problem.design).map(
      (score) => 1 / (1 + Math.exp(-score)),
    );
    expect(mean(fitted)).toBeCloseTo(mean(problem.labels), 6);
  });

  it('refuses predictive parity', () => {
    expect(() => trainFair(problemOf(randomPeople(1), 'predictive-parity'), USUAL)).toThrow(
      expect.objectContaining({ code: 'criterion-unavailable' }),
    );
  });

  it.each([1, Infinity])('names a group that is too thin at ε = %s', (epsilon) => {
    expect(() =>
      trainFair(problemOf(randomPeople(1), 'equalized-odds', { groups: 3, epsilon }), USUAL),
    ).toThrow(expect.objectContaining({ code: 'too-thin', message: expect.stringContaining('"group 2"') }));
  });
});
