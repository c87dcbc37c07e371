import { appendFileSync, rmSync } from 'node:fs';
import { writeTable } from './support/inputs.mjs';
import { agree, race, refused } from './support/measure.mjs';
import { cost, duration, megabytes, target } from './support/report.mjs';

const [COLUMNS, BLOCKS, BLOCK_ROWS] = [13, 100, 100_000];

export function refusal(runs) {
  const file = writeTable('all-different', [Array.from({ length: COLUMNS }, (_, at) => `c${at}`)]);
  const line = (row) => `${Array(COLUMNS).fill(String(row).padStart(7, '0')).join(',')}\n`;
  for (let block = 0; block < BLOCKS; block++)
    appendFileSync(
      file,
      Array.from({ length: BLOCK_ROWS }, (_, at) => line(block * BLOCK_ROWS + at)).join(''),
    );
  const { ours } = race(runs, { ours: () => refused('verify', file) }, ({ ours }) =>
    agree('The cause is named', ours.includes('The different values in the file'), true),
  );
  rmSync(file);
  return {
    method: '`verify` of 1 GB with 130 million different values, until it refuses: whole process.',
    rows: [{ 'Time, peak': cost(ours) }],
    targets: [
      target('within 10 s', duration(ours.ms), ours.ms <= 10_000),
      target('within 1.5 GB', megabytes(ours.peak), ours.peak <= 1.5e9),
    ],
  };
}
