import {
  type Category,
  joined,
  type Message,
  quotedColumn,
  quotedValue,
  resting,
  say,
} from '../../../common/message';
import { noticeIf } from '../../../common/notice';
import { headcount, plural } from '../../../common/words';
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
import { pValueClause } from '../../../render/formats';
import { categoryName, figureOn, groupColumn, restingOn } from '../../../render/resting';
import { type ColumnSpec, tableOf } from '../../../render/table';
import type { RelativeRate } from '../../../stats/rates/results';
import type { GroupAudit, Readings } from '../result';
import { groupOf } from '../subjects';
import { type Header, intervalTerm, term } from '../terms';
import { exactPercent, rateName, restsOnFew, VERDICT_WORDS } from '../wording';
import { behindGap, bothOf, disagrees, favouring, sameStratum } from './caveats';
import type { StrataAudit, StratumExcess, StratumGap } from './result';

const STRATA_CHARTED = 20;

/** The leading reading, or where that is by the strata's own column, the next. */
export function stratifiedReading(result: GroupAudit & Readings): GroupAudit | undefined {
  return [result, ...result.otherReadings].find(({ strata }) => strata);
}

export function describeStrata(result: GroupAudit & Readings): Block[] {
  const reading = stratifiedReading(result);
  const strata = reading?.strata;
  if (!strata) return [];
  const { column, each, leftOut, otherPairs, period } = strata;
  const level = `${exactPercent(reading.confidence)}% interval`;
  const [higher, lower] = [strata.higher, strata.lower].map((group) => reading.groups[group].name);
  const measure = say`${rateName(reading.criterion, strata.condition)}, ${quotedValue(higher)} minus ${quotedValue(lower)}`;
  const left = `Left out ${plural(leftOut.strata, 'stratum', 'strata')} with ${headcount(leftOut.rows)}, which ${leftOut.strata === 1 ? 'does' : 'do'} not hold both groups. They still count in the figures for everyone.`;
  const sentence = adjustedSentence(reading, strata);
  const pairs = [strata, ...otherPairs];
  const isByRatio = reading.criterion === 'impact-ratio';
  const caption = isByRatio
    ? say`Selection rate, ${quotedValue(lower)} over ${quotedValue(higher)}`
    : say`${measure}, in points`;
  const byStratum = tableOf(caption, each, [
    groupColumn((stratum) => stratumOf(strata, stratum), period === 'week' ? 'Week of' : column),
    [reading.person ? 'People' : 'Rows', 'count', ({ rows }) => rows],
    ...judgedColumns<StratumGap>(reading, intervalTerm(reading.confidence)),
    ['Verdict', 'text', (stratum) => VERDICT_WORDS[(stratum.ratio ?? stratum).verdict]],
  ]);
  const byPair = tableOf(say`${quotedValue(higher)} minus each group, in points`, pairs, [
    groupColumn((pair) => groupOf(reading, pair.lower, pair.condition)),
    ['Rate', 'text', ({ condition }) => rateName(reading.criterion, condition)],
    [term('Pooled'), 'points', ({ pooled }) => pooled.estimate],
    [term('Adjusted'), 'points', ({ adjusted, fewest = 0 }) => figureOn([fewest], adjusted.estimate)],
    [
      intervalTerm(reading.confidence),
      'points',
      ({ adjusted: { low, high }, fewest = 0 }) => figureOn([fewest], { low, high }),
    ],
    [term('p'), 'p-value', ({ p, fewest = 0 }) => figureOn([fewest], p)],
  ]);
  const behind = behindGap(reading, strata);
  const axis = `Gap in points, with its ${level}`;
  return present(
    heading(period ? `By ${period} of ${column}` : `Within each ${column}`),
    paragraph(resting(behind, sentence, restsOnFew('The adjusted gap'))),
    ...notices(noticeIf(leftOut.strata > 0, 'strata-left-out', left)),
    strata.excesses.length > 0 && excessTable(reading, strata),
    ...(each.length > 0
      ? restingOn(
          bothOf(reading, strata),
          (period ? trendChart : forestChart)(strata, measure, axis),
          byStratum,
        )
      : []),
    ...(otherPairs.length > 0
      ? restingOn(
          [...behind, ...pairs.map(({ condition }) => groupOf(reading, strata.higher, condition))],
          byPair,
        )
      : []),
    ...finePrint(
      aside(
        `The adjusted gap is a weighted mean of the strata’s gaps (Mantel-Haenszel). It describes, and names no cause: if the groups are steered into different strata, adjusting hides that. Each stratum’s interval holds alone, so among many a few will miss. A stratum fails the audit only with the confidence shared among all of them.`,
      ),
    ),
  );
}

/** What a stratum is judged by, and its interval. */
function judgedColumns<Item extends StratumGap | StratumExcess>(
  { criterion }: GroupAudit,
  interval: Header,
): ColumnSpec<Item>[] {
  const [name, format] =
    criterion === 'impact-ratio' ? (['Ratio', 'hundredths'] as const) : (['Gap', 'points'] as const);
  const figure = ({ ratio, gap }: Item): RelativeRate => ratio ?? gap;
  return [
    [term(name), format, (item) => figure(item).estimate],
    [interval, format, (item) => ({ low: figure(item).low, high: figure(item).high })],
  ];
}

function excessTable(reading: GroupAudit, { column, period, each, excesses }: StrataAudit): Block {
  const fewest = new Map(each.map(({ name, fewest }) => [name, fewest]));
  return tableOf(
    `Strata that clearly fail, each by its surest ${reading.criterion === 'impact-ratio' ? 'ratio' : 'gap, in points'}`,
    excesses,
    [
      groupColumn(
        (excess) => ({ name: excess.name, of: column, people: excess.fewest ?? fewest.get(excess.name) }),
        period === 'week' ? 'Week of' : column,
      ),
      ['Rate', 'text', ({ condition }) => rateName(reading.criterion, condition)],
      groupColumn(({ higher }) => groupOf(reading, higher), 'Higher'),
      groupColumn(({ lower }) => groupOf(reading, lower), 'Lower'),
      ...judgedColumns<StratumExcess>(reading, term('Shared interval')),
    ],
  );
}

function adjustedSentence(reading: GroupAudit, strata: StrataAudit): Message {
  const { adjusted, pooled, p, condition } = strata;
  const rate = rateName(reading.criterion, condition).toLowerCase();
  if (adjusted.estimate === null)
    return `Too few people of both groups share a stratum to tell the gap ${sameStratum(strata)}.`;
  const test =
    p === null
      ? ''
      : ` ${p < 1 - reading.confidence ? 'That is more than chance explains' : 'Chance could explain that'} (${pValueClause(p)}).`;
  const overall =
    pooled.estimate === null
      ? ''
      : say` Over everyone it is ${favouring(reading, strata, pooled)}${disagrees(strata) ? say`: the two disagree, because the groups are spread differently over ${quotedColumn(strata.column)}` : ''}.`;
  return say`The ${rate} is ${favouring(reading, strata, adjusted, true)} ${sameStratum(strata)}.${test}${overall}`;
}

const stratumOf = ({ column }: StrataAudit, { name, fewest }: StratumGap): Category => ({
  name,
  of: column,
  people: fewest,
});

function forestChart(strata: StrataAudit, measure: Message, label: string): Block {
  const { each, adjusted, pooled } = strata;
  const largest = new Set(each.toSorted((a, b) => b.rows - a.rows).slice(0, STRATA_CHARTED));
  const rows = [
    ...each
      .filter((stratum) => largest.has(stratum))
      .map((stratum) => ({ name: categoryName(stratumOf(strata, stratum)), ...stratum.gap })),
    { name: 'Adjusted', ...adjusted, isSummary: true, restsOn: [strata.fewest] },
    { name: 'Pooled', ...pooled, isSummary: true },
  ];
  const description = joined([
    measure,
    each.length > largest.size ? ` (the ${largest.size} largest strata)` : '',
  ]);
  return chart({ kind: 'forest', description, series: [], label, rows });
}

function trendChart(strata: StrataAudit, description: Message, label: string): Block {
  const periods = strata.each.flatMap((stratum) => {
    const { start, gap } = stratum;
    return start ? [{ name: categoryName(stratumOf(strata, stratum)), start, ...gap }] : [];
  });
  return chart({ kind: 'trend', description, series: [], label, periods });
}
