/** The first of the likeliest classes, among one row's chances. */
export function likeliest(chances: ArrayLike<number>, classes: number, row = 0): number {
  let best = 0;
  for (let at = 1; at < classes; at++)
    if (chances[row * classes + at] > chances[row * classes + best]) best = at;
  return best;
}
