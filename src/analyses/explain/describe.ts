import type { Question } from '../../common/errors';
import { type CellValue, quotedValue, say, type Subject } from '../../common/message';
import type { Notice } from '../../common/notice';
import { listed, percent } from '../../common/words';
import { aside, type Block, chart, heading, notices, paragraph, questionBlocks } from '../../render/blocks';
import { points } from '../../render/formats';
import { restingOn } from '../../render/resting';
import { type Phrase, strong } from '../../render/rich-text';
import { intervalFigure, tableOf, unknown } from '../../render/table';
import type { Condition, Criterion } from '../../stats/rates/criteria';
import type { Interval } from '../../stats/rates/results';
import { sizedGroup } from '../audit/subjects';
import { rateMeaning } from '../audit/sentence';
import type { Outcomes } from '../audit/summaries';
import { exactPercent, pointsAndRange, rateName } from '../audit/wording';
import type { Driver } from './drivers';
import type { Subgroup, Subgroups } from './subgroups';

export interface Explanation extends Outcomes, Subgroups {
  /** The gap that the audit leads with: one group's rate minus another's. */
  columns: string[];
  criterion: Criterion;
  condition: Condition;
  higher: CellValue;
  lower: CellValue;
  gap: Interval;
  /** All the groups, any two of which could be compared instead. */
  groups: string[];
  /** With a subgroup's conditions, the options that audit it. */
  audit: { criterion: Criterion; group?: string[]; positive?: string };
  questions: Question[];
  drivers: Driver[];
  rows: number;
  confidence: number;
  seed: number;
  notices: Notice[];
}

const DRIVERS_CHARTED = 10;

export function explanationDocument(result: Explanation): Block[] {
  return [
    ...questionBlocks(result.questions),
    ...describeSubgroups(result),
    ...listedIn(result).flatMap((subgroup) => describeSubgroup(result, subgroup)),
    ...describeDrivers(result),
  ];
}

/** Once any is confirmed, the others would only distract. */
function listedIn({ subgroups }: Explanation): Subgroup[] {
  const confirmed = subgroups.filter((each) => each.confirmed);
  return confirmed.length > 0 ? confirmed : subgroups;
}

/** What a subgroup opens on: the gap that is listed for it, and the two rates that make it. */
export function describeSubgroup(result: Explanation, { description, gap, rates }: Subgroup): Block[] {
  const { higher, lower, criterion, condition } = result;
  if (gap.estimate === null)
    return [paragraph(say`Where ${description}, too few people are left to tell the gap.`)];
  const groups = [higher, lower].map((name, at) =>
    sizedGroup(result, { name, people: Math.round(rates[at].size) }),
  );
  const [first, second] = rates.map(({ estimate }) => percent(estimate!));
  return restingOn(
    groups,
    paragraph(
      strong(say`Where ${description}, the gap is ${pointsAndRange(gap)}.`),
      say` The ${rateName(criterion, condition).toLowerCase()} there is ${first} for ${quotedValue(higher)} and ${second} for ${quotedValue(lower)}.`,
    ),
  );
}

const pairOf = (result: Explanation): Subject[] =>
  [result.higher, result.lower].map((name) => sizedGroup(result, { name }));

export const describeSubgroups = (result: Explanation): Block[] =>
  restingOn(pairOf(result), ...subgroupBlocks(result));

export const describeDrivers = (result: Explanation): Block[] =>
  restingOn(pairOf(result), ...driverBlocks(result));

function subgroupBlocks(result: Explanation): Block[] {
  const { subgroups, higher, lower, gap, confidence, criterion, condition } = result;
  const whole = gap.estimate === null ? 'it cannot be told' : `it is ${points(gap.estimate)} points`;
  const about = say`By ${listed(result.columns)}, the gap is ${quotedValue(higher)} minus ${quotedValue(lower)} in ${rateMeaning(criterion, condition, result)}. Over everyone ${whole}.`;
  if (result.drivers.length === 0)
    return [
      paragraph(strong('No other column describes these people, so there is nowhere to look.')),
      aside(about),
    ];
  const finding = subgroups.at(0)?.confirmed ? largest(result, subgroups[0]) : nothingConfirmed(result);
  if (subgroups.length === 0) return [paragraph(...finding), aside(about)];
  const link = ({ description }: Subgroup, index: number): Phrase => ({
    text: description,
    action: { kind: 'choose', index },
  });
  return [
    paragraph(...finding),
    aside(about),
    tableOf(
      `Gaps in points, with ${exactPercent(confidence)}% intervals${subgroups[0].confirmed ? '' : ' (none confirmed)'}`,
      listedIn(result),
      [
        ['Where', 'text', link],
        ['People', 'count', ({ rows }) => rows],
        ['Gap there', 'points', (each) => intervalFigure(each.gap)],
        ['Elsewhere', 'points', ({ elsewhere }) => elsewhere.estimate ?? unknown('unknown')],
      ],
    ),
    aside(
      'Subgroups were sought among a random half of the people and measured on the other half, so that searching does not inflate their gaps.',
    ),
  ];
}

function largest({ higher, lower }: Explanation, { description, gap, elsewhere }: Subgroup): Phrase[] {
  const isReversed = gap.estimate! < 0;
  return [
    strong(say`The gap ${isReversed ? 'runs the other way' : 'is larger'} where ${description}.`),
    ` It is ${pointsAndRange(gap)} there, against ${points(elsewhere.estimate)} elsewhere.`,
    isReversed
      ? say` There the rate is higher for ${quotedValue(lower)} than for ${quotedValue(higher)}.`
      : '',
  ];
}

function nothingConfirmed({ detectable: { share, excess } }: Explanation): Phrase[] {
  return [
    strong('No subgroup is confirmed to have a larger gap than the rest.'),
    excess === null
      ? ' With so few people, even a very large one could be missed.'
      : ` In a subgroup of ${percent(share, 0)} of the people, a gap would have to be at least ${Math.ceil(100 * excess)} points larger than elsewhere to be confirmed four times in five. A smaller one may well be there.`,
  ];
}

function driverBlocks({ drivers, gap, confidence, notices: all }: Explanation): Block[] {
  if (drivers.length === 0) return notices(all);
  const surest = drivers.find(({ part }) => part.low > 0);
  const known = drivers.filter(({ part }) => part.estimate !== null);
  const charted = known
    .toSorted((a, b) => Math.abs(b.part.estimate!) - Math.abs(a.part.estimate!))
    .slice(0, DRIVERS_CHARTED);
  const bars = known
    .filter((driver) => charted.includes(driver))
    .map(({ column, part }) => ({ name: column, value: part.estimate!, low: part.low, high: part.high }));
  return [
    heading('What goes with the gap'),
    paragraph(
      surest
        ? `Among people who are alike in ${surest.column}, the gap is ${points(surest.within.estimate)} points, against ${points(gap.estimate)} over everyone.`
        : 'The gap is not clearly smaller among people who are alike in any one column.',
      ' This describes the table. It does not say that a column causes the gap, or justifies it.',
    ),
    ...(bars.length === 0
      ? []
      : [
          chart({
            kind: 'bars',
            description: 'How much of the gap goes with each column',
            series: [],
            x: { label: 'Points by which the gap falls among people alike in it', isPoints: true },
            bars,
          }),
        ]),
    tableOf(`Parts of the gap in points, with ${exactPercent(confidence)}% intervals`, drivers, [
      ['Column', 'text', ({ column }) => column],
      ['Goes with it', 'points', ({ part }) => intervalFigure(part)],
      ['Left within it', 'points', ({ within }) => intervalFigure(within)],
    ]),
    aside(
      'Each column is taken alone, so the parts overlap. A negative part means that the gap is larger within the column’s values.',
    ),
    ...notices(all),
  ];
}
