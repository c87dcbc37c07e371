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

export const SCORED_ROWS = 5_000_000;
export const SCORED_ROLES = '--group sex --prediction score --label label --threshold 0.5'.split(' ');
export const SCORE_SPELLINGS = {
  '4 decimals': (score) => score.toFixed(4),
  '6 decimals': (score) => score.toFixed(6),
  // As Python writes them.
  '17 digits': (score) => (score < 1e-4 ? score.toExponential().replace(/-(\d)$/, '-0$1') : String(score)),
};

/** Writes seven columns of random people, whose scores differ a little by sex, and returns the path. */
export function writeScoredTable(spell = SCORE_SPELLINGS['4 decimals']) {
  const path = join(scratch, 'scored.csv');
  const random = seededRandom(1);
  const below = (count) => Math.floor(count * random());
  const races = ['White', 'Black', 'Asian', 'Hispanic', 'Other'];
  const regions = ['north', 'south', 'east', 'west'];
  function row() {
    const sex = random() < 0.5 ? 'female' : 'male';
    const score = random() ** (sex === 'male' ? 1 : 1.1);
    const label = Number(random() < score);
    return `${sex},${races[below(5)]},${18 + below(60)},${regions[below(4)]},${below(200_000)},${spell(score)},${label}\n`;
  }
  writeFileSync(path, 'sex,race,age,region,income,score,label\n');
  for (let done = 0; done < SCORED_ROWS; done += 10_000)
    appendFileSync(path, Array.from({ length: 10_000 }, row).join(''));
  return path;
}
