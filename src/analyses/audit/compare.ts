import type { Cohort } from '../../cohort/cohort';
import type { Groups } from '../../cohort/groups/groups';
import { headcountOf } from '../../cohort/people/persons';
import { sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { flagHint, say } from '../../common/message';
import type { Monitor } from '../../common/progress';
import { auditCriterion } from '../../stats/rates/audit';
import { symptom, worstCase } from '../../stats/rates/bounds';
import {
  allowsPostProcessing,
  conditionsOf,
  CRITERIA,
  type Criterion,
  needsLabel,
} from '../../stats/rates/criteria';
import { auditRatio } from '../../stats/rates/ratio';
import { headcountByReport, peopleTallied, type Tally } from '../../stats/rates/tally';
import { caveatsOf, directionCaveats, isOriginApart, unmeasuredCaveat } from './caveats';
import { groupNotices } from './group-notices';
import { anchorsOf, auditOptions, type Comparison, criterionOf, isToHighestRate } from './options';
import type { GroupAudit } from './result';
import { sizeableCaveats, sizeableFrom } from './standards/sizeable';
import { comparedUnder } from './subjects';
import {
  outcomesOf,
  privatizedOutcomes,
  summarizeColumns,
  tallyGroups,
  unlabelledNotices,
} from './summaries';

export function compareGroups(
  read: Cohort,
  groups: Groups,
  chosenOptions: Comparison & { floor: number; standard?: string },
  monitor: Monitor,
): GroupAudit {
  const cohort = { ...read, decisions: read.decisions.map((each) => each.seenBy?.(groups) ?? each) };
  const { counted, notices } = tallyGroups(cohort, groups);
  const outcomes = outcomesOf(cohort);
  const [{ postProcessing }] = cohort.decisions;
  const { names, channel } = groups;
  const hasLabel = outcomes.label !== null;
  const unlabelled = sideWithoutLabels(counted);
  const isMeasurable = (other: Criterion): boolean =>
    !needsLabel(other) ||
    unlabelled === undefined ||
    (unlabelled === 0 && conditionsOf(other).includes('predicted'));
  const asked = criterionOf(chosenOptions, hasLabel);
  const criterion = isMeasurable(asked) ? asked : 'demographic-parity';
  const comparing = auditOptions(chosenOptions, groups);

  const labels = needsLabel(criterion) ? [0, 1] : undefined;
  const people = headcountByReport(counted, labels);
  const { all: rows, reporters, nonReporters } = peopleTallied(counted, labels);
  if (reporters === 0) {
    throw new UserError(
      'no-reporters',
      'Nobody with a prediction has reported a group.',
      say`Choose another column, or give the groups’ known shares${flagHint('shares')}.`,
    );
  }
  const sizes = channel.invert(people);
  const [reference, largest] = anchorsOf(groups, sizes, comparing);
  const options = { ...comparing, postProcessing, anchors: [reference, largest] };
  // A criterion that cannot be had for a two-step model is refused if it is the chosen one, and otherwise left out.
  const isPossible = (other: Criterion): boolean =>
    other !== 'impact-ratio' &&
    (hasLabel || !needsLabel(other)) &&
    isMeasurable(other) &&
    (!postProcessing || allowsPostProcessing(other));
  const criteria = CRITERIA.filter((other) => other === criterion || isPossible(other)).map((other) => {
    monitor({ stage: 'Comparing groups' });
    return auditCriterion(counted, other, options);
  });
  const chosen = criteria.find((audited) => audited.criterion === criterion)!;

  const summaries = names.map((name, group) => ({
    name,
    reported: Math.max(0, Math.round(people[group])),
    size: Math.max(0, sizes[group]),
    compared: options.compared?.includes(group) ?? true,
    resolved: chosen.conditions.every(({ rates }) => !rates[group].unresolved),
  }));
  const isToHighest = isToHighestRate(groups);
  const leastSize = chosenOptions.standard ? sizeableFrom(headcountOf(cohort)) : undefined;
  const ratioOptions = { ...options, reference, floor: chosenOptions.floor, leastSize };
  const ratio = auditRatio(counted, ratioOptions);
  const isByRatio = criterion === 'impact-ratio';
  if (isByRatio) chosen.verdict = ratio.verdict;

  const result: Omit<GroupAudit, 'caveats'> = {
    basis: 'groups',
    verdict: chosen.verdict,
    criterion,
    rows,
    ...(cohort.undecided && { undecided: cohort.undecided }),
    gap: chosen.gap,
    uncorrectedGap: chosen.uncorrectedGap,
    tolerance: options.tolerance,
    confidence: options.confidence,
    ...outcomes,
    isFavourableKnown: cohort.isFavourableKnown,
    readsGroup: postProcessing !== undefined,
    groupColumns: summarizeColumns(groups),
    notices: [
      ...notices,
      ...unlabelledNotices(cohort, counted),
      ...groups.notices.filter((notice) => !isOriginApart(notice)),
      ...groupNotices(summaries, chosen, channel.isPlain),
    ],
    groups: summaries,
    ...(counted.outcomeChannels && { privatizedOutcomes: privatizedOutcomes(cohort) }),
    ...(cohort.persons && { person: cohort.persons.column }),
    ...(cohort.weighting && { weighting: cohort.weighting }),
    ...(groups.calibration && { calibration: groups.calibration }),
    criteria,
    ratio: {
      ...ratio,
      ...(isToHighest && { toReference: ratio.toHighest }),
      reference: names[isToHighest ? ratio.highest : reference],
      isReferenceChosen: groups.reference !== undefined && !isToHighest,
      floor: ratioOptions.floor,
    },
    voluntary:
      nonReporters === 0 || postProcessing
        ? null
        : {
            reporters,
            nonReporters,
            worstCase: worstCase(counted, criterion, options),
            symptom: symptom(counted, criterion, options),
          },
  };
  const unmeasured =
    criterion === asked ? [] : [unmeasuredCaveat(outcomes, unlabelled!, chosenOptions.criterion)];
  const direction =
    chosen.verdict === 'within' && ratio.verdict !== 'exceeds'
      ? directionCaveats(cohort, counted, ratioOptions, comparedUnder(result, 'demographic-parity'))
      : [];
  const small = sizeableCaveats(result, counted, ratioOptions);
  return {
    ...result,
    caveats: [...unmeasured, ...direction, ...small, ...caveatsOf(result, groups, counted)],
  };
}

/** Labels are as good as absent on one side of a decision that has them this much less often than the other. */
const FEW_LABELS = 0.25;

/** The decision after which nobody learns the outcome, as when the refused never repay or default. */
function sideWithoutLabels({ people }: Tally): 0 | 1 | undefined {
  const [zero, one] = [0, 1].map((side) => {
    const [negative, positive, unlabelled] = people.map((bySide) => sum(bySide[side]));
    return (negative + positive) / (negative + positive + unlabelled);
  });
  return zero < FEW_LABELS * one ? 0 : one < FEW_LABELS * zero ? 1 : undefined;
}
