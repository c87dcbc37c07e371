import { expect, it } from 'vitest';
import { Evaluator } from '../../src/tradeoff/held-out/evaluator';
import { levelDown } from '../../src/tradeoff/held-out/levelled';

it.each([
  ['a person each', undefined],
  ['five to a person', { codes: Uint32Array.from({ length: 100 }, (_, row) => row % 20), count: 20 }],
])('levels down to the worst-served tenth of 100 rows: %s', (_, persons) => {
  // The ten least sure have a mean of 0.7, and every prediction is right.
  const sure = Array.from({ length: 100 }, (_, row) => (row < 5 ? 0.6 : row < 10 ? 0.8 : 1));
  const evaluator = new Evaluator(new Int32Array(100).fill(1), new Float64Array(100).fill(1), 2, persons);
  const people = {
    evaluator,
    chances: () => Float64Array.from(sure.flatMap((chance) => [1 - chance, chance])),
  };
  const credits = levelDown({ study: { classes: 2 }, validation: people, measured: people }, []);
  expect(credits[99]).toBeCloseTo(0.7, 12);
});
