import { csv } from './jobs';

export const LN_3 = Math.log(3);

/** The first worked example, as report, label, prediction and people. Its true equalized-odds gap is 0.25. */
export const EXAMPLE_COUNTS = [
  ['a', 0, 0, 1400],
  ['b', 0, 0, 1320],
  ['a', 0, 1, 200],
  ['b', 0, 1, 280],
  ['a', 1, 0, 225],
  ['b', 1, 0, 275],
  ['a', 1, 1, 375],
  ['b', 1, 1, 725],
];

export const counted = (rows, group = `z (ldp eps=${LN_3} k=2)`) =>
  csv([[group, 'label', 'prediction', 'n'], ...rows]);

export function repeated(rows, group = `z (ldp eps=${LN_3} k=2)`) {
  return csv([
    [group, 'label', 'prediction'],
    ...rows.flatMap((row) => Array(row.at(-1)).fill(row.slice(0, -1))),
  ]);
}
