import { expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { treeScorer } from '../../src/models/learners/trees/scoring';
import { BLOCK_ROWS, treeSums } from '../../src/models/learners/trees/sums';
import { columnOf, range } from './support';

const random = seededRandom(1);
const any = (items) => items[Math.floor(random() * items.length)];
const VALUES = [
  ['1', '2', '2.5', '-3', '', 'NA'],
  ['a', 'A', 'b', 'c', '', '7'],
];

function treeOf(depth) {
  if (depth === 0 || random() < 0.15) return random() - 0.5;
  const test =
    random() < 0.5
      ? { below: any([-3, 0, 2, 2.5, 9]), blanks: any(['left', 'right']) }
      : { among: ['a', 'B', '', '2', 'absent'].filter(() => random() < 0.4) };
  return { column: any([0, 1]), ...test, left: treeOf(depth - 1), right: treeOf(depth - 1) };
}

function leafOf(tree, cells) {
  if (typeof tree === 'number') return tree;
  const cell = cells[tree.column];
  const isLeft = tree.among
    ? tree.among.some((level) => level.toLowerCase() === cell.toLowerCase())
    : cell === '' || Number.isNaN(Number(cell))
      ? tree.blanks === 'left'
      : Number(cell) < tree.below;
  return leafOf(isLeft ? tree.left : tree.right, cells);
}

it.each([1, 31, 32, 33, BLOCK_ROWS, BLOCK_ROWS + 45])(
  'sends %i rows down the trees as it would each alone',
  (count) => {
    const table = range(200).map(() => VALUES.map(any));
    const features = [0, 1].map((at) =>
      columnOf(
        `x${at}`,
        table.map((cells) => cells[at]),
      ),
    );
    const rows = Uint32Array.from(range(count), () => Math.floor(200 * random()));
    for (const base of [[0.3], [0.1, -0.2, 0]]) {
      const trees = range(9).map(() => treeOf(5));
      const expected = [...rows].flatMap((row) => {
        const scores = [...base];
        trees.forEach((tree, at) => (scores[at % base.length] += leafOf(tree, table[row])));
        const odds = (base.length === 1 ? [0, ...scores] : scores).map(Math.exp);
        return odds.map((own) => own / odds.reduce((a, b) => a + b));
      });
      const [, found] = treeScorer(
        [
          { base: [0], trees: [treeOf(3)] },
          { base, trees },
        ],
        features,
        (text) => text.toLowerCase(),
      )(rows);
      expect(found).toHaveLength(expected.length);
      expect(Math.max(...expected.map((chance, at) => Math.abs(chance - found[at])))).toBeLessThan(1e-12);
    }
  },
);

it('scores a forest of so many thresholds that its blocks are short, with and without a fill', () => {
  const CUTS = 2 ** 15;
  const search = (low, high) =>
    high - low === 1
      ? low
      : {
          column: 0,
          below: (low + high) / 2,
          blanks: 'right',
          left: search(low, (low + high) / 2),
          right: search((low + high) / 2, high),
        };
  const values = Float64Array.from(range(5000), () => CUTS * random());
  const same = (value) => value;
  const sums = treeSums([{ base: [0], trees: [search(0, CUTS)] }], () => ({
    values,
    numberOf: same,
    keyOf: same,
    keyOfLevel: same,
  }));
  const rows = Uint32Array.from(values.keys());
  expect(sums(rows)).toEqual([values.map(Math.floor)]);
  expect(sums(rows, () => 70.5)).toEqual([values.map(() => 70)]);
  expect(sums(rows, () => NaN)).toEqual([values.map(() => CUTS - 1)]);
});
