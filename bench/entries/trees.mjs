import { EXAMPLES } from '../../src/analyses/examples';
import { cohortOf } from '../../src/cohort/read';
import { unwatched } from '../../src/common/progress';
import { CsvFrame } from '../../src/table/formats/csv/csv-frame';
import { asSpelt } from '../../src/models/learners/learner';
import { boostedTrees } from '../../src/models/learners/trees';
import { treeScorer } from '../../src/models/learners/trees/scoring';
import { fileSource } from '../../src/runtime/files';

async function main() {
  const frame = new CsvFrame(fileSource(process.argv[2]));
  const cohort = await cohortOf({ frame, settings: {}, monitor: unwatched }, EXAMPLES);
  const { features, label, rows } = cohort.withFeatures('numbers');
  const positive = label.categories.indexOf('>50K');
  const examples = { features, labels: label.codes.map((code) => Number(code === positive)), classes: 2 };
  const training = { rows: rows.filter((row) => row % 4 !== 3) };

  const start = process.cpuUsage();
  const model = boostedTrees(examples, training, { seed: 1, tick() {} });
  const { user, system } = process.cpuUsage(start);

  const held = rows.filter((row) => row % 4 === 3);
  const chances = treeScorer([model], features, asSpelt)(held)[0].filter((_, at) => at % 2 === 1);
  console.log(
    JSON.stringify({ ms: (user + system) / 1000, trees: model.trees.length, chances: [...chances] }),
  );
}

void main();
