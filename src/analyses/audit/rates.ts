import { say } from '../../common/message';
import { grouped, plural } from '../../common/words';
import { type Block, chart, folded } from '../../render/blocks';
import type { Dot, IntervalChart } from '../../render/chart';
import { points } from '../../render/formats';
import { categoryName, figureOn } from '../../render/resting';
import {
  type ColumnSpec,
  type Figure,
  intervalFigure,
  type Table,
  tableOf,
  unknown,
} from '../../render/table';
import type { Condition } from '../../stats/rates/criteria';
import { SMALL_GROUP } from '../../stats/rates/naming';
import type { CriterionAudit, GroupRate } from '../../stats/rates/results';
import { chosenAudit, hasDesign, isPrivatized, judgedBy, namedPair, picturedPair } from './reading';
import type { GroupAudit } from './result';
import { rateMeaning } from './sentence';
import { comparedUnder, groupOf, namedUnder } from './subjects';
import { intervalTerm, term } from './terms';
import { exactPercent, rateName, uncorrectedName } from './wording';

// Each group's rate, as a picture and as a table, in one order.

export const picturedCondition = (result: GroupAudit): Condition =>
  (picturedPair(result) ?? chosenAudit(result).conditions[0]).condition;

const ratesUnder = (result: GroupAudit, condition: Condition): GroupRate[] =>
  chosenAudit(result).conditions.find((each) => each.condition === condition)!.rates;

function namedGroups(result: GroupAudit): number[] {
  const pair = namedPair(result);
  return pair ? [pair.higher, pair.lower] : [];
}

/** The two that the headline names, and then the largest. */
function byProminence(result: GroupAudit): number[] {
  const { groups } = result;
  const bySize = [...groups.keys()].sort(
    (a, b) => Number(groups[b].compared) - Number(groups[a].compared) || groups[b].size - groups[a].size,
  );
  return [...new Set([...namedGroups(result), ...bySize])];
}

/** Bands of numbers keep their own order. */
export const groupOrder = (result: GroupAudit): number[] =>
  result.groupColumns[0].isBanded ? [...result.groups.keys()] : byProminence(result);

export function largestGroups(result: GroupAudit, condition: Condition, most: number): number[] {
  const rates = ratesUnder(result, condition);
  // One tiny group's interval would stretch the axis until the others could not be told apart.
  const chosen = byProminence(result)
    .filter((group, at) => result.groups[group].compared && (at < 2 || rates[group].size >= SMALL_GROUP))
    .slice(0, most);
  return groupOrder(result).filter((group) => chosen.includes(group));
}

/** The groups that a picture leaves out, in one line that opens. */
export function foldedGroups(result: GroupAudit, condition: Condition, shown: number[]): Block[] {
  const rates = ratesUnder(result, condition);
  const left = groupOrder(result).filter((group) => result.groups[group].compared && !shown.includes(group));
  if (left.length === 0) return [];
  const kind = left.every((group) => rates[group].size < SMALL_GROUP) ? 'small' : 'more';
  const summary = plural(left.length, `${kind} group`);
  const caption = `${rateName(result.criterion, condition)} of ${summary}`;
  return [folded(summary, { ...ratesTable(result, condition, left), caption })];
}

export const rateFigure = ({ estimate, unresolved }: GroupRate): Figure =>
  unresolved ? unknown() : estimate;

export function peopleColumn(result: GroupAudit, rates: GroupRate[]): ColumnSpec<number> {
  return [
    isPrivatized(result) ? 'People (estimated)' : 'People',
    'count',
    (group) => Math.max(0, rates[group].size),
  ];
}

export function ratesTable(result: GroupAudit, condition: Condition, shown = groupOrder(result)): Table {
  const { groups, criterion, confidence } = result;
  const rates = ratesUnder(result, condition);
  const other = uncorrectedName(result);
  return tableOf(`${rateName(criterion, condition)} by group`, shown, [
    [
      'Group',
      'text',
      (group) =>
        say`${categoryName(groupOf(result, group, condition))}${groups[group].compared ? '' : ' (not compared)'}`,
    ],
    ['Rate', 'fine-share', (group) => rateFigure(rates[group])],
    [intervalTerm(confidence), 'share', (group) => ({ low: rates[group].low, high: rates[group].high })],
    !!other && [term(other), 'fine-share', (group) => rates[group].uncorrected],
    peopleColumn(result, rates),
  ]);
}

/** The headline's figure, as the distance between its two rates. */
function namedSpan(result: GroupAudit, condition: Condition): IntervalChart['gaps'] {
  const pair = namedPair(result);
  if (pair?.condition !== condition || judgedBy(result).change) return [];
  const [from, to] = [pair.lower, pair.higher].map((group) => ratesUnder(result, condition)[group].estimate!);
  const label =
    result.criterion === 'impact-ratio'
      ? `ratio ${pair.estimate.toFixed(2)}`
      : `${points(pair.estimate)} points`;
  return [{ from, to, label, restsOn: namedUnder(result, pair) }];
}

export function ratesChart(result: GroupAudit, condition: Condition, shown: number[]): Block {
  const { criterion, confidence } = result;
  const rates = ratesUnder(result, condition);
  const other = uncorrectedName(result);
  const series = other
    ? [hasDesign(result, 'probabilities') ? 'Least squares' : 'Corrected', other]
    : ['Rate'];
  const dots = shown.flatMap((group): Dot[] => {
    const { estimate, low, high, uncorrected, unresolved, size } = rates[group];
    const row = say`${categoryName(groupOf(result, group, condition))} (${grouped(Math.max(0, size))})`;
    const dot = { row, series: series[0], value: unresolved ? null : estimate, low, high };
    return series.length > 1 ? [dot, { row, series: series[1], value: uncorrected }] : [dot];
  });
  const name = rateName(criterion, condition);
  const description = say`${name}: ${rateMeaning(criterion, condition, result)}`;
  return chart({
    kind: 'intervals',
    description,
    x: `${name}, with its ${exactPercent(confidence)}% interval`,
    series,
    dots,
    gaps: namedSpan(result, condition),
    showsValues: true,
  });
}

/** The gap that a verdict is put in terms of, or else the range of the largest. */
export function gapFigure(result: GroupAudit, { named, gap, criterion }: CriterionAudit): Figure {
  return named
    ? figureOn(namedUnder(result, named, criterion), intervalFigure(named))
    : figureOn(comparedUnder(result, criterion), { low: gap.low, high: gap.high });
}
