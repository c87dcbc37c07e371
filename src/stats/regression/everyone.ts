import { cached } from '../../common/cache';
import { addProducts, baselinesOf, blocksOf, type Factored, factored, widthOf } from './design';
import { type Problem, rowsIn } from './problem';

/** Σ x xᵀ over everyone, whatever their group, which noise therefore leaves alone. */
interface Everyone {
  isIn: Uint8Array;
  weights: Float64Array;
  /** For some controls, or for all. */
  factorsOf(controls?: number[]): Factored;
}

export function everyoneIn(problem: Problem): Everyone {
  return cached(problem, 'everyone', '', () => {
    const { design, rowWeights } = problem;
    const isIn = rowsIn(problem);
    const weights = rowWeights.weights.map((weight, row) => weight * isIn[row]);
    const matrix = new Float64Array(design.width ** 2);
    for (const block of blocksOf(design.rows)) {
      problem.tick();
      addProducts(design, weights.subarray(...block), block, matrix);
    }
    const factor = (controls?: number[]): Factored => {
      const held = baselinesOf(design.inputs, matrix);
      for (const input of design.inputs.slice(1))
        if (controls && !controls.includes(input.control))
          for (let at = 0; at < widthOf(input); at++) held.add(input.first + at);
      return factored(matrix, held);
    };
    return { isIn, weights, factorsOf: (some) => cached(matrix, String(some), '', () => factor(some)) };
  });
}
