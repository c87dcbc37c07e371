import { SCORE_SPELLINGS, SCORED_ROLES, writeScoredTable } from './support/inputs.mjs';
import { agree, cli, duckdb, race } from './support/measure.mjs';
import { pythonWithDuckDb } from './support/python.mjs';
import { cost, target, times } from './support/report.mjs';

export function largeScores(runs) {
  const results = Object.entries(SCORE_SPELLINGS).map(([name, spell]) => {
    const file = writeScoredTable(spell);
    const contenders = {
      ours: () => cli('audit', file, ...SCORED_ROLES),
      inNode: () => duckdb('scores', file),
      inPython: () => pythonWithDuckDb('duckdb_scores', file),
    };
    const check = ({ ours, ...peers }) => {
      for (const { rows, gap } of Object.values(peers)) {
        agree(`Rows, with ${name}`, ours.rows, rows);
        agree(`Gap, with ${name}`, ours.gap.estimate, gap, 1e-9);
      }
    };
    return { name, ...race(runs, contenders, check) };
  });
  return {
    method:
      '`audit --threshold 0.5` on five million rows of CSV, with seven columns: whole process. DuckDB only counts each group.',
    rows: results.map(({ name, ours, inNode, inPython }) => ({
      Scores: name,
      Ours: cost(ours),
      'DuckDB in Node': cost(inNode),
      'DuckDB in Python': cost(inPython),
    })),
    targets: results.map(({ name, ours, inNode, inPython }) => {
      const ratio = ours.ms / Math.min(inNode.ms, inPython.ms);
      return target(`${name}: as fast as the faster DuckDB`, `${times(ratio)} its time`, ratio <= 1);
    }),
  };
}
