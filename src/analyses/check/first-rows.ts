import type { CheckResult, LazyCheck } from './index';

/** The result with arrays, of so many rows at most. */
export function firstRowsOf({ lines, asked, sets, ...findings }: LazyCheck, most?: number): CheckResult {
  return {
    ...findings,
    lines: lines.slice(0, most),
    asked: asked.slice(0, most),
    sets: sets.map(({ features, accuracy, phi }) => ({
      features,
      accuracy: accuracy.slice(0, most),
      phi: phi.slice(0, most),
    })),
  };
}
