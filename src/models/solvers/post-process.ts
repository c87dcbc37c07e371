import { sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { comparedGroups } from '../../stats/rates/comparisons';
import { allowsPostProcessing, type Criterion } from '../../stats/rates/criteria';
import { centre } from '../../stats/rates/intervals';
import { momentsOf } from '../../stats/rates/moments';
import type { Tally } from '../../stats/rates/tally';
import type { TrainingData } from '../training-set';
import { resolvedRates, type Tolerance } from './constraint';
import { minimizeWithParity } from './parity-program';

const ROUNDING = 1e-7;

/** The chance of a final 1, by base prediction and report, that errs least with the true groups within the tolerance. */
export function postProcess(
  tally: Tally,
  {
    criterion,
    tolerance,
    margins,
    names,
    ...rest
  }: Tolerance & Pick<TrainingData, 'criterion' | 'names' | 'compared'>,
): number[][] {
  refuseUnlessLinear(criterion, 'Two-step training is');
  const { channel } = tally;
  const compared = comparedGroups(rest, channel.groups);
  const baseRates = momentsOf({ ...tally, favourable: 1 }, criterion).map((moments) =>
    resolvedRates(moments, channel, names, compared).map(centre),
  );
  const labelled = (label: number, h: number, r: number): number =>
    sum(
      [0, 1].map(
        (given) =>
          (tally.outcomeChannels?.label?.w(label, given) ?? Number(label === given)) *
          tally.people[given][h][r],
      ),
    );
  const cells = [0, 1].flatMap((h) =>
    Array.from({ length: channel.groups }, (_, r) => ({
      h,
      r,
      negatives: labelled(0, h, r),
      positives: labelled(1, h, r),
    })),
  );
  const people = sum(cells.map(({ negatives, positives }) => negatives + positives)) || 1;
  const chances = minimizeWithParity({
    costs: cells.map(({ negatives, positives }) => (negatives - positives) / people),
    rows: cells.map((cell) => cells.map((other) => (other === cell ? 1 : 0))),
    limits: cells.map(() => 1),
    rates: cells.map(({ h, r }) =>
      baseRates.map((rates) =>
        rates.map((rate, a) => channel.q(r, compared[a]) * (h === 1 ? rate : 1 - rate)),
      ),
    ),
    tolerance,
    margins,
  }).map((chance) => (chance < ROUNDING ? 0 : chance > 1 - ROUNDING ? 1 : chance));
  return [chances.slice(0, channel.groups), chances.slice(channel.groups)];
}

/** The other criteria's final rates do not follow from their own base rates. */
export function refuseUnlessLinear(criterion: Criterion, subject: string): void {
  if (allowsPostProcessing(criterion)) return;
  throw new UserError(
    'criterion-unavailable',
    `${subject} not available for ${criterion.replace('-', ' ')}.`,
    'Choose equalized odds, equal opportunity or demographic parity.',
  );
}
