import type { Cohort } from '../../cohort/cohort';
import type { GroupColumn, Groups } from '../../cohort/groups/groups';
import { DESIGN_NAMES } from '../../collect/terms';
import { sum } from '../../common/arithmetic';
import { isFew } from '../../common/crowd';
import { causeAndRemedy } from '../../common/errors';
import {
  flagHint,
  type Message,
  quotedColumn,
  quotedColumns,
  quotedValue,
  resting,
  say,
  type Subject,
} from '../../common/message';
import { fewestOf } from '../../common/subtraction';
import { grouped, headcount, namesOf } from '../../common/words';
import { decimal, points } from '../../render/formats';
import { distinctWords, filled } from '../../roles/outcome-values';
import type { DeclaredEpsilon } from '../../roles/privatization';
import { questionAbout } from '../../roles/questions';
import { peopleOf } from '../../stats/rates/counts';
import type { Criterion } from '../../stats/rates/criteria';
import { momentsOf } from '../../stats/rates/moments';
import { auditRatio, type RatioOptions } from '../../stats/rates/ratio';
import type { Tally } from '../../stats/rates/tally';
import { ratioSentence } from './findings';
import type { Caveat, GroupAudit } from './result';
import { comparedUnder, namedUnder } from './subjects';
import type { Outcomes } from './summaries';

/** Two declarations that differ by less are one ε, rounded. */
const SAME_EPSILON = 0.01;
/** Chance alone all but never puts a group's size this many standard errors under zero. */
const IMPOSSIBLE = 4;

export function caveatIf(
  applies: unknown,
  code: string,
  effect: Caveat['effect'],
  message: Message,
): Caveat[] {
  return applies ? [{ code, effect, message }] : [];
}

/** For caveats that tell how these people fared. Where they are few, what is shared says nothing of them. */
export function hiddenIfFew(subjects: Subject[], caveats: Caveat[]): Caveat[] {
  const fewest = fewestOf(subjects.map((each) => (typeof each === 'number' ? each : (each.people ?? 0))));
  return isFew(fewest)
    ? caveats.map((caveat) => ({ ...caveat, fewest, message: resting([fewest], caveat.message, '') }))
    : caveats;
}

/** Hispanic people who count under their race can hide a low ratio, their own or another's. */
export const isOriginApart = ({ code }: { code: string }): boolean => code === 'origin-apart';

export function caveatsOf(result: Omit<GroupAudit, 'caveats'>, groups: Groups, counted: Tally): Caveat[] {
  const { ratio, voluntary } = result;
  const by = quotedColumns(namesOf(groups.columns));
  // The worst case bounds the gap, and a small gap can be a low ratio.
  const isByRatio = result.criterion === 'impact-ratio';
  const unlike =
    voluntary &&
    voluntary.symptom.outside.length > 0 &&
    (voluntary.worstCase.verdict !== 'within' || isByRatio);
  return [
    ...groupCaveats(groups, counted),
    ...groups.notices.filter(isOriginApart).map((notice): Caveat => ({ ...notice, effect: 'unsettled' })),
    ...hiddenIfFew(
      [voluntary?.nonReporters ?? 0],
      caveatIf(
        unlike,
        'non-reporters-differ',
        'unsettled',
        say`Those who did not report ${by} were treated unlike every group that did.${resting([...comparedUnder(result), voluntary?.nonReporters ?? 0], ` Counting them, the gap could be as large as ${points(voluntary?.worstCase.gap.high ?? 1)} points.`, '')}`,
      ),
    ),
    ...hiddenIfFew(
      ratio.named
        ? namedUnder(result, ratio.named, 'demographic-parity')
        : comparedUnder(result, 'demographic-parity'),
      caveatIf(ratio.verdict === 'exceeds', 'low-ratio', 'unsettled', lowRatioSentence(result)),
    ),
  ];
}

/** Those that hold whatever the groups are compared by. */
export function groupCaveats(groups: Groups, counted: Tally): Caveat[] {
  return [
    ...groups.columns.flatMap(epsilonCaveats),
    ...misfitCaveats(groups, counted),
    ...calibrationCaveats(groups),
  ];
}

function lowRatioSentence(result: Omit<GroupAudit, 'caveats'>): Message {
  const { named, floor } = result.ratio;
  const plain = `One group’s selection rate is clearly under ${floor} times another’s.`;
  if (!named) return plain;
  const sentence = say`${ratioSentence(result, named)} That ratio is clearly under ${floor}.`;
  return resting(namedUnder(result, named, 'demographic-parity'), sentence, plain);
}

function epsilonCaveats({ name, declared: [used, ...others] }: GroupColumn): Caveat[] {
  const isOther = ({ epsilon, design }: DeclaredEpsilon): boolean =>
    design !== used.design || Math.abs(Math.log(epsilon / used.epsilon)) > SAME_EPSILON;
  const says = ({ source, epsilon, design }: DeclaredEpsilon): string =>
    `${source} says ${design ? DESIGN_NAMES[design] : epsilon === Infinity ? 'true values' : `ε = ${decimal(epsilon)}`}`;
  const other = others.find(isOther);
  if (!other) return [];
  const message = say`For ${quotedColumn(name)}, ${says(used)} and ${says(other)}. The figures follow ${used.source}, and are wrong unless it is right. Remove the wrong one.`;
  return [{ code: 'epsilon-disagrees', effect: 'unsettled', message }];
}

/** Both methods rest on calibration, so a pass does too. */
function calibrationCaveats({ calibration }: Groups): Caveat[] {
  const off =
    calibration?.groups.filter(({ bins }) => bins.some(({ isOff }) => isOff)).map(({ name }) => name) ?? [];
  const message = say`Against ${quotedColumn(calibration?.column ?? '')}, the probabilities in ${quotedColumns(off)} are not calibrated, so the true gap may lie outside the interval.`;
  return caveatIf(off.length > 0, 'not-calibrated', 'unsettled', message);
}

/** A report that is rarer than the noise alone would make it gives its group a size under zero. */
function misfitCaveats({ names }: Groups, counted: Tally): Caveat[] {
  const [{ groups }] = momentsOf({ ...counted, outcomeChannels: undefined }, 'demographic-parity');
  const sizes = groups.map(({ successes, failures }) => successes + failures);
  const group = groups.findIndex(
    ({ successNoise, failureNoise, overlap = 0 }, a) =>
      sizes[a] < -IMPOSSIBLE * Math.sqrt(successNoise + failureNoise + 2 * overlap + sizes[a]),
  );
  if (group < 0) return [];
  const message = say`These counts fit no population: at the declared ε, ${quotedValue(names[group])} would have ${grouped(peopleOf(groups[group]))} of the ${headcount(sum(groups.map(peopleOf)))}. Check ε and the categories.`;
  return [{ code: 'epsilon-misfit', effect: 'unsettled', message }];
}

/** A criterion that the user asked for and cannot have must not pass by way of another. */
export function unmeasuredCaveat(
  { label, prediction, predictionValues }: Outcomes,
  side: 0 | 1,
  asked?: Criterion,
): Caveat {
  return {
    code: 'labels-on-one-side',
    effect: asked ? 'unsettled' : 'none',
    message: say`${quotedColumn(label!)} is mostly or always empty where ${prediction} is ${quotedValue(predictionValues[side])}, so error rates cannot be measured. Selection rates are compared instead.`,
  };
}

export function tableCaveats(cohort: Cohort, restsOnGuess: boolean): Caveat[] {
  const { label, subgroup, unread, classes } = cohort;
  const decisions = cohort.decisions.at(0);
  const count = questionAbout(cohort, 'weight')?.candidates[0];
  const isClassGuessed = label?.isGuessedClass && !classes;
  return [
    ...caveatIf(subgroup, 'subgroup', 'none', subgroup ?? ''),
    ...caveatIf(
      restsOnGuess,
      'label-unconfirmed',
      'none',
      'Until the label is confirmed, selection rates are compared too, and the worse result counts.',
    ),
    ...caveatIf(
      isClassGuessed,
      'class-guessed',
      'unsettled',
      say`${quotedColumn(label?.column.name ?? '')} has several classes, and only ${quotedValue(label?.names[1] ?? '')} was set against the rest. Say which the decisions predict${flagHint('positive')}.`,
    ),
    ...caveatIf(
      decisions && isAlikeForAll(cohort),
      'one-decision',
      'unsettled',
      say`${quotedColumn(decisions?.name ?? '')} is ${decisions?.cutOff ? 'on one side of the cut-off' : 'the same'} for everyone, so no gap could show.`,
    ),
    ...caveatIf(
      count !== undefined,
      'survey-weights',
      'unsettled',
      say`${quotedColumn(count ?? '')} is named like survey weights, and is used as counts of people. If it holds weights, the interval is far too narrow: use it as the survey weight instead${flagHint('weight')}.`,
    ),
    ...unread.map(({ column, problem }): Caveat => ({
      code: 'group-unread',
      effect: 'unsettled',
      message: say`${quotedColumn(column)} is a protected column too, and could not be audited. ${causeAndRemedy(problem)}`,
    })),
  ];
}

function isAlikeForAll({ decisions: [{ chances, values, postProcessing }], classes }: Cohort): boolean {
  if (classes) return distinctWords(filled(values!.column)).length < 2;
  const [first] = chances;
  return !postProcessing && first % 1 === 0 && chances.every((chance) => chance === first);
}

/** A gap is the same whichever outcome people want, and a ratio is not: 90% and 95% refused are 10% and 5% hired. */
export function directionCaveats(
  { decisions: [{ name, names }], favourable, isFavourableKnown }: Cohort,
  counted: Tally,
  options: RatioOptions,
  compared: Subject[],
): Caveat[] {
  if (isFavourableKnown) return [];
  const other = favourable ? 0 : 1;
  const { estimate, verdict } = auditRatio({ ...counted, favourable: other }, options);
  if (estimate === null || verdict !== 'exceeds') return [];
  const message = say`Nothing says that people want ${name} to be ${quotedValue(names[favourable])}. If they want ${quotedValue(names[other])}, the lowest ratio is ${resting(compared, estimate.toFixed(2), 'low')}. Say which they want${flagHint('favourable')}.`;
  return [{ code: 'favourable-unconfirmed', effect: 'unsettled', message }];
}
