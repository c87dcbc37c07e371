import { answer, query, TABLE } from './duckdb.mjs';

const [[rows, gap]] = await query(`
  WITH counts AS (SELECT label, count(*) AS n, count_if(score >= 0.5) AS chosen FROM ${TABLE} GROUP BY label, sex),
       gaps AS (SELECT sum(n) AS n, max(chosen / n) - min(chosen / n) AS gap FROM counts GROUP BY label)
  SELECT sum(n), max(gap) FROM gaps`);
answer({ rows: Number(rows), gap });
