import { SCORE_SPELLINGS, SCORED_ROLES, writeScoredTable } from './support/inputs.mjs';
import { agree, cli, duckdb, race } from './support/measure.mjs';
import { cost, target, times } from './support/report.mjs';

export function largeScores(runs) {
  const results = Object.entries(SCORE_SPELLINGS).map(([name, spell]) => {
    const file = writeScoredTable(spell);
    const contenders = {
      ours: () => cli('audit', file, ...SCORED_ROLES),
      DuckDB: () => duckdb('scores', file),
    };
    const check = ({ ours, DuckDB }) => {
      agree(`Rows, with ${name}`, ours.rows, DuckDB.rows);
      agree(`Gap, with ${name}`, ours.gap.estimate, DuckDB.gap, 1e-9);
    };
    return { name, ...race(runs, contenders, check) };
  });
  return {
    method:
      '`audit --threshold 0.5` on five million rows of CSV, with seven columns: whole process. DuckDB only counts each group.',
    rows: results.map(({ name, ours, DuckDB }) => ({ Scores: name, Ours: cost(ours), DuckDB: cost(DuckDB) })),
    targets: results.map(({ name, ours, DuckDB }) =>
      target(`${name}: as fast as DuckDB`, `${times(ours.ms / DuckDB.ms)} its time`, ours.ms <= DuckDB.ms),
    ),
  };
}
