import { percent, plural } from '../../common/words';
import { type Block, notices, paragraph } from '../../render/blocks';
import type { PredictResult } from './index';

export function describePredicted({ out, rows, positives, seed, notices: all }: PredictResult): Block[] {
  return [
    paragraph(
      `Wrote ${plural(rows, 'row')} to ${out}; ${percent(positives / rows)} are predicted positive. Predictions were drawn with seed ${seed}.`,
    ),
    ...notices(all),
  ];
}
