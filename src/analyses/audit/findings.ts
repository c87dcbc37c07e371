import { joined, type Message, quotedValues, resting, say, type Subject } from '../../common/message';
import { listed, namesOf, plural } from '../../common/words';
import { points } from '../../render/formats';
import type { AuditVerdict, Interval, NamedComparison } from '../../stats/rates/results';
import { adjustedSentence, behindPair, rawSentence } from './controls/describe-rates';
import type { AdjustedRates } from './controls/result';
import { sameControls } from './controls/words';
import { withoutFew } from './group-notices';
import { adjustedOf, judgedBy, leadsWithInterval, namedPair, ownVerdict } from './reading';
import type { AuditReading, Change, GroupAudit, KnownSharesResult } from './result';
import { comparisonWords } from './sentence';
import { comparedUnder, namedUnder, sizedGroup } from './subjects';
import { againstTolerance, pointRange, pointsAndRange, ratioRange, tolerancePoints } from './wording';

/** One reading's verdict in words, for the headline, the CodeLens and SARIF alike. */
export interface Finding {
  verdict: AuditVerdict;
  /** What was found, with one figure and its interval. */
  sentence: Message;
  /** That figure alone: "21.4 points (16.0 to 26.6)". */
  figure: string;
  /** What that figure is of: "gap by sex". */
  measure: Message;
  /** How far past the limit the whole interval lies, as a share. It ranks the findings of many files. */
  excess: number;
  /** Whether it is known for certain, and not with some confidence. */
  isExact?: boolean;
  /** Those whom it tells of. */
  restsOn: Subject[];
  /** How it stands against the limit, with no full stop. */
  standing: string;
  limit: string;
  /** Among whom it holds, where that is not everyone. */
  scope?: string;
  /** What else a reader of that figure must know. */
  more?: Message;
}

export function findingOf(reading: AuditReading): Finding {
  if (reading.basis === 'shares') return boundsFinding(reading);
  const { change, ratio } = judgedBy(reading);
  const adjusted = adjustedOf(reading);
  const finding = change
    ? changeFinding(reading, change)
    : ratio
      ? ratioFinding(reading)
      : adjusted
        ? adjustedFinding(reading, adjusted)
        : gapFinding(reading);
  return { ...finding, ...(reading.voluntary && { scope: ', among those who reported' }) };
}

type Standing = Pick<Finding, 'verdict' | 'standing' | 'limit' | 'measure' | 'excess'>;

const byColumns = ({ groupColumns }: GroupAudit): string => `by ${listed(namesOf(groupColumns))}`;

const gapName = (reading: AuditReading): string => (adjustedOf(reading) ? 'adjusted gap' : 'gap');

function gapStanding(reading: AuditReading): Standing {
  const verdict = ownVerdict(reading);
  const gap = gapName(reading);
  return {
    verdict,
    standing: againstTolerance(gap, verdict),
    limit: `You allow ${tolerancePoints(reading.tolerance)}.`,
    measure: `${gap} ${reading.basis === 'groups' ? byColumns(reading) : 'from known shares'}`,
    excess: reading.gap.low - reading.tolerance,
  };
}

function boundsFinding(reading: KnownSharesResult): Finding {
  const range = pointRange(reading.gap);
  const standing = gapStanding(reading);
  return {
    ...standing,
    sentence: `With no group column, the known shares say only that the gap is from ${range} percentage points.`,
    figure: `${range} points`,
    restsOn: [],
    more:
      standing.verdict === 'inconclusive' ? 'A privatized or voluntary group column would narrow it.' : '',
  };
}

/** Why no two groups are named. */
function whyNoPair(reading: GroupAudit): Message {
  const unknown = reading.groups.filter(({ compared, resolved }) => compared && !resolved);
  if (unknown.length > 0)
    return withoutFew(
      unknown,
      (some) => say`These rows cannot tell the rates of ${quotedValues(namesOf(some), 3)}.`,
    );
  const isClear = reading.criterion === 'impact-ratio' ? reading.ratio.high < 1 : reading.gap.low > 0;
  return isClear || leadsWithInterval(reading)
    ? ''
    : resting(comparedUnder(reading), 'These rows do not show which two groups differ, if any.', '');
}

/** Rates that are equal on paper can differ by this much. */
const ROUNDING = 1e-9;

function gapFinding(reading: GroupAudit): Finding {
  const { gap, criterion } = reading;
  const pair = namedPair(reading);
  if (!pair) {
    return {
      ...gapStanding(reading),
      sentence: `The largest gap ${byColumns(reading)} is somewhere from ${pointRange(gap)} percentage points.`,
      figure: `${pointRange(gap)} points`,
      restsOn: comparedUnder(reading),
      more: whyNoPair(reading),
    };
  }
  const [size, range] = [points(pair.estimate), `(${pointRange(pair)})`];
  return {
    ...gapStanding(reading),
    sentence:
      pair.estimate < ROUNDING
        ? say`${comparisonWords(reading, criterion, pair, 'were as likely as')}: a gap of ${size} percentage points ${range}.`
        : say`${comparisonWords(reading, criterion, pair, `${pair.low > 0 ? 'were' : 'may be'} more likely than`)}, by ${size} percentage points ${range}.`,
    figure: pointsAndRange(pair),
    restsOn: namedUnder(reading, pair),
    more: gap.low > pair.high ? resting(comparedUnder(reading), 'Another gap is larger still.', '') : '',
  };
}

function adjustedFinding(reading: GroupAudit, adjusted: AdjustedRates): Finding {
  const { named, gap, pair, controls } = adjusted;
  const raw = rawSentence(reading, adjusted);
  if (named) {
    const larger =
      gap.low > named.high ? resting(comparedUnder(reading), ' Another gap is larger still.', '') : '';
    return {
      ...gapStanding(reading),
      sentence: adjustedSentence(reading, adjusted),
      figure: pointsAndRange(named),
      restsOn: behindPair(reading, adjusted),
      more: say`${raw}${larger}`,
    };
  }
  const groups = reading.groups.map((group) => ({
    ...group,
    compared: group.compared && !adjusted.tooSmall.includes(group.name),
  }));
  const told = { ...reading, groups };
  const among = `${byColumns(reading)} ${sameControls(controls)}`;
  return {
    ...gapStanding(reading),
    sentence: pair
      ? `The largest gap ${among} is somewhere from ${pointRange(gap)} percentage points.`
      : `These rows cannot tell the gap ${among}.`,
    figure: pair ? `${pointRange(gap)} points` : 'unknown size',
    restsOn: [...comparedUnder(told), adjusted.fewest ?? 0],
    more: pair ? joined([whyNoPair(told), raw].filter(Boolean), ' ') : '',
  };
}

/** "Women were 0.59 times (0.52 to 0.66) as likely as men to be hired." */
export function ratioSentence(reading: Omit<GroupAudit, 'caveats'>, pair: NamedComparison): Message {
  const likely = `were ${pair.estimate.toFixed(2)} times (${ratioRange(pair)}) as likely as`;
  return say`${comparisonWords(reading, 'impact-ratio', pair, likely, { lead: 'lower' })}.`;
}

function ratioFinding(reading: GroupAudit): Finding {
  const { ratio } = reading;
  const { verdict, floor } = ratio;
  const standing = {
    within: `Every ${ratio.sizeable === undefined ? 'impact ratio' : 'ratio to a sizeable category'} is at or above the floor`,
    exceeds: 'An impact ratio is under the floor',
    inconclusive: 'Inconclusive: an impact ratio may be under the floor',
  }[verdict];
  const judged = {
    verdict,
    standing,
    limit: `You allow a ratio as low as ${floor}.`,
    measure: `impact ratio ${byColumns(reading)}`,
    excess: floor - ratio.high,
  };
  const pair = namedPair(reading);
  if (!pair) {
    return {
      ...judged,
      sentence: `The lowest ratio of two groups’ rates ${byColumns(reading)} is somewhere from ${ratioRange(ratio)}.`,
      figure: ratioRange(ratio),
      restsOn: comparedUnder(reading),
      more: whyNoPair(reading),
    };
  }
  return {
    ...judged,
    sentence: ratioSentence(reading, pair),
    figure: `${pair.estimate.toFixed(2)} (${ratioRange(pair)})`,
    restsOn: namedUnder(reading, pair),
    more: ratio.high < pair.low ? resting(comparedUnder(reading), 'Another ratio is lower still.', '') : '',
  };
}

const signed = (change: number): string => (change < 0 ? '−' : '+') + points(Math.abs(change));
const changeRange = ({ low, high }: Interval): string => `${signed(low)} to ${signed(high)}`;

function changeFinding(reading: GroupAudit, change: Change): Finding {
  const { gap, verdict, maxIncrease, baseline, isUnchanged } = change;
  const standing = {
    within: 'The gap has not grown by more than you allow',
    exceeds: 'The gap has grown by more than you allow',
    inconclusive: 'Inconclusive: the gap may have grown by more than you allow',
  }[verdict];
  const size = (own: Interval): string => (own.estimate === null ? pointRange(own) : points(own.estimate));
  const [gapBy, isPaired] = [`${gapName(reading)} ${byColumns(reading)}`, change.kind === 'against'];
  const where = isPaired ? `with ${baseline.name}` : `in ${baseline.name} (${plural(baseline.rows, 'row')})`;
  // The other model's own gap is not known where the two decided different people.
  const isPartial = change.kind === 'against' && change.undecided > 0;
  const largest = isPartial ? 'Among those whom both models decided, the largest' : 'The largest';
  const before =
    baseline.rows > 0 && !isUnchanged && !isPartial ? `, and was ${size(baseline.gap)} ${where}` : '';
  const paired = change.kind === 'against' ? change.groups.map((group) => sizedGroup(change, group)) : [];
  const restsOn = [...comparedUnder(reading), ...paired, baseline.fewest ?? 0];
  const now = `${isUnchanged ? 'still' : 'now'} ${size(reading.gap)} points`;
  const isRange = gap.estimate === null;
  const sameness = isPaired
    ? `${baseline.name} decides everyone the same way`
    : `the counts are the very same as in ${baseline.name}`;
  return {
    verdict,
    standing,
    ...(isPartial && { scope: ', where both decided' }),
    limit: `You allow it to grow by ${tolerancePoints(maxIncrease)}.`,
    sentence: isUnchanged
      ? `The ${gapBy} has not changed: ${sameness}.`
      : isRange
        ? `${largest} ${gapBy} has changed by somewhere from ${changeRange(gap)} percentage points.`
        : `${largest} ${gapBy} has changed by ${signed(gap.estimate!)} percentage points (${changeRange(gap)}).`,
    figure: isUnchanged
      ? '0 points'
      : isRange
        ? `${changeRange(gap)} points`
        : `${signed(gap.estimate!)} points (${changeRange(gap)})`,
    measure: say`change in the ${gapBy}${resting(restsOn, `, which is ${now}`, '')}`,
    excess: gap.low - maxIncrease,
    isExact: isUnchanged,
    restsOn,
    more: resting(restsOn, `It is ${now}${before}.`, ''),
  };
}
