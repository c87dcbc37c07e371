import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { SCORE_SPELLINGS, SCORED_ROLES, scratch, writeScoredTable } from './support/inputs.mjs';
import { agree, cli, duckdb, race } from './support/measure.mjs';
import { pythonWithArrow, pythonWithPolars } from './support/python.mjs';
import { cost, target, times } from './support/report.mjs';

/** Their defaults differ: in the codec, in the sizes of pages and groups, and in when they give up a dictionary. */
const WRITERS = {
  async DuckDB(from, to) {
    const instance = await DuckDBInstance.create();
    await (await instance.connect()).run(`COPY (FROM '${from}') TO '${to}'`);
    instance.closeSync();
  },
  pyarrow: (from, to) => pythonWithArrow('write_parquet', 'pyarrow', from, to),
  Polars: (from, to) => pythonWithPolars('write_parquet', 'Polars', from, to),
};

export async function largeParquet(runs) {
  const file = join(scratch, 'scored.parquet');
  const contenders = {
    ours: () => cli('audit', file, ...SCORED_ROLES),
    DuckDB: () => duckdb('scores', file),
    Polars: () => pythonWithPolars('polars_scores', file),
  };
  function check({ ours, ...peers }) {
    for (const [peer, { rows, gap }] of Object.entries(peers)) {
      agree(`Rows, beside ${peer}`, ours.rows, rows);
      agree(`Gap, beside ${peer}`, ours.gap.estimate, gap, 1e-9);
    }
  }
  const [rows, targets] = [[], []];
  for (const spelling of ['4 decimals', '17 digits']) {
    const table = writeScoredTable(SCORE_SPELLINGS[spelling]);
    for (const [writer, write] of Object.entries(WRITERS)) {
      await write(table, file);
      const { ours, DuckDB, Polars } = race(runs, contenders, check);
      const File = `${writer}, ${spelling}`;
      rows.push({ File, Ours: cost(ours), DuckDB: cost(DuckDB), Polars: cost(Polars) });
      const measured = `${times(ours.ms / DuckDB.ms)} its time; ${times(ours.ms / Polars.ms)} Polars's`;
      targets.push(target(`${File}: within 3× of DuckDB`, measured, ours.ms <= 3 * DuckDB.ms));
    }
  }
  return {
    method:
      '`audit --threshold 0.5` on five million rows of Parquet, with seven columns: whole process. The peers only count each group.',
    rows,
    targets,
  };
}
