import { adult, writeTable } from './support/inputs.mjs';
import { agree, cli, duckdb, race } from './support/measure.mjs';
import { python } from './support/python.mjs';
import { cost, target, times } from './support/report.mjs';

const ROLES = ['--group', 'sex', '--prediction', 'prediction', '--label', 'income', '--positive', '>50K'];

export function audit(runs) {
  const [header, ...records] = adult();
  const predict = (record) => (Number(record[header.indexOf('education-num')]) >= 13 ? '>50K' : '<=50K');
  const file = writeTable(
    'audit',
    [[...header, 'prediction'], ...records.map((record) => [...record, predict(record)])],
    20,
  );
  const contenders = {
    ours: () => cli('audit', file, ...ROLES),
    pandas: () => python('pandas_audit', file),
    DuckDB: () => duckdb('audit', file),
  };
  const results = race(runs, contenders, ({ ours, ...peers }) => {
    for (const [name, { rows, gap }] of Object.entries(peers)) {
      agree(`Rows, against ${name}`, ours.rows, rows);
      agree(`Gap, against ${name}`, ours.gap.estimate, gap, 1e-9);
    }
  });
  const { ours, pandas, DuckDB } = results;
  return {
    method:
      '`audit` on Adult repeated 20 times, with a prediction column: whole process. The peers give no intervals.',
    rows: Object.entries(results).map(([Program, result]) => ({ Program, 'Time, peak': cost(result) })),
    targets: [
      target('faster than pandas', `${times(ours.ms / pandas.ms)} its time`, ours.ms < pandas.ms),
      target(
        "within 1.5× of DuckDB's GROUP BY",
        `${times(ours.ms / DuckDB.ms)} its time`,
        ours.ms <= 1.5 * DuckDB.ms,
      ),
    ],
  };
}
