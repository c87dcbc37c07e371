import { answer, query, TABLE } from './duckdb.mjs';

const [[rows, gap]] = await query(`
  WITH rates AS (SELECT income, count(*) AS n, avg((prediction = '>50K')::INT) AS rate FROM ${TABLE} GROUP BY income, sex),
       gaps AS (SELECT sum(n) AS n, max(rate) - min(rate) AS gap FROM rates GROUP BY income)
  SELECT sum(n), max(gap) FROM gaps`);
answer({ rows: Number(rows), gap });
