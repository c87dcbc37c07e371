import { resting, say } from '../../common/message';
import { namesOf } from '../../common/words';
import { aside, type Block, finePrint, heading, paragraph, present } from '../../render/blocks';
import { categoryName, figureOn, groupColumn } from '../../render/resting';
import type { Phrase } from '../../render/rich-text';
import { type Figure, tableOf, unknown } from '../../render/table';
import type { CriterionAudit } from '../../stats/rates/results';
import { describeVoluntary } from './describe-bounds';
import { assumptionBlocks, testBlocks } from './describe-grounds';
import { describeProbabilities } from './describe-probabilities';
import {
  gapFigure,
  groupOrder,
  largestGroups,
  peopleColumn,
  picturedCondition,
  rateFigure,
  ratesChart,
  ratesTable,
} from './rates';
import { adjustedOf, chosenAudit, isAmongMany, selectionRates, uncorrectedOf } from './reading';
import type { GroupAudit } from './result';
import { rateMeaning } from './sentence';
import { comparedUnder, groupOf, namedUnder } from './subjects';
import { intervalTerm, term } from './terms';
import {
  CRITERION_NAMES,
  CRITERION_QUESTIONS,
  exactPercent,
  pointRange,
  uncorrectedName,
  verdictOn,
} from './wording';

const GROUPS_CHARTED = 30;

/** The table of the headline's own figure, a ratio or a gap, comes first. */
export function describeAuditEvidence(result: GroupAudit): Block[] {
  const isByRatio = result.criterion === 'impact-ratio';
  return [
    ...(isByRatio ? ratioBlocks(result) : criteriaBlocks(result)),
    ...rateBlocks(result),
    ...describeProbabilities(result),
    ...describeVoluntary(result),
    ...(isByRatio ? criteriaBlocks(result) : ratioBlocks(result)),
    ...finePrint(...testBlocks(result), ...assumptionBlocks(result)),
  ];
}

function rateBlocks(result: GroupAudit): Block[] {
  const pictured = picturedCondition(result);
  const others = chosenAudit(result).conditions.filter(({ condition }) => condition !== pictured);
  return [
    heading('Rates by group'),
    ratesTable(result, pictured),
    ...others.flatMap(({ condition }) => [
      ratesChart(result, condition, largestGroups(result, condition, GROUPS_CHARTED)),
      ratesTable(result, condition),
    ]),
  ];
}

function criteriaBlocks(result: GroupAudit): Block[] {
  const { confidence, label } = result;
  const other = uncorrectedName(result);
  const isChosen = ({ criterion }: CriterionAudit): boolean => criterion === result.criterion;
  // The impact ratio is no gap, and has its own table.
  const audits = result.criteria
    .filter(({ criterion }) => criterion !== 'impact-ratio')
    .toSorted((a, b) => Number(isChosen(b)) - Number(isChosen(a)));
  const name = (audit: CriterionAudit): Phrase => ({
    text: CRITERION_NAMES[audit.criterion],
    meaning: CRITERION_QUESTIONS[audit.criterion],
    strong: isChosen(audit),
  });
  const subjects = ({ named, criterion }: CriterionAudit) =>
    named ? namedUnder(result, named, criterion) : comparedUnder(result, criterion);
  const between = (audit: CriterionAudit): Phrase => {
    if (!audit.named) return resting(subjects(audit), isAmongMany(result) ? 'any two' : 'either', 'left out');
    const [higher, lower] = [audit.named.higher, audit.named.lower].map((at) =>
      categoryName(groupOf(result, at)),
    );
    return resting(subjects(audit), isAmongMany(result) ? say`${higher} over ${lower}` : higher, 'left out');
  };
  const { named, gap } = chosenAudit(result);
  const isLargestOther = named && isChosen(audits[0]) && pointRange(named) !== pointRange(gap);
  return present(
    heading(audits.length > 1 ? 'All criteria' : 'The gap'),
    tableOf(`Gaps in percentage points, with ${exactPercent(confidence)}% intervals`, audits, [
      ['Criterion', 'text', name],
      !adjustedOf(result) && ['Verdict', 'text', (audit) => verdictOn(subjects(audit), audit.verdict)],
      [term('Gap'), 'points', (audit) => gapFigure(result, audit)],
      [isAmongMany(result) ? 'Between' : 'Higher for', 'text', between],
      !!other && [
        term(other),
        'points',
        (audit) =>
          audit.named ? figureOn(subjects(audit), uncorrectedOf(audit, audit.named)) : unknown('–'),
      ],
    ]),
    ...finePrint(
      aside(
        isLargestOther
          ? resting(
              comparedUnder(result),
              `Over every rate and group, however small, the largest gap is from ${pointRange(gap)} points. `,
              '',
            )
          : '',
        label === null
          ? 'The other criteria need a label.'
          : 'The confidence holds for one criterion chosen in advance, not for the worst of several.',
      ),
    ),
  );
}

function ratioBlocks(result: GroupAudit): Block[] {
  const { ratio, groups, confidence } = result;
  const { reference, toReference, toHighest, jointToHighest = toHighest, highest, named } = ratio;
  const rates = selectionRates(result);
  const standing = {
    within: 'at or above',
    exceeds: 'clearly under',
    inconclusive: 'not clearly above or under',
  }[ratio.verdict];
  const compared = comparedUnder(result, 'demographic-parity');
  const lowest = resting(
    compared,
    ` The lowest ratio of two groups’ rates is ${standing} the floor of ${ratio.floor}. That is a statistic, not a legal finding.`,
    '',
  );
  const referred = groupOf(result, Math.max(0, namesOf(groups).indexOf(reference)));
  const ratioOf = (group: number, estimate: number | null): Figure =>
    rates[group].unresolved ? unknown() : estimate;
  const referenceRatio = (group: number): Figure => {
    const { estimate, low, high } = toReference[group];
    const isRanged = estimate !== null && !rates[group].unresolved && groups[group].name !== reference;
    return isRanged ? { value: estimate, low, high } : ratioOf(group, estimate);
  };
  const level = intervalTerm(confidence);
  return present(
    heading('Selection rates and impact ratios'),
    paragraph(
      say`The selection rate is ${rateMeaning('demographic-parity', 'all', result)}.${lowest}${result.isFavourableKnown ? '' : ' Nothing says whether people want that outcome, so it does not show who is worse off.'}`,
    ),
    result.criterion === 'impact-ratio' &&
      named &&
      isAmongMany(result) && {
        ...tableOf(
          'The clearest ratio',
          [named],
          [
            groupColumn(({ lower }) => groupOf(result, lower)),
            groupColumn(({ higher }) => groupOf(result, higher), 'Against'),
            [term('Ratio'), 'hundredths', ({ estimate }) => estimate],
            [level, 'hundredths', ({ low, high }) => ({ low, high })],
          ],
        ),
        restsOn: namedUnder(result, named),
      },
    tableOf(
      say`Against the highest${resting(compared, say`, ${categoryName(groupOf(result, highest))}`, '')}`,
      groupOrder(result),
      [
        groupColumn((group) => groupOf(result, group)),
        peopleColumn(result, rates),
        [term('Selection rate'), 'fine-share', (group) => rateFigure(rates[group])],
        [
          term('Ratio'),
          'hundredths',
          (group) => figureOn(compared, ratioOf(group, toHighest[group].estimate)),
        ],
        [
          level,
          'hundredths',
          (group) => figureOn(compared, group === highest ? unknown('highest') : jointToHighest[group]),
        ],
        ratio.isReferenceChosen && [
          { title: say`Ratio to ${categoryName(referred)}` },
          'hundredths',
          (group) => figureOn([referred], referenceRatio(group)),
        ],
      ],
    ),
  );
}
