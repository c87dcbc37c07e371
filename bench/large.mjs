import { statSync } from 'node:fs';
import { adult, dataFile, writeTable } from './support/inputs.mjs';
import { agree, cli, duckdb, race } from './support/measure.mjs';
import { python } from './support/python.mjs';
import { cost, megabytes, target, times } from './support/report.mjs';

const quotedLikeR = (row) => row.map((value) => (/^\d+$/.test(value) ? value : `"${value}"`));

export function large(runs) {
  // Repeating every row changes no Φ, so one copy gives the verdict.
  const { verdict } = python('pandas_verify', dataFile('fairness', 'adult.csv')).answer;
  const plain = adult();
  const results = Object.entries({ plain, quoted: plain.map(quotedLikeR) }).map(([name, records]) => {
    const file = writeTable(name, records, 20);
    const contenders = { ours: () => cli('verify', file), duck: () => duckdb('load', file) };
    const check = ({ ours, duck }) => agree(name, [ours.verdict, ours.rows], [verdict, duck.rows]);
    return { name, size: statSync(file).size, ...race(runs, contenders, check) };
  });
  return {
    method:
      '`verify` on Adult repeated 20 times, plain and with its text quoted as R writes it: whole process.',
    rows: results.map(({ name, size, ours, duck }) => ({
      File: `${name}, ${megabytes(size)}`,
      Ours: cost(ours),
      'DuckDB, only loading': cost(duck),
    })),
    targets: results.flatMap(({ name, size, ours, duck }) => [
      target(
        `${name}: within 0.5× of DuckDB's load`,
        `${times(ours.ms / duck.ms)} its time`,
        ours.ms <= 0.5 * duck.ms,
      ),
      target(`${name}: peak memory under 3× the file`, times(ours.peak / size), ours.peak < 3 * size),
    ]),
  };
}
