import { everyoneIn } from '../../src/cohort/people/parts';
import { cohortOf } from '../../src/cohort/read';
import { unwatched } from '../../src/common/progress';
import { seededRandom } from '../../src/common/random';
import { finalChances } from '../../src/models/fit';
import { trainerOf } from '../../src/models/methods';
import { loadSolver } from '../../src/models/solvers/linear-program';
import { STARTS, trainingSetOf } from '../../src/models/training-set';
import { inputOf } from '../support/jobs';

await loadSolver();

export const setOf = async (table, settings, start = 'features') =>
  trainingSetOf(await cohortOf(inputOf(table, settings), STARTS[start]));

export const trainerFor = (set, options = {}, part = everyoneIn(set)) =>
  trainerOf(set, part, {
    learner: 'trees',
    solver: 'column-generation',
    criterion: 'equalized-odds',
    seed: 1,
    leastNamed: 5,
    random: seededRandom(1),
    monitor: unwatched,
    ...options,
  });

/** Every row's final chance of a 1. */
export const decided = (set, fit) => finalChances(fit, set.groupings[0].reports);
