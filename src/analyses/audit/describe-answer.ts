import { DESIGN_NAMES } from '../../collect/terms';
import { type Message, resting, say } from '../../common/message';
import { withoutAsked } from '../../common/notice';
import { grouped, headcount, listed, namesOf, percent } from '../../common/words';
import { aside, type Block, list, notices, paragraph, present, questionBlocks } from '../../render/blocks';
import { decimal } from '../../render/formats';
import { needsLabel } from '../../stats/rates/criteria';
import { verdictBanner } from './banner';
import { controlsList } from './controls/describe';
import { adjustedPicture, rawSentence } from './controls/describe-rates';
import { RAW_FIGURES } from './controls/words';
import { findingOf } from './findings';
import { foldedGroups, largestGroups, picturedCondition, ratesChart } from './rates';
import { adjustedOf, isByTheSame, judgedBy } from './reading';
import type { DecisionAudit, GroupAudit } from './result';
import type { GroupColumnSummary } from './summaries';
import { EPSILON_MEANING } from './terms';
import { CRITERION_NAMES, CRITERION_QUESTIONS, epsilonWords } from './wording';
import { foremost, withoutForemost } from '../foremost';

const GROUPS_PICTURED = 6;

/** The first screen of a panel, and the first page of a report: the answer and one picture. */
export function describeAnswer(lead: GroupAudit & DecisionAudit): Block[] {
  const condition = picturedCondition(lead);
  const shown = largestGroups(lead, condition, GROUPS_PICTURED);
  const adjusted = adjustedOf(lead);
  return [
    ...foremost(lead.notices),
    ...questionBlocks(lead.questions),
    verdictBanner(lead),
    ...(adjusted?.pair
      ? adjustedPicture(lead, adjusted)
      : [
          ...present(adjusted && paragraph(RAW_FIGURES)),
          ratesChart(lead, condition, shown),
          ...foldedGroups(lead, condition, shown),
        ]),
    ...describeOtherReadings(lead),
  ];
}

/** What was audited, and all that is to be said of how it was read. */
export function describeReading({
  rows,
  criterion,
  groupColumns,
  weighting,
  adjusted,
  notices: all,
}: GroupAudit): Block[] {
  const effective = weighting ? `, weighted (effective sample size ${grouped(weighting.effectiveRows)})` : '';
  const about = [
    { text: CRITERION_NAMES[criterion], meaning: CRITERION_QUESTIONS[criterion] },
    ` · ${headcount(rows)}${effective} · `,
    {
      text: listed(groupColumns.map(describeColumn)),
      ...(groupColumns.some(({ epsilon }) => epsilon !== null) && { meaning: EPSILON_MEANING }),
    },
  ];
  return [
    ...controlsList(adjusted?.controls),
    aside(...about),
    ...notices(withoutForemost(withoutAsked(all))),
  ];
}

export const STANDINGS = {
  within: 'is within what you allow',
  exceeds: 'is past what you allow',
  inconclusive: 'is inconclusive',
};

/** A reading that something undoes is not said to be within what is allowed. */
export const standingOf = (verdict: keyof typeof STANDINGS, isUndone: boolean): string =>
  verdict === 'within' && isUndone ? 'is not a pass' : STANDINGS[verdict];

function describeOtherReadings(lead: GroupAudit & DecisionAudit): Block[] {
  const { otherReadings, offered } = lead;
  const isBeside = (a: GroupAudit, b: GroupAudit): boolean =>
    a.criterion === b.criterion && isByTheSame(a, b);
  // Of a column's classes, the worst stands for the rest.
  const others = otherReadings
    .toSorted((a, b) => (lead.class === undefined ? 0 : b.gap.low - a.gap.low))
    .filter((reading, at, all) => ![lead, ...all.slice(0, at)].some((other) => isBeside(reading, other)));
  const said = (reading: GroupAudit): Message => {
    const { groupColumns, criterion, label, verdict, voluntary } = reading;
    const how =
      criterion === lead.criterion
        ? ''
        : needsLabel(criterion)
          ? ` if ${label} is the outcome`
          : ' by selection rates';
    const { change, ratio } = judgedBy(reading);
    const measure = change
      ? 'a change of'
      : ratio
        ? 'a ratio of'
        : adjustedOf(reading)
          ? 'an adjusted gap of'
          : 'a gap of';
    const { figure, restsOn } = findingOf(reading);
    const unreported = voluntary
      ? ` (leaving out ${headcount(voluntary.nonReporters)} who did not report it)`
      : '';
    const isUndone =
      !!adjustedOf(reading)?.tooSmall.length || reading.caveats.some(({ effect }) => effect !== 'none');
    return say`${listed(namesOf(groupColumns))}${unreported}${how}${resting(restsOn, `, with ${measure} ${figure}, which ${standingOf(verdict, isUndone)}`, '')}`;
  };
  return [
    ...alsoLookedAt(
      others.map(said),
      others.map((reading) => (adjustedOf(reading) ? rawSentence(reading, reading.adjusted!, true) : '')),
    ),
    ...present(offered.length > 0 && paragraph(`Not audited: ${listed(offered)}.`)),
  ];
}

/** `raw` is a sentence for each, or none. */
export function alsoLookedAt(others: Message[], raw: Message[]): Block[] {
  const said = others.map((own, at) => (raw[at] ? say`${own}. ${raw[at]}` : own));
  if (said.length > 1) return [paragraph('Also looked at:'), list(...said)];
  return said.map((only) => paragraph(say`Also looked at: ${only}${raw[0] ? '' : '.'}`));
}

export function describeColumn({ name, design, epsilon, truthProbability }: GroupColumnSummary): string {
  if (design === 'probabilities') return 'groups estimated from probabilities';
  if (design) return `${name}, by ${DESIGN_NAMES[design]} (${epsilonWords(epsilon)})`;
  return epsilon === null
    ? `${name}, as given`
    : `${name}, privatized at ε = ${decimal(epsilon)} (${percent(truthProbability, 0)} of reports are true)`;
}
