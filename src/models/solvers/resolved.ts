import { UserError } from '../../common/errors';
import { quotedValues, say } from '../../common/message';
import type { Channel } from '../../stats/channels/channel';
import type { Condition } from '../../stats/rates/criteria';
import type { ConditionMoments } from '../../stats/rates/moments';
import { singleQuantile } from '../../stats/rates/options';
import { groupRate, type Rate } from '../../stats/rates/rate';

const CONFIDENCE = 0.95;

const AMONG: Record<Condition, string> = {
  all: 'training rows',
  negative: 'training rows with a negative label',
  positive: 'training rows with a positive label',
  predicted: 'training rows predicted positive',
};

/** Every group's rate under one condition. A rate divides by its group's size, which must be told from zero. */
export function resolvedRates(
  { condition, groups }: ConditionMoments,
  channel: Channel,
  names: string[],
): Rate[] {
  const z = singleQuantile(CONFIDENCE);
  const rates = groups.map((group) => groupRate(group, z));
  const thin = names.filter((_, group) => rates[group].unresolved === 'size');
  if (thin.length === 0) return rates;
  const among = `Among the ${AMONG[condition]}`;
  throw new UserError(
    'too-thin',
    channel.isPlain
      ? say`${among}, nobody is in ${quotedValues(thin, 5)}.`
      : say`${among}, too few people are in ${quotedValues(thin, 5)} to be told from the privacy noise.`,
    channel.isPlain
      ? 'Add rows, or merge small groups.'
      : 'Add rows, or collect the reports with a larger ε or fewer groups.',
  );
}
