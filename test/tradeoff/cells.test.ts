import { expect, test } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { cellsOf, phiText, Refiner, summarize } from '../../src/tradeoff/exact/cells';
import { splitAtOnce, splitByAll } from '../../src/tradeoff/exact/partition';
import { below, EXAMPLE_ROWS, sampleOf, variableOf } from '../support/samples';
import { phi } from './brute-force';

const example = sampleOf(EXAMPLE_ROWS);

test.each([
  [[], ['3/4', '3/4', '3/4', '3/4']],
  [[0], ['2/3', '2/3', '2/3', '1']],
  [[1], ['1', '1', '1/2', '1/2']],
  [
    [0, 1],
    ['1', '1', '1', '1'],
  ],
])('the worked example has its published Φ under %j', (set, expected) => {
  const cells = cellsOf(example, set);
  expect(Array.from(cells.cellOf, (cell) => phiText(cells, cell))).toEqual(expected);
});

test('a summary gives the range of Φ, its mean and the share alone', () => {
  expect(summarize(cellsOf(example, [0]))).toEqual({
    cells: 2,
    lowest: '2/3',
    mean: '3/4',
    highest: '1',
    alone: 0.25,
  });
});

test('a summary counts people, not rows', () => {
  const cells = cellsOf(sampleOf(EXAMPLE_ROWS, [1, 2, 3, 4]), [1]);
  expect(summarize(cells)).toEqual({ cells: 3, lowest: '4/7', mean: '7/10', highest: '1', alone: 0.1 });
});

test('cells match the definition and are numbered by first appearance, with few categories or many', () => {
  const random = seededRandom(1);
  for (let table = 0; table < 200; table++) {
    const widths = Array.from({ length: 4 }, () => 1 + below(random, table % 2 ? 4 : 40));
    const rows = Array.from({ length: 1 + below(random, 200) }, () => widths.map((w) => below(random, w)));
    const counts = rows.map(() => 1 + below(random, 5));
    const sample = sampleOf(rows, counts);
    const cells = cellsOf(sample, [0, 1, 2]);

    const powers = Array.from(cells.cellOf, (cell) => [BigInt(cells.top[cell]), BigInt(cells.size[cell])]);
    expect(powers).toEqual(phi(rows, [0, 1, 2], counts));
    const keys = rows.map((row) => row.slice(0, 3).join());
    expect([...cells.cellOf]).toEqual([...variableOf('cell', keys).codes]);
    expect(new Refiner(sample).refine(cellsOf(sample, [2, 0]), 1)).toEqual(cells);
  }
});

test('a million rows can have a million categories and thousands of labels', () => {
  const column = (categories, codeOf) => ({
    name: 'column',
    categories: new Array(categories).fill(''),
    codes: new Uint32Array(1e6).map((_, row) => codeOf(row)),
  });
  const sample = {
    features: [column(5e5, (row) => row >> 1), column(1e6, (row) => row)],
    label: column(5000, (row) => row % 5000),
  };
  expect(summarize(cellsOf(sample, [0]))).toMatchObject({ cells: 5e5, mean: '1/2', alone: 0 });
  expect(summarize(cellsOf(sample, [0, 1]))).toMatchObject({ cells: 1e6, mean: '1', alone: 1 });
});

test.each([
  ['few cells', 300_000, 12],
  ['more cells than fit the small table', 300_000, 70_000],
  ['a short table', 50, 3],
])('splits by many variables at once as by each in turn: %s', (_, rows, spread) => {
  const random = seededRandom(1);
  const variables = [70_000, 2, 70_000, 65_536, 65_536, 1].map((size) => ({
    name: '',
    categories: new Array(size),
    codes: Uint32Array.from({ length: rows }, () => size - 1 - Math.floor(random() * Math.min(size, spread))),
  }));
  const cells = new Map();
  const expected = Uint32Array.from({ length: rows }, (_, row) => {
    const key = variables.map(({ codes }) => codes[row]).join();
    return cells.get(key) ?? cells.set(key, cells.size).size - 1;
  });
  for (const split of [splitAtOnce, splitByAll]) {
    const { count, cellOf } = split(variables, new Uint32Array(rows), () => {});
    expect([count, cellOf.findIndex((cell, row) => cell !== expected[row])]).toEqual([cells.size, -1]);
  }
});
