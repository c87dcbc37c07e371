import { readFileSync } from 'node:fs';
import { adult, dataFile, withNewFile, writeTable } from './support/inputs.mjs';
import { agree, bundled, cli, median, node, race, timedInside } from './support/measure.mjs';
import { drawnPeople } from './support/people.mjs';
import { python, pythonWithLightGbmAndPolars } from './support/python.mjs';
import { cost, duration, target, times } from './support/report.mjs';

const ADULT = dataFile('fairness', 'adult.csv');
const PEER = 'HistGradientBoosting';

/** Accuracy and AUC on every fourth row, which neither contender fits. */
export function score({ chances }) {
  const labels = adult()
    .slice(1)
    .filter((_, row) => row % 4 === 3)
    .map((record) => record.at(-1) === '>50K');
  return {
    accuracy: labels.filter((label, row) => chances[row] > 0.5 === label).length / labels.length,
    auc: aucOf(chances, labels),
  };
}

/** The chance that someone with the label scores above someone without it. A tie counts half. */
function aucOf(scores, labels) {
  const counts = new Map(scores.toSorted((a, b) => a - b).map((own) => [own, [0, 0]]));
  scores.forEach((own, row) => counts.get(own)[Number(labels[row])]++);
  let [below, wins] = [0, 0];
  for (const [zeros, ones] of counts.values()) {
    wins += ones * (below + zeros / 2);
    below += zeros;
  }
  return wins / below / (labels.length - below);
}

export function trees(runs) {
  const entry = bundled('trees');
  const contenders = {
    ours: () => timedInside(node(entry, ADULT)),
    [PEER]: () => timedInside(python('trees', ADULT)),
  };
  const results = race(runs, contenders);
  const [ours, peer] = Object.values(results).map((result) => ({ ...result, ...score(result.answer) }));
  const [accuracy, auc] = [100 * (ours.accuracy - peer.accuracy), ours.auc - peer.auc];
  return {
    method:
      'One fit of boosted trees to three quarters of Adult, each with its defaults: CPU time after reading.',
    rows: Object.entries({ ours, [PEER]: peer }).map(([Learner, result]) => ({
      Learner,
      'CPU time, peak': cost(result),
      Trees: String(result.answer.trees),
      Accuracy: result.accuracy.toFixed(4),
      AUC: result.auc.toFixed(4),
    })),
    targets: [
      target('accuracy within 0.3 points', `${accuracy.toFixed(2)} points`, accuracy >= -0.3),
      target('AUC within 0.003', auc.toFixed(4), auc >= -0.003),
      target('no more CPU time', `${times(ours.ms / peer.ms)} its time`, ours.ms <= peer.ms),
    ],
  };
}

const [ROWS, NEW_ROWS] = [1_000_000, 100_000];

/** The sum of each row's leaves in a model's file, by walking its trees. */
function leafSums({ base: { encoding, label } }, [header, ...rows]) {
  const positions = encoding.map(({ column }) => header.indexOf(column));
  const leafOf = (tree, row) => {
    if (typeof tree === 'number') return tree;
    const value = row[positions[tree.column]];
    const goesLeft = tree.among ? tree.among.includes(value) : Number(value) < tree.below;
    return leafOf(goesLeft ? tree.left : tree.right, row);
  };
  return rows.map((row) => label.trees.reduce((total, tree) => total + leafOf(tree, row), 0));
}

export function largeTrees(runs) {
  const [header, ...people] = drawnPeople(ROWS + NEW_ROWS);
  const others = [header, ...people.splice(ROWS)];
  const [file, othersFile] = [writeTable('people', [header].concat(people)), writeTable('others', others)];
  const lightGbm = (...more) =>
    withNewFile('model.txt', (out) => pythonWithLightGbmAndPolars('lightgbm_learn', file, out, ...more));
  // Each holds out its own quarter, so the AUCs are of new people. This run also warms the peer's files.
  const [theirChances] = lightGbm(othersFile).answer.chances;
  const fits = [];
  let model;
  const { ours, peer } = race(runs, {
    ours: () =>
      withNewFile('model.json', (out) => {
        const result = cli('learn', file, '--method', 'none', '--group', 'sex', '--out', out);
        model = JSON.parse(readFileSync(out, 'utf8'));
        return result;
      }),
    peer() {
      const result = lightGbm();
      fits.push(result.answer.ms);
      return result;
    },
  });
  const labels = others.slice(1).map((row) => row.at(-1) === '>50K');
  const [ourAuc, theirAuc] = [leafSums(model, others), theirChances].map((scores) => aucOf(scores, labels));
  // Far more would mean that one of them misread the new people.
  agree('the AUC', ourAuc, theirAuc, 0.01);
  const row = (Learner, result, count, auc) => ({
    Learner,
    'Whole process, peak': cost(result),
    Trees: String(count),
    'Held-out error': result.answer.error.toFixed(4),
    AUC: auc.toFixed(4),
  });
  const fit = median(fits);
  return {
    method:
      `A million people drawn from Adult's columns, with a quarter held out. LightGBM reads the same columns with Polars, ` +
      `fits with its defaults on all cores, and scores its quarter. The AUC is of ${NEW_ROWS.toLocaleString('en')} new people. ` +
      `LightGBM's fit alone takes ${duration(fit)}, and our whole process ${times(ours.ms / fit)} that.`,
    rows: [
      row('`learn --method none`', ours, model.base.label.trees.length, ourAuc),
      row('LightGBM', peer, peer.answer.trees, theirAuc),
    ],
    targets: [
      target('AUC within 0.003', (ourAuc - theirAuc).toFixed(4), ourAuc - theirAuc >= -0.003),
      target(
        "within 1.5× of LightGBM's process",
        `${times(ours.ms / peer.ms)} its time`,
        ours.ms <= 1.5 * peer.ms,
      ),
    ],
  };
}
