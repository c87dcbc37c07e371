import { sharesOf } from '../../cohort/groups/shares';
import { UserError } from '../../common/errors';
import type { Monitor } from '../../common/progress';
import { declaredBy, isNoisy } from '../../options/declaration';
import { mechanismOf } from '../../roles/designs';
import { type Channel, channelOf, plainChannel } from '../../stats/channels/channel';
import { type Assumptions, assumptionsFrom } from '../../stats/planning/power';
import type { Criterion } from '../../stats/rates/criteria';
import { emptySums } from '../../stats/rates/tally';
import { gapCriterionOf } from '../audit/options';
import type { PlanOptions } from './options';
import { plan, type PlanResult } from './plan';

/** A plan before any data is collected. */
export function planFromShares(options: PlanOptions, monitor: Monitor): PlanResult {
  const answers = Object.keys(options.forced ?? options.unrelated ?? {});
  const { categories = answers.length > 1 ? answers : ['group 1', 'group 2'], baseRates, rates } = options;
  const given = options.shares ?? Object.fromEntries(categories.map((name) => [name, 1 / categories.length]));
  const groups = Object.keys(given);
  const shares = sharesOf(given, groups, 'shares');
  const areRates = [...baseRates, ...rates].every((rate) => rate > 0 && rate < 1);
  if (!areRates || rates.length !== 2 || ![1, groups.length].includes(baseRates.length)) {
    throw new UserError(
      'bad-rates',
      'The assumed rates must lie between 0 and 1.',
      'Give one base rate, or one for each group, and two rates of predicting 1: for label 0, then label 1.',
    );
  }
  const criterion = gapCriterionOf(options, true, 'The planner works');
  const channelAt = (epsilon: number): Channel => channelOf([{ categories: groups.length, epsilon }]);
  const declared = declaredBy(options) ?? {};
  const mechanism = mechanismOf(isNoisy(declared) ? declared : { epsilon: Infinity }, groups);
  const byGroup = shares.map((_, group) => baseRates[group] ?? baseRates[0]);
  const assumptions = assumed(criterion, shares, byGroup, rates);
  return plan(options, monitor, {
    criterion,
    groups,
    compare: options.compare,
    assumptions,
    channelAt,
    channel: channelOf([mechanism]),
    epsilon: mechanism.epsilon,
    notices: [],
  });
}

/** The planner's assumptions for a population that is described, by way of the table that it would give. */
function assumed(criterion: Criterion, shares: number[], baseRates: number[], rates: number[]): Assumptions {
  const sums = emptySums(shares.length);
  shares.forEach((share, group) => {
    for (const [label, people] of [share * (1 - baseRates[group]), share * baseRates[group]].entries()) {
      sums[label][1][group] = people * rates[label];
      sums[label][0][group] = people * (1 - rates[label]);
    }
  });
  return assumptionsFrom({ channel: plainChannel(shares.length), people: sums, favourable: 1 }, criterion);
}
