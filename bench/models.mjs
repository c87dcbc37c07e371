import { join } from 'node:path';
import { adult, dataFile, scratch, withNewFile, writeTable } from './support/inputs.mjs';
import { agree, cli, median, race } from './support/measure.mjs';
import { pythonWithLightGbm } from './support/python.mjs';
import { cost, duration, target, times } from './support/report.mjs';

const ADULT = dataFile('fairness', 'adult.csv');
const COPIES = 21;

export function models(runs) {
  const model = join(scratch, 'income.txt');
  // The peers also time their own work, without starting Python and importing pandas.
  const inside = { fit: [], score: [] };
  const peer = (job, table) => () => {
    const result = pythonWithLightGbm(`lightgbm_${job}`, table, model);
    inside[job].push(result.answer.ms);
    return result;
  };
  const { fit, register } = race(
    runs,
    { fit: peer('fit', ADULT), register: () => cli('minimize', ADULT, '--model', model) },
    (answers) => agree('the register’s columns', answers.register.register.length, adult()[0].length),
  );

  const file = writeTable('models', adult(), COPIES);
  const contenders = {
    score: peer('score', file),
    predict: () => withNewFile('copy.csv', (out) => cli('predict', file, '--model', model, '--out', out)),
    audit: () => cli('audit', file, '--model', model, '--group', 'sex'),
  };
  const { score, ...ours } = race(runs, contenders, ({ score: theirs, predict, audit }) =>
    agree(
      'decisions',
      [predict.rows, audit.rows, predict.positives],
      [theirs.rows, theirs.rows, theirs.selected],
    ),
  );

  const [fitting, scoring] = [median(inside.fit), median(inside.score)];
  const within = (goal, { ms }, peerMs, most) =>
    target(goal, `${times(ms / peerMs)} its time`, ms <= most * peerMs);
  const row = (Work, result, ms) => ({
    Work,
    'Whole process, peak': cost(result),
    'The work alone': ms === undefined ? '' : duration(ms),
  });
  return {
    method:
      `LightGBM's default model of Adult, with its default threads. Scoring is of Adult repeated ${COPIES} times, ` +
      `${score.answer.rows.toLocaleString('en')} rows. \`predict\` also writes a copy of them, and \`audit\` audits them.`,
    rows: [
      row('LightGBM reads and scores', score, scoring),
      ...Object.entries(ours).map(([name, result]) => row(`\`${name} --model\``, result)),
      row('LightGBM reads and fits', fit, fitting),
      row('`minimize --model`', register),
    ],
    targets: [
      ...Object.entries(ours).map(([name, result]) =>
        within(`${name}: no longer than LightGBM's reading and scoring alone`, result, scoring, 1),
      ),
      within("the register: within 3× of LightGBM's fit alone", register, fitting, 3),
      within("the register: within 3× of LightGBM's whole process", register, fit.ms, 3),
    ],
  };
}
