import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import { fromRoot } from '../../scripts/root.mjs';

export const dataFile = (...parts) =>
  join(process.env.FAIR_AUDIT_DATA ?? fromRoot('..', 'shared', 'data'), ...parts);

export const scratch = mkdtempSync(join(tmpdir(), 'fair-audit-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Runs work that writes a file, which must be new each time, and removes what it wrote. */
export function withNewFile(name, work) {
  const folder = mkdtempSync(join(scratch, 'out-'));
  try {
    return work(join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function writeJson(name, value) {
  const path = join(scratch, `${name}.json`);
  writeFileSync(path, JSON.stringify(value));
  return path;
}

export function seededRandom(seed) {
  const generator = mersenne(seed);
  return () => uniformFloat64(generator);
}

/** The header and the rows. Adult has no quotes, so splitting reads it. */
export const adult = () =>
  readFileSync(dataFile('fairness', 'adult.csv'), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));

/** Writes a table with its rows repeated, and returns its path. */
export function writeTable(name, [header, ...rows], copies = 1) {
  const path = join(scratch, `${name}.csv`);
  const body = Buffer.from(rows.map((row) => `${row.join(',')}\n`).join(''));
  writeFileSync(path, `${header.join(',')}\n`);
  for (let copy = 0; copy < copies; copy++) appendFileSync(path, body);
  return path;
}
