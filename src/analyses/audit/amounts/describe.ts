import { type Category, joined, type Message, quotedValue, resting, say } from '../../../common/message';
import { listed } from '../../../common/words';
import {
  aside,
  type Block,
  chart,
  finePrint,
  heading,
  notices,
  paragraph,
  present,
} from '../../../render/blocks';
import { amount } from '../../../render/formats';
import { categoryName, groupColumn, restingOn } from '../../../render/resting';
import { strong } from '../../../render/rich-text';
import { intervalFigure, tableOf } from '../../../render/table';
import type { Interval } from '../../../stats/rates/results';
import { sizedGroup } from '../subjects';
import { term } from '../terms';
import { exactPercent, restsOnFew } from '../wording';
import type { Amounts, AmountStrata } from './result';

const MOST_BARS = 12;

const range = ({ low, high }: Interval): string => `${amount(low)} to ${amount(high)}`;

function barsOf(description: Message, label: string, all: [Category, Interval | null][]): Block | false {
  const bars = all.flatMap(([category, own]) =>
    own ? [{ name: categoryName(category), value: own.estimate!, low: own.low, high: own.high }] : [],
  );
  const more = bars.length > MOST_BARS ? ' (the rest are in the table)' : '';
  return (
    bars.length > 0 &&
    chart({
      kind: 'bars',
      description: joined([description, more]),
      series: [],
      x: { label },
      bars: bars.slice(0, MOST_BARS),
    })
  );
}

export function describeAmounts(amounts: Amounts): Block[] {
  const { column, label, confidence, strata } = amounts;
  const groups = amounts.groups.toSorted((a, b) => b.people - a.people);
  const pair = groups
    .filter(({ name }) => name === amounts.higher || name === amounts.lower)
    .map((group) => sizedGroup(amounts, group));
  return present(
    finding(amounts, pair),
    barsOf(
      `Mean ${column} by ${listed(amounts.columns)}`,
      column,
      groups.map((group) => [sizedGroup(amounts, group), group.mean]),
    ),
    tableOf(`${column} by group, with ${exactPercent(confidence)}% intervals`, groups, [
      groupColumn((group) => sizedGroup(amounts, group)),
      ['People', 'count', ({ people }) => people],
      ['Mean', 'amount', ({ mean }) => intervalFigure(mean)],
      label !== null && ['Mean error', 'amount', ({ meanError }) => intervalFigure(meanError)],
      label !== null && [
        term('Mean absolute error'),
        'amount',
        (group) => intervalFigure(group.meanAbsoluteError),
      ],
    ]),
    label !== null && aside(`An error is ${column} minus ${label}, so a positive mean is too high.`),
    ...(strata ? restingOn(pair, ...describeStrata(amounts, strata)) : []),
    ...finePrint(
      aside(
        'The tolerance is for rates, so amounts get no verdict. The intervals allow for skew, but not for extremes that these rows do not hold.',
      ),
    ),
    ...notices([...amounts.notices, ...(strata?.notices ?? [])]),
  );
}

function finding({ column, higher, lower, difference, standardized }: Amounts, pair: Category[]): Block {
  if (!difference) return paragraph(strong(`No two groups have enough people to compare their ${column}.`));
  const said = say`${column} is ${amount(difference.estimate!)} higher on average for ${quotedValue(higher!)} than for ${quotedValue(lower!)} (${range(difference)}).`;
  const scaled = standardized
    ? ` That is ${standardized.estimate!.toFixed(2)} standard deviations (${standardized.low.toFixed(2)} to ${standardized.high.toFixed(2)}).`
    : '';
  const hidden = restsOnFew(`The difference in mean ${column}`);
  const [lead, rest] =
    difference.low > 0
      ? [said, scaled]
      : [`No two groups clearly differ in their mean ${column}.`, say` On these rows, ${said}${scaled}`];
  return paragraph(strong(resting(pair, lead, hidden)), resting(pair, rest, ''));
}

function describeStrata(
  { column, higher, lower }: Amounts,
  { column: by, each, adjusted, fewest }: AmountStrata,
): Block[] {
  const stratumOf = ({ name, fewest: people }: AmountStrata['each'][number]): Category => ({
    name,
    of: by,
    people,
  });
  const signed = say`${quotedValue(higher!)} minus ${quotedValue(lower!)}`;
  const standing =
    adjusted &&
    (adjusted.high < 0 ? ' So it runs the other way.' : adjusted.low > 0 ? '' : ' So it may be nothing.');
  return present(
    heading(`Within each ${by}`),
    paragraph(
      adjusted
        ? resting(
            [fewest],
            say`Among people with the same ${by}, ${signed} is ${amount(adjusted.estimate!)} (${range(adjusted)}).${standing!}`,
            restsOnFew('The adjusted difference'),
          )
        : 'Too few strata hold both groups to compare them there.',
    ),
    barsOf(
      say`Mean ${column}: ${signed}`,
      'Difference',
      each.map((stratum) => [stratumOf(stratum), stratum.difference]),
    ),
    tableOf(`Difference by ${by}`, each, [
      groupColumn(stratumOf, by),
      ['People', 'count', ({ rows }) => rows],
      ['Difference', 'amount', ({ difference }) => intervalFigure(difference)],
    ]),
  );
}
