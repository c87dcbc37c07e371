import { percent } from '../common/words';
import type { SetFigures } from '../jobs/ways-out';
import type { GroupMean } from '../ldp/group-means';
import { type Span } from './blocks';
import { fractionValue, setLink } from './figures';

export const badge = (proven: boolean): string => (proven ? 'Proven best' : 'Best found in the time allowed');
export const share = (fraction: string): string => percent(fractionValue(fraction));
export const link = (features: string[]): Span => setLink(features, true);
export const spread = ({ lowest, highest }: SetFigures): number =>
  fractionValue(highest) - fractionValue(lowest);

export function meanCells({ mean, low, high }: GroupMean, format: (value: number) => string): string[] {
  return [mean === null ? 'unknown' : format(mean), `${format(low)} to ${format(high)}`];
}
