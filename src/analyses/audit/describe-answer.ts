import { joined, type Message, quotedValue, resting, say } from '../../common/message';
import { withoutAsked } from '../../common/notice';
import { grouped, headcount, listed, namesOf, percent } from '../../common/words';
import { aside, type Block, notices, paragraph, present, questionBlocks } from '../../render/blocks';
import { decimal, points } from '../../render/formats';
import { truthOf } from '../../roles/vocabulary';
import { DESIGN_NAMES } from '../../stats/channels/mechanism';
import { needsLabel } from '../../stats/rates/criteria';
import { isNumber } from '../../table/values/numbers';
import { judgedRange, otherFinding } from './findings';
import { largestGroups, ratesChart } from './rates-chart';
import {
  chosenAudit,
  hasDesign,
  isAmongMany,
  isByTheSame,
  isPrivatized,
  judgedBy,
  leadsWithInterval,
  namedPair,
  ownVerdict,
  picturedPair,
} from './reading';
import type { DecisionAudit, GroupAudit } from './result';
import { comparedUnder, groupOf } from './subjects';
import type { GroupColumnSummary } from './summaries';
import {
  CRITERION_NAMES,
  epsilonWords,
  exactPercent,
  notAPass,
  pointRange,
  rateWords,
  restsOnFew,
  verdictBanner,
} from './wording';

const GROUPS_PICTURED = 7;

/** The first screen of a panel, and the first page of a report: the answer and one picture. */
export function describeAnswer(lead: GroupAudit & DecisionAudit): Block[] {
  const { conditions } = chosenAudit(lead);
  const pair = picturedPair(lead);
  const shown = largestGroups(lead, GROUPS_PICTURED, pair ? [pair.higher, pair.lower] : []);
  return [
    ...questionBlocks(lead.questions),
    headline(lead),
    ratesChart(lead, (pair ?? conditions[0]).condition, shown),
    ...describeOtherReadings(lead),
  ];
}

function headline(result: GroupAudit & DecisionAudit): Block {
  const lead = { ...result, verdict: ownVerdict(result) };
  const scope = lead.voluntary ? ', among those who reported' : '';
  const other = otherFinding(lead);
  return verdictBanner(result, { ...lead, ...other }, other?.text ?? gapSentence(lead), scope);
}

/** What was audited, and all that is to be said of how it was read. */
export function describeReading({
  rows,
  criterion,
  groupColumns,
  weighting,
  notices: all,
}: GroupAudit): Block[] {
  const effective = weighting ? `, weighted (effective sample size ${grouped(weighting.effectiveRows)})` : '';
  const about = `${CRITERION_NAMES[criterion]} · ${headcount(rows)}${effective} · ${listed(groupColumns.map(describeColumn))}`;
  return [aside(about), ...notices(withoutAsked(all))];
}

function describeOtherReadings(lead: GroupAudit & DecisionAudit): Block[] {
  const { otherReadings, offered } = lead;
  const isBeside = (a: GroupAudit, b: GroupAudit): boolean =>
    a.criterion === b.criterion && isByTheSame(a, b);
  // Of a column's classes, the worst stands for the rest.
  const others = otherReadings
    .toSorted((a, b) => (lead.class === undefined ? 0 : b.gap.low - a.gap.low))
    .filter((reading, at, all) => ![lead, ...all.slice(0, at)].some((other) => isBeside(reading, other)));
  const said = (reading: GroupAudit): Message => {
    const { groupColumns, criterion, label, gap, verdict } = reading;
    const how =
      criterion === lead.criterion
        ? ''
        : needsLabel(criterion)
          ? ` if ${label} is the outcome`
          : ' by selection rates';
    const range = resting(comparedUnder(reading), ` (${judgedRange({ gap, ...judgedBy(reading) })})`, '');
    return say`${listed(namesOf(groupColumns))}${how}, ${verdict}${range}`;
  };
  const sentences = [
    others.length > 0 ? say`Also looked at: ${joined(others.map(said), '; ')}.` : '',
    offered.length > 0 ? `Not audited: ${listed(offered)}.` : '',
  ].filter(Boolean);
  return present(sentences.length > 0 && paragraph(joined(sentences, ' ')));
}

export function describeColumn({ name, design, epsilon, truthProbability }: GroupColumnSummary): string {
  if (design === 'probabilities') return 'groups estimated from probabilities';
  if (design) return `${name}, by ${DESIGN_NAMES[design]} (${epsilonWords(epsilon)})`;
  return epsilon === null
    ? `${name}, as given`
    : `${name}, privatized at ε = ${decimal(epsilon)} (${percent(truthProbability, 0)} of reports are true)`;
}

function gapSentence(result: GroupAudit): Message {
  const { gap, confidence, groups, verdict, uncorrectedGap } = result;
  const sure = `${exactPercent(confidence)}% confidence`;
  const next = notAPass(verdict);
  const pair = namedPair(result);
  const largest = (text: string): Message =>
    resting(comparedUnder(result), text, restsOnFew('The largest gap'));
  if (!pair) {
    const why = leadsWithInterval(result)
      ? 'Some groups’ rates cannot be told from these rows, so no single figure would be reliable.'
      : 'No two groups differ by more than chance explains.';
    return say`${largest(`The largest gap between groups is somewhere from ${pointRange(gap)} percentage points (${sure}). ${why}`)}${next}`;
  }
  const uncorrected =
    !isPrivatized(result) || uncorrectedGap === null
      ? ''
      : hasDesign(result, 'probabilities')
        ? ` That spans least squares and weighting, which gives ${points(uncorrectedGap)}. Both assume that the probabilities are calibrated.`
        : ` Without correcting for the noise it would look like ${points(uncorrectedGap)}.`;
  const { among, event } = rateWords(result.criterion, pair.condition, result);
  const [higher, lower] = [pair.higher, pair.lower].map((group) => quotedValue(groups[group].name));
  // "Women" needs no column's name beside it. A "yes" or a "2" does.
  const isBare = [pair.higher, pair.lower].some(
    (group) => truthOf(groups[group].name) !== undefined || isNumber(groups[group].name),
  );
  const [{ name: by, isBanded }, ...crossed] = result.groupColumns;
  const whom =
    crossed.length === 0 && (isBare || isBanded)
      ? say`where ${by} is ${higher} than where it is ${lower}`
      : say`for ${higher} than for ${lower}`;
  const finding = say`${among ? say`Where ${among}, ` : ''}${event} about ${points(pair.estimate)} percentage points more often ${whom}`;
  const said =
    pair.estimate! < 1e-9
      ? 'The groups’ rates are equal on these rows'
      : joined([finding, isAmongMany(result) ? ` (${pointRange(pair)})` : '']);
  // Of two groups, the widest of several rates' differences is named.
  const named = isAmongMany(result)
    ? [pair.higher, pair.lower].map((group) => groupOf(result, group, pair.condition))
    : comparedUnder(result);
  return say`${resting(named, say`${said}. `, '')}${largest(`With ${sure}, the largest gap is from ${pointRange(gap)} points.${uncorrected}`)}${next}`;
}
