import { join } from 'node:path';
import { adult, dataFile, scratch, withNewFile, writeTable } from './support/inputs.mjs';
import { agree, cli, race } from './support/measure.mjs';
import { python, pythonWithPolars } from './support/python.mjs';
import { cost, target, times } from './support/report.mjs';

export function copies(runs) {
  const file = writeTable('copies', adult(), 20);
  const writing =
    (...words) =>
    () =>
      withNewFile('copy.csv', (out) => cli(...words, '--out', out));
  const predicting = (learner) => {
    const model = join(scratch, `copies-${learner}.json`);
    cli('learn', dataFile('fairness', 'adult.csv'), '--group', 'sex', '--learner', learner, '--out', model);
    return writing('predict', file, '--model', model);
  };
  const contenders = {
    pandas: () => withNewFile('copy.csv', (out) => python('pandas_copy', file, out)),
    Polars: () => withNewFile('copy.csv', (out) => pythonWithPolars('polars_copy', file, out)),
    privatize: writing(
      'privatize',
      file,
      ...'--column sex --epsilon 1 --categories Female,Male --keep fnlwgt,relationship'.split(' '),
    ),
    'predict, linear': predicting('linear'),
    'predict, trees': predicting('trees'),
  };
  const results = race(runs, contenders, (answers) => {
    for (const [name, { rows }] of Object.entries(answers)) agree(name, rows, answers.pandas.rows);
  });
  const { pandas, Polars, ...ours } = results;
  return {
    method: 'A copy of Adult repeated 20 times: whole process. The peers only read it and write it.',
    rows: Object.entries(results).map(([name, result]) => ({ Work: name, 'Time, peak': cost(result) })),
    targets: [
      target(
        'privatize: as fast as Polars',
        `${times(ours.privatize.ms / Polars.ms)} its time`,
        ours.privatize.ms <= Polars.ms,
      ),
      ...Object.entries(ours).map(([name, { ms }]) =>
        target(`${name}: within 0.5× of pandas`, `${times(ms / pandas.ms)} its time`, ms <= 0.5 * pandas.ms),
      ),
    ],
  };
}
