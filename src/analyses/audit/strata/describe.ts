import { CROWD } from '../../../cohort/people/people';
import { joined, type Message, quotedColumn, quotedValue, say } from '../../../common/message';
import { headcount, plural } from '../../../common/words';
import { aside, type Block, chart, heading, paragraph, present } from '../../../render/blocks';
import { pValueClause } from '../../../render/formats';
import { personal, withPersonal } from '../../../render/personal';
import { groupColumn, tableOf } from '../../../render/table';
import type { PairOfGroups } from '../../../stats/rates/results';
import { smallGroups } from '../reading';
import type { GroupAudit, Readings } from '../result';
import { exactPercent, rateName, VERDICT_WORDS } from '../wording';
import { disagrees, favouring, sameStratum } from './caveats';
import type { StrataAudit, StratumGap } from './result';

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
  const small = smallGroups(reading);
  const isTelling = (pair: PairOfGroups): boolean =>
    small.includes(pair.higher) || small.includes(pair.lower);
  const measure = say`${rateName(reading.criterion, strata.condition)}, ${quotedValue(higher)} minus ${quotedValue(lower)}`;
  const left = `Left out ${plural(leftOut.strata, 'stratum', 'strata')} with ${headcount(leftOut.rows)}, which ${leftOut.strata === 1 ? 'does' : 'do'} not hold both groups.`;
  const sentence = adjustedSentence(reading, strata);
  const pairs = [strata, ...otherPairs];
  const where = <Item>(items: Item[], applies: (item: Item) => boolean): number[] =>
    [...items.keys()].filter((at) => applies(items[at]));
  const byStratum = tableOf(say`${measure}, in points`, each, [
    [period === 'week' ? 'Week of' : column, 'text', ({ name }) => name],
    [reading.person ? 'People' : 'Rows', 'count', ({ rows }) => rows],
    ['Gap', 'points', ({ gap }) => gap.estimate],
    [level, 'points', ({ gap: { low, high } }) => ({ low, high })],
    ['Verdict', 'text', ({ verdict }) => VERDICT_WORDS[verdict]],
  ]);
  const byPair = tableOf(say`${quotedValue(higher)} minus each group, in points`, pairs, [
    groupColumn((pair) => reading.groups[pair.lower].name),
    ['Rate', 'text', ({ condition }) => rateName(reading.criterion, condition)],
    ['Pooled', 'points', ({ pooled }) => pooled.estimate],
    ['Adjusted', 'points', ({ adjusted }) => adjusted.estimate],
    [level, 'points', ({ adjusted: { low, high } }) => ({ low, high })],
    ['p', 'p-value', ({ p }) => p],
  ]);
  const axis = `Gap in points, with its ${level}`;
  return present(
    heading(period ? `By ${period} of ${column}` : `Within each ${column}`),
    paragraph(
      isTelling(strata) ? personal(sentence, 'The gap rests on a group of under five people.') : sentence,
      leftOut.strata > 0 ? ` ${left}` : '',
    ),
    strata.excesses.length > 0 && excessTable(reading, strata),
    each.length > 0 &&
      (period ? trendChart(strata, measure, axis) : forestChart(strata, measure, axis, isTelling(strata))),
    each.length > 0 && withPersonal(byStratum, where(each, isThin)),
    otherPairs.length > 0 && withPersonal(byPair, where(pairs, isTelling)),
    aside(
      `The adjusted gap is a weighted mean of the strata’s gaps (Mantel-Haenszel). It describes, and names no cause: if the groups are steered into different strata, adjusting hides that. Each stratum’s interval holds alone, so among many a few will miss. A stratum fails the audit only with the confidence shared among all of them.`,
    ),
  );
}

function excessTable({ groups, criterion }: GroupAudit, { column, period, excesses }: StrataAudit): Block {
  return tableOf('Strata that clearly fail, each by its surest gap, in points', excesses, [
    [period === 'week' ? 'Week of' : column, 'text', ({ name }) => name],
    ['Rate', 'text', ({ condition }) => rateName(criterion, condition)],
    ['Higher', 'text', ({ higher }) => groups[higher].name],
    ['Lower', 'text', ({ lower }) => groups[lower].name],
    ['Gap', 'points', ({ gap }) => gap.estimate],
    ['Shared interval', 'points', ({ gap: { low, high } }) => ({ low, high })],
  ]);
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

/** Its gap would show how fewer than five people fared. */
const isThin = ({ fewest }: StratumGap): boolean => fewest < CROWD;

function forestChart(
  { each, adjusted, pooled }: StrataAudit,
  measure: Message,
  label: string,
  isPersonal: boolean,
): Block {
  const largest = new Set(each.toSorted((a, b) => b.rows - a.rows).slice(0, STRATA_CHARTED));
  const rows = [
    ...each
      .filter((stratum) => largest.has(stratum))
      .map((stratum) => ({ name: stratum.name, ...stratum.gap, isPersonal: isThin(stratum) })),
    { name: 'Adjusted', ...adjusted, isSummary: true, isPersonal },
    { name: 'Pooled', ...pooled, isSummary: true, isPersonal },
  ];
  const description = joined([
    measure,
    each.length > largest.size ? ` (the ${largest.size} largest strata)` : '',
  ]);
  return chart({ kind: 'forest', description, series: [], label, rows });
}

function trendChart({ each }: StrataAudit, description: Message, label: string): Block {
  const periods = each.flatMap((stratum) => {
    const { name, start, gap } = stratum;
    return start ? [{ name, start, ...gap, isPersonal: isThin(stratum) }] : [];
  });
  return chart({ kind: 'trend', description, series: [], label, periods });
}
