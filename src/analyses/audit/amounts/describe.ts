import { isFew } from '../../../common/crowd';
import {
  type Category,
  joined,
  type Message,
  quotedValue,
  resting,
  say,
  type Subject,
} from '../../../common/message';
import { withoutAsked } from '../../../common/notice';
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
import { decimalsFor, FORMATS } from '../../../render/formats';
import { categoryName, groupColumn, restingOn } from '../../../render/resting';
import { intervalFigure, tableOf, unknown } from '../../../render/table';
import type { Interval } from '../../../stats/rates/results';
import { findingBanner } from '../banner';
import { controlNotes, controlsList, stepsChart, stepsTable } from '../controls/describe';
import { sameControls } from '../controls/words';
import { alsoLookedAt, standingOf } from '../describe-answer';
import { sizedGroup } from '../subjects';
import { term } from '../terms';
import { exactPercent, restsOnFew } from '../wording';
import { amountFinding, amountName, groupsCalled, isSized, rawSentence, share, withRange } from './finding';
import type { AdjustedAmounts, Amounts, AmountStrata, AmountVerdict, GroupAmounts } from './result';

const MOST_BARS = 12;
const GROUPS_PICTURED = 6;
/** The verdict's percentage is of the higher group, which need not be this one. */
const OF_REFERENCE = 'In % of the reference';

function barsOf(
  description: Message,
  label: string,
  all: [Category, Interval | null, remark?: string][],
  most = MOST_BARS,
): Block | false {
  const decimals = decimalsFor(all.map(([, own]) => own?.estimate ?? 0));
  const bars = all.flatMap(([category, own, remark = '']) => {
    if (!own) return [];
    const text = FORMATS.amount.show(own.estimate!, decimals) + remark;
    return { name: categoryName(category), value: own.estimate!, low: own.low, high: own.high, text };
  });
  const more = bars.length > most ? ' (the rest are in the table)' : '';
  return (
    bars.length > 0 &&
    chart({
      kind: 'bars',
      description: joined([description, more]),
      series: [],
      x: { label },
      bars: bars.slice(0, most),
    })
  );
}

/** The first screen of a panel, and the first page of a report: the answer and one picture. */
export function describeAmountAnswer(amounts: Amounts): Block[] {
  const { named, columns, adjusted, otherReadings } = amounts;
  const isNamed = ({ name }: GroupAmounts): number => Number(name === named?.group || name === named?.other);
  const groups = bySize(amounts).sort((a, b) => isNamed(b) - isNamed(a));
  const said = (reading: AmountVerdict): Message => {
    const { figure, restsOn, verdict } = amountFinding(reading);
    const gap = reading.controls.length > 0 ? 'an adjusted gap' : 'a gap';
    const size = isSized(reading) ? resting(restsOn, `, with ${gap} of ${figure}`, '') : '';
    return say`${listed(reading.columns)}${size}${resting(restsOn, `, which ${standingOf(verdict, reading.isUndone)}`, '')}`;
  };
  const label = amountName(amounts);
  const [figures, x, format] = adjusted?.percentSteps.length
    ? [
        adjusted.percentSteps,
        { label: `Gap in ${label}, in % of the higher`, isPoints: true },
        'share' as const,
      ]
    : [adjusted?.steps ?? [], { label: `Gap in ${label}` }, 'amount' as const];
  const steps = adjusted
    ? stepsChart({ ...adjusted, steps: figures }, x, format, behindSteps(amounts, adjusted))
    : [];
  const isShown = named && !adjusted && !groups.some((group) => isNamed(group) && isFew(group.people));
  const against = (name: string): string =>
    isShown && name === named.group
      ? ` (${named.percent.estimate > 0 ? '+' : ''}${share(named.percent.estimate)})`
      : '';
  const means = barsOf(
    `The average of ${label} by ${listed(columns)}`,
    `Average ${label}`,
    groups.map((group) => [sizedGroup(amounts, group), group.mean, against(group.name)]),
    GROUPS_PICTURED,
  );
  return present(
    findingBanner(amounts, amountFinding(amounts)),
    ...(steps.length > 0 ? steps : [means]),
    ...alsoLookedAt(otherReadings.map(said), otherReadings.map(rawSentence)),
  );
}

const behindSteps = (amounts: Amounts, { pair, fewest = 0 }: AdjustedAmounts): Subject[] => [
  ...groupsCalled(amounts, ...(pair ?? [])),
  fewest,
];

function describeAdjusted(amounts: Amounts, adjusted: AdjustedAmounts): Block[] {
  const { reference, controls, groups, fewest = 0 } = adjusted;
  const table = tableOf(
    say`Each group minus the reference, ${quotedValue(reference)}, ${sameControls(controls)}`,
    groups,
    [
      groupColumn(({ name }) => groupsCalled(amounts, name)[0]),
      ['Gap', 'amount', ({ gap }) => intervalFigure(gap)],
      amounts.hasPercent && [OF_REFERENCE, 'share', ({ percent }) => intervalFigure(percent)],
    ],
  );
  const method = adjusted.isOnLogs
    ? 'The percentages come from the same regression on the logarithm of the amount, so the picture starts from the gap in geometric means.'
    : 'Some amounts are 0 or less and have no logarithm, so a percentage is the gap as a share of an adjusted mean.';
  return [
    ...controlsList(controls),
    ...controlNotes(adjusted),
    ...restingOn([...groupsCalled(amounts, reference), fewest], table),
    ...stepsTable(adjusted, 'Gap', 'amount', behindSteps(amounts, adjusted)),
    ...finePrint(...present(amounts.hasPercent && aside(method))),
  ];
}

const bySize = ({ groups }: Amounts): GroupAmounts[] => groups.toSorted((a, b) => b.people - a.people);

export function describeAmountEvidence(amounts: Amounts): Block[] {
  const { column, label, confidence, strata, adjusted, reference, higher, lower } = amounts;
  const groups = bySize(amounts);
  const intervals = `with ${exactPercent(confidence)}% intervals`;
  const names = groupColumn<GroupAmounts>((group) => sizedGroup(amounts, group));
  const pair = groupsCalled(amounts, higher, lower);
  const others = groups.filter(({ toReference }) => toReference);
  const against = (average: string): Message =>
    say`Each ${average} minus that of the reference, ${quotedValue(reference)}${adjusted ? ', with no controls' : ''}`;
  return present(
    ...(adjusted ? describeAdjusted(amounts, adjusted) : []),
    tableOf(`The average of ${amountName(amounts)} by group, ${intervals}`, groups, [
      names,
      ['People', 'count', ({ people }) => people],
      ['Mean', 'amount', ({ mean }) => intervalFigure(mean)],
      ['Median', 'amount', ({ median }) => median?.estimate ?? unknown()],
      label !== null && ['Mean error', 'amount', ({ meanError }) => intervalFigure(meanError)],
      label !== null && [
        term('Mean absolute error'),
        'amount',
        (group) => intervalFigure(group.meanAbsoluteError),
      ],
    ]),
    label !== null && aside(`An error is ${column} minus ${label}, so a positive mean is too high.`),
    ...restingOn(
      groupsCalled(amounts, reference),
      tableOf(against('mean'), others, [
        names,
        ['Gap', 'amount', ({ toReference }) => intervalFigure(toReference!.mean)],
        amounts.hasPercent && [
          OF_REFERENCE,
          'share',
          ({ toReference }) => intervalFigure(toReference!.percent),
        ],
      ]),
      tableOf(against('median'), others, [
        names,
        ['Gap', 'amount', ({ toReference }) => intervalFigure(toReference!.median)],
      ]),
    ),
    ...(strata ? restingOn(pair, ...describeStrata(amounts, strata)) : []),
    ...finePrint(
      ...restingOn(pair, ...describeStandardized(amounts)),
      aside('The intervals allow for skew, but not for extremes that these rows do not hold.'),
    ),
    ...notices([...withoutAsked(amounts.notices), ...(strata?.notices ?? [])]),
  );
}

export const describeAmounts = (amounts: Amounts): Block[] => [
  ...describeAmountAnswer(amounts),
  ...describeAmountEvidence(amounts),
];

function describeStandardized({ higher, lower, standardized }: Amounts): Block[] {
  if (!standardized) return [];
  const size = withRange(standardized, (value) => value.toFixed(2));
  return [
    aside(say`In standard deviations, ${quotedValue(higher!)} minus ${quotedValue(lower!)} is ${size}.`),
  ];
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
            say`Among people with the same ${by}, ${signed} is ${withRange(adjusted)}.${standing!}`,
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
