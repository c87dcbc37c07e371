import { joined, type Message, quotedValue, say } from '../../../common/message';
import { listed } from '../../../common/words';
import { aside, type Block, chart, heading, notices, paragraph, present } from '../../../render/blocks';
import { amount } from '../../../render/formats';
import { strong } from '../../../render/rich-text';
import { groupColumn, intervalFigure, tableOf } from '../../../render/table';
import type { Interval } from '../../../stats/rates/results';
import { exactPercent } from '../wording';
import type { Amounts, AmountStrata } from './result';

const MOST_BARS = 12;

const range = ({ low, high }: Interval): string => `${amount(low)} to ${amount(high)}`;

function barsOf(description: Message, label: string, all: [string, Interval | null][]): Block | false {
  const bars = all.flatMap(([name, own]) =>
    own ? [{ name, value: own.estimate!, low: own.low, high: own.high }] : [],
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
  return present(
    finding(amounts),
    barsOf(
      `Mean ${column} by ${listed(amounts.columns)}`,
      column,
      groups.map(({ name, mean }) => [name, mean]),
    ),
    tableOf(`${column} by group, with ${exactPercent(confidence)}% intervals`, groups, [
      groupColumn(({ name }) => name),
      ['People', 'count', ({ people }) => people],
      ['Mean', 'amount', ({ mean }) => intervalFigure(mean)],
      label !== null && ['Mean error', 'amount', ({ meanError }) => intervalFigure(meanError)],
      label !== null && ['Mean absolute error', 'amount', (group) => intervalFigure(group.meanAbsoluteError)],
    ]),
    label !== null && aside(`An error is ${column} minus ${label}, so a positive mean is too high.`),
    ...(strata ? describeStrata(amounts, strata) : []),
    aside(
      'The tolerance is for rates, so amounts get no verdict. A few extreme amounts can make these intervals too narrow.',
    ),
    ...notices([...amounts.notices, ...(strata?.notices ?? [])]),
  );
}

function finding({ column, higher, lower, difference, standardized }: Amounts): Block {
  if (!difference) return paragraph(strong(`No two groups have enough people to compare their ${column}.`));
  const said = say`${column} is ${amount(difference.estimate!)} higher on average for ${quotedValue(higher!)} than for ${quotedValue(lower!)} (${range(difference)}).`;
  const scaled = standardized
    ? ` That is ${standardized.estimate!.toFixed(2)} standard deviations (${standardized.low.toFixed(2)} to ${standardized.high.toFixed(2)}).`
    : '';
  return difference.low > 0
    ? paragraph(strong(said), scaled)
    : paragraph(
        strong(`No two groups clearly differ in their mean ${column}.`),
        say` On these rows, ${said}${scaled}`,
      );
}

function describeStrata(
  { column, higher, lower }: Amounts,
  { column: by, each, adjusted }: AmountStrata,
): (Block | false)[] {
  const signed = say`${quotedValue(higher!)} minus ${quotedValue(lower!)}`;
  const standing =
    adjusted &&
    (adjusted.high < 0 ? ' So it runs the other way.' : adjusted.low > 0 ? '' : ' So it may be nothing.');
  return [
    heading(`Within each ${by}`),
    paragraph(
      adjusted
        ? say`Among people with the same ${by}, ${signed} is ${amount(adjusted.estimate!)} (${range(adjusted)}).${standing!}`
        : 'Too few strata hold both groups to compare them there.',
    ),
    barsOf(
      say`Mean ${column}: ${signed}`,
      'Difference',
      each.map(({ name, difference }) => [name, difference]),
    ),
    tableOf(`Difference by ${by}`, each, [
      [by, 'text', ({ name }) => name],
      ['People', 'count', ({ rows }) => rows],
      ['Difference', 'amount', ({ difference }) => intervalFigure(difference)],
    ]),
  ];
}
