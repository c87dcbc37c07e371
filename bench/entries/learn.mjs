import { CROWD } from '../../src/common/crowd';
import { cohortOf } from '../../src/cohort/read';
import { unwatched } from '../../src/common/progress';
import { seededRandom } from '../../src/common/random';
import { CsvFrame } from '../../src/table/formats/csv/csv-frame';
import { trainerOf } from '../../src/models/methods';
import { loadSolver } from '../../src/models/solvers/linear-program';
import { STARTS, trainingSetOf } from '../../src/models/training-set';
import { fileSource } from '../../src/runtime/files';

async function main() {
  const [file, learner, quarter = 3, wishes = '{}'] = process.argv.slice(2);
  const { tolerance = 0.01, ...aims } = JSON.parse(wishes);
  const frame = new CsvFrame(fileSource(file));
  // The peers are given every column, the protected ones too.
  const settings = { positive: '>50K', group: 'sex', features: frame.names };
  const set = trainingSetOf(await cohortOf({ frame, settings, monitor: unwatched }, STARTS.features));
  const rows = Uint32Array.from(set.rows.keys()).filter((row) => row % 4 !== Number(quarter));
  const options = {
    learner,
    seed: 1,
    leastNamed: CROWD,
    solver: 'column-generation',
    criterion: 'equalized-odds',
    random: seededRandom(1),
    monitor: unwatched,
    ...aims,
  };

  const start = process.cpuUsage();
  await loadSolver();
  const trainer = trainerOf(set, { rows }, options);
  const { chances } = trainer.fit('one-step', tolerance);
  const { user, system } = process.cpuUsage(start);

  const baseline = learner === 'trees' && { chances: [...trainer.baseline().chances] };
  console.log(JSON.stringify({ ms: (user + system) / 1000, chances: [...chances], baseline }));
}

void main();
