import { resting, say } from '../../common/message';
import { namesOf } from '../../common/words';
import { aside, type Block, heading, list, paragraph } from '../../render/blocks';
import { categoryName, figureOn, groupColumn } from '../../render/resting';
import { type Phrase, strong } from '../../render/rich-text';
import { type ColumnSpec, type Figure, tableOf, unknown } from '../../render/table';
import type { CriterionAudit, GroupRate } from '../../stats/rates/results';
import { describeVoluntary } from './describe-bounds';
import { assumptionBlocks, testBlocks } from './describe-grounds';
import { describeProbabilities } from './describe-probabilities';
import { largestGroups, ratesChart } from './rates-chart';
import { chosenAudit, isPrivatized, picturedPair, selectionRates } from './reading';
import type { GroupAudit } from './result';
import { comparedUnder, groupOf } from './subjects';
import {
  CRITERION_NAMES,
  CRITERION_QUESTIONS,
  exactPercent,
  rateMeaning,
  rateName,
  ratioRange,
  uncorrectedName,
  VERDICT_WORDS,
} from './wording';

const GROUPS_CHARTED = 30;

const areResolved = (rates: GroupRate[], { groups }: GroupAudit): boolean =>
  rates.every(({ unresolved }, group) => !unresolved || !groups[group].compared);

const rateFigure = ({ estimate, unresolved }: GroupRate): Figure => (unresolved ? unknown() : estimate);

function peopleColumn(result: GroupAudit): ColumnSpec<GroupRate> {
  return [isPrivatized(result) ? 'People (estimated)' : 'People', 'count', ({ size }) => Math.max(0, size)];
}

export function describeAuditEvidence(result: GroupAudit): Block[] {
  return [
    ...rateBlocks(result),
    ...describeProbabilities(result),
    ...describeVoluntary(result),
    ...criteriaBlocks(result),
    ...ratioBlocks(result),
    ...testBlocks(result),
    ...assumptionBlocks(result),
  ];
}

function rateBlocks(result: GroupAudit): Block[] {
  const { groups, confidence } = result;
  const { criterion, conditions } = chosenAudit(result);
  const pictured = picturedPair(result)?.condition ?? conditions[0].condition;
  const other = uncorrectedName(result);
  const level = `${exactPercent(confidence)}% interval`;
  return [
    heading('Rates by group'),
    ...conditions.flatMap(({ condition, rates }): Block[] => {
      const name = rateName(criterion, condition);
      return [
        ...(condition !== pictured
          ? [ratesChart(result, condition, largestGroups(result, GROUPS_CHARTED))]
          : []),
        tableOf(`${name} by group`, rates, [
          [
            'Group',
            'text',
            (_, at) =>
              say`${categoryName(groupOf(result, at, condition))}${groups[at].compared ? '' : ' (not compared)'}`,
          ],
          ['Rate', 'fine-share', rateFigure],
          [level, 'share', ({ low, high }) => ({ low, high })],
          !!other && [other, 'fine-share', ({ uncorrected }) => uncorrected],
          peopleColumn(result),
        ]),
      ];
    }),
  ];
}

function criteriaBlocks(result: GroupAudit): Block[] {
  const other = uncorrectedName(result);
  const isUnresolved = ({ conditions }: CriterionAudit): boolean =>
    conditions.some(({ rates }) => !areResolved(rates, result));
  const name = ({ criterion }: CriterionAudit): Phrase =>
    criterion === result.criterion ? strong(CRITERION_NAMES[criterion]) : CRITERION_NAMES[criterion];
  const ofAll = (read: (audit: CriterionAudit) => Figure) => (audit: CriterionAudit) =>
    figureOn(comparedUnder(result, audit.criterion), read(audit));
  return [
    heading('All criteria'),
    tableOf('Gaps in percentage points', result.criteria, [
      ['Criterion', 'text', name],
      ['Verdict', 'text', ({ verdict }) => VERDICT_WORDS[verdict]],
      ['Gap', 'points', ofAll((audit) => (isUnresolved(audit) ? unknown() : audit.gap.estimate))],
      ['Interval', 'points', ofAll(({ gap }) => gap)],
      !!other && [other, 'points', ofAll(({ uncorrectedGap }) => uncorrectedGap)],
    ]),
    list(
      ...result.criteria.map(({ criterion }) => [
        strong(CRITERION_NAMES[criterion]),
        `: ${CRITERION_QUESTIONS[criterion]}`,
      ]),
    ),
    aside(
      `The confidence holds for one criterion chosen in advance, not for the worst of several.${result.label === null ? ' The other criteria need a label.' : ''}`,
    ),
  ];
}

function ratioBlocks(result: GroupAudit): Block[] {
  const { ratio, groups } = result;
  const { reference, toReference, toHighest, highest } = ratio;
  const rates = selectionRates(result);
  const isKnown = ratio.estimate !== null && areResolved(rates, result);
  const range = ratioRange(ratio);
  const standing = { within: 'at or above', exceeds: 'under', inconclusive: 'not clearly above or under' }[
    ratio.verdict
  ];
  const compared = comparedUnder(result, 'demographic-parity');
  const figure = isKnown
    ? `${ratio.estimate!.toFixed(2)} times the highest (${range})`
    : `from ${range} times the highest`;
  const referred = groupOf(result, Math.max(0, namesOf(groups).indexOf(reference)));
  return [
    heading('Selection rates and group sizes'),
    paragraph(
      say`The selection rate is ${rateMeaning('demographic-parity', 'all', result)}. The lowest group’s is `,
      resting(compared, `${figure}, which is `, ''),
      `${standing} the floor of ${ratio.floor}. That is a statistic, not a legal finding.${result.isFavourableKnown ? '' : ' Nothing says whether people want that outcome, so it does not show who is worse off.'}`,
    ),
    tableOf(
      say`Against the highest${resting(compared, say`, ${categoryName(groupOf(result, highest))}`, '')}`,
      rates,
      [
        groupColumn((_, at) => groupOf(result, at)),
        peopleColumn(result),
        ['Selection rate', 'fine-share', rateFigure],
        [
          'Ratio',
          'hundredths',
          ({ unresolved }, at) => figureOn(compared, unresolved ? unknown() : toHighest[at].estimate),
        ],
        [
          'Interval',
          'hundredths',
          (_, at) => figureOn(compared, at === highest ? unknown('highest') : toHighest[at]),
        ],
        ratio.isReferenceChosen && [
          { title: say`Ratio to ${categoryName(referred)}` },
          'hundredths',
          ({ unresolved }, at) => figureOn([referred], unresolved ? unknown() : toReference[at].estimate),
        ],
      ],
    ),
  ];
}
