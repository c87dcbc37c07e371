import { causeAndRemedy } from '../../common/errors';
import {
  flagHint,
  joined,
  listOf,
  type Message,
  quotedColumn,
  quotedValue,
  quotedValues,
  say,
} from '../../common/message';
import { namesOf, percent, sampleSize } from '../../common/words';
import { leansOnProxies, readsGroup } from '../../models/use-of-group';
import { banner, type Block, paragraph, present, type Tone } from '../../render/blocks';
import { points } from '../../render/formats';
import { type Phrase, strong } from '../../render/rich-text';
import { exactPercent, pointRange, pointsAndRange, ratioRange, tolerancePoints } from '../audit/wording';
import type { Candidate, Measured } from './candidate';
import { leadingRefusal, METHOD_NAMES, METHOD_PHRASES, rivalName } from './names';
import { isFall, isRise } from './noise';
import { whatWouldDo } from './shortfall';
import type { LearnResult } from './result';

interface Finding {
  tone: Tone;
  title: Message;
  text?: Message;
}

/** Volumes that differ by less are the same to a reader. */
const SAME_VOLUME = 0.01;
const FAR_VOLUME = 0.05;

const narrowsGap = ({ change }: Candidate): boolean =>
  isFall(change.gap) || isRise(change.impactRatio ?? null);

/** One banner. What should stop a reader from shipping the model leads it, and is red only where it is no noise. */
export function describeChoice(result: LearnResult, chosen: number): Block {
  const { candidates, shortfall } = result;
  const candidate = candidates[chosen];
  const thin: Finding[] = shortfall
    ? [
        {
          tone: 'unsure',
          title: `The data is too thin to judge a gap under ${exactPercent(shortfall.gap)} points`,
          text: whatWouldDo(shortfall),
        },
      ]
    : [];
  const gap = chosen === 0 ? baselineFinding(result) : gapFinding(result, candidate);
  const findings = [...harmsOf(result, chosen), ...(narrowsGap(candidate) ? [gap, ...thin] : [...thin, gap])];
  const [first, ...more] = findings.toSorted((a, b) => Number(b.tone === 'bad') - Number(a.tone === 'bad'));
  const sentences = [
    ...more.flatMap(({ title, text }) => [say`${title}.`, text]),
    candidate.isNoBetterThanConstant || candidate.losesMostOfLead ? undefined : errorSentence(result, chosen),
    result.start === 'features' && baselineSentence(result),
    ...decidingSentences(result, candidate),
  ].filter((sentence) => !!sentence) as Message[];
  const lead = first.text ? [say`${first.text} `] : [];
  return banner(first.tone, first.title, [...lead, ...useOfGroup(result, candidate), joined(sentences, ' ')]);
}

function baselineSentence(result: LearnResult): Message {
  const { today } = result;
  const own = 'The baseline is newly trained, with no constraint.';
  return today
    ? say`${own} Today’s decisions, in ${quotedColumn(today.column)}, have ${figures(today, result)} on the same rows.`
    : own;
}

/** How many it approves, whom it leaves to chance, and whom it was not made for. */
function decidingSentences(result: LearnResult, candidate: Candidate): (Message | false | undefined)[] {
  const { byChance, tooNoisy } = candidate;
  const others = namesOf(result.groups.filter(({ compared }) => !compared));
  return [
    volumeSentence(result, candidate),
    byChance > 0 && `It decides ${percent(byChance)} of people by chance.`,
    missSentence(candidate),
    tooNoisy && say`It is not trained for ${quotedValues(tooNoisy, 3)}, of whom too little is known.`,
    others.length > 0 && say`${quotedValues(others, 3)} ${others.length > 1 ? 'are' : 'is'} not compared.`,
  ];
}

function missSentence({ missed }: Candidate): Message {
  if (!missed) return '';
  const remedy = missed.mixtureMeets
    ? say`, which deciding some people by chance would meet${flagHint('randomized')}`
    : '';
  return say`Training misses its tolerance${remedy}.`;
}

function volumeSentence(
  { heldVolume, favourable, candidates: [baseline] }: LearnResult,
  candidate: Candidate,
): Message | undefined {
  const { volume, trainingVolume, model } = candidate;
  const own = say`${percent(volume)} ${favourable === null ? say`are predicted ${quotedValue(model.label.positive)}` : 'get the favourable decision'}`;
  const remedy =
    candidate.method === 'two-step'
      ? say` To hold it, mend a score${flagHint('method', 'group-blind')}, or train new trees at that share${flagHint('volume')}.`
      : '';
  if (!heldVolume || !candidate.holdsVolume)
    return Math.abs(volume - baseline.volume) > FAR_VOLUME
      ? say`The volume moves: ${own}, against the baseline’s ${percent(baseline.volume)}.${remedy}`
      : undefined;
  const { share, basis } = heldVolume;
  const aim = `${{ today: 'today’s', baseline: 'the baseline’s', given: 'a' }[basis]} volume of ${percent(share)}`;
  return Math.abs(trainingVolume - share) > SAME_VOLUME
    ? say`People with the same score are never split, so ${percent(trainingVolume)} is as near as it comes to ${aim}.`
    : say`It holds ${aim}: here ${own}.`;
}

function useOfGroup(result: LearnResult, { method }: Candidate): Phrase[] {
  if (readsGroup(method)) return [strong('It reads each person’s group, which can be unlawful.'), ' '];
  if (!leansOnProxies(method)) return [];
  // One within the allowed loss comes first, but it may owe its place to luck, and must not hide one that clearly helps.
  const rivals = result.candidates.filter(({ without }) => without);
  const best = rivals.find(narrowsGap) ?? rivals.at(0);
  const rival = best
    ? say` (The best that does not do so leaves out ${leftOut(best, result)}, and has ${figures(best, result)}${best.isOverLoss ? ', which may cost more accuracy than is allowed' : ''}.)`
    : result.search
      ? ' (The best that does not do so is the baseline: leaving columns out did not help.)'
      : '';
  return [strong('It leans on proxies, inferring the group from other columns.'), rival, ' '];
}

const leftOut = ({ without = [] }: Candidate, { start }: LearnResult): Message =>
  listOf([...(start === 'score' ? ['the score'] : []), ...without.map(quotedColumn)]);

const ratioText = ({ impactRatio }: Measured): string => impactRatio?.estimate?.toFixed(2) ?? 'unknown';

const figures = (candidate: Measured, { criterion }: LearnResult): string =>
  `${criterion === 'impact-ratio' ? `a ratio of ${ratioText(candidate)}` : `a gap of ${points(candidate.gap.estimate)}`} and an error of ${percent(candidate.error)}`;

const TOO_FEW: Finding = { tone: 'unsure', title: 'The held-out rows are too few to measure a gap' };

function baselineFinding(result: LearnResult): Finding {
  const { candidates, keepsBaseline, isFruitless, trainingGap, criterion, maxLoss } = result;
  const [baseline] = candidates;
  const { gap, impactRatio } = baseline;
  if (gap.estimate === null) return TOO_FEW;
  const isRatio = criterion === 'impact-ratio';
  const [measure, own] = isRatio
    ? ['impact ratio', `${ratioText(baseline)} (${ratioRange(impactRatio!)})`]
    : ['gap', pointsAndRange(gap)];
  if (keepsBaseline)
    return {
      tone: 'info',
      title: 'No clear gap to close, so the baseline is kept',
      text: `Its ${measure} is ${own}. On the training rows ${isRatio ? 'the gap' : 'it'} is ${pointRange(trainingGap)}, so a constraint would mostly fit noise.`,
    };
  if (!isFruitless)
    return { tone: 'info', title: `The baseline has ${isRatio ? 'an' : 'a'} ${measure} of ${own}` };
  const tried = candidates.at(1);
  const isSearch = !tried || tried.method === 'fewer-columns';
  const within = isRatio || isSearch ? ` within ${tolerancePoints(maxLoss)} of accuracy` : '';
  const more = tried?.isOverLoss
    ? say`Leaving out ${leftOut(tried, result)} gives ${figures(tried, result)}: allow a larger loss to choose that${flagHint('maxLoss')}.`
    : tried && missSentence(tried);
  const nothing = `With ${METHOD_PHRASES[tried?.method ?? 'fewer-columns']}, nothing better was found${within}`;
  const other = candidates.find(
    (each) =>
      each.method !== tried?.method &&
      narrowsGap(each) &&
      !(each.isOverLoss || each.isNoBetterThanConstant || each.losesMostOfLead),
  );
  if (other)
    return {
      tone: 'unsure',
      title: `${nothing}, but with ${METHOD_PHRASES[other.method]} the ${measure} is ${isRatio ? ratioText(other) : points(other.gap.estimate)}`,
      text: say`That has an error of ${percent(other.error)}, and you can choose it${flagHint('method', other.method)}. Until then the baseline is kept, whose ${measure} is ${own}.`,
    };
  return {
    tone: 'unsure',
    title: `${nothing}, so the baseline is kept`,
    text: say`Its ${measure} is ${own}.${more ? say` ${more}` : ''}`,
  };
}

function gapFinding(result: LearnResult, candidate: Candidate): Finding {
  const {
    candidates: [baseline],
    criterion,
    shortfall,
    rows,
    person,
  } = result;
  const { gap, impactRatio, change, method, without, missed } = candidate;
  if (gap.estimate === null) return TOO_FEW;
  const name = without ? say`a model that leaves out ${leftOut(candidate, result)}` : METHOD_PHRASES[method];
  const { measure, before, own, worse, better, isWorse, isBetter, hope } =
    criterion === 'impact-ratio'
      ? {
          measure: 'impact ratio',
          before: ratioText(baseline),
          own: `${ratioText(candidate)} (${ratioRange(impactRatio!)})`,
          worse: 'falls',
          better: 'rises',
          hope: 'higher',
          // As with a gap, a change is clear only if it is clear which group is behind.
          isWorse: isFall(change.impactRatio!) && gap.low > 0,
          isBetter: isRise(change.impactRatio!) && baseline.gap.low > 0,
        }
      : {
          measure: 'gap',
          before: points(baseline.gap.estimate),
          own: pointsAndRange(gap),
          worse: 'grows',
          better: 'falls',
          hope: 'smaller',
          isWorse: isRise(change.gap),
          isBetter: isFall(change.gap),
        };
  const allowed = candidate.widenedTo ?? candidate.tolerance ?? 1;
  const isOver = gap.low > allowed;
  const miss =
    isOver && !missed ? `That is clearly over the ${points(allowed)} that training allowed.` : undefined;
  if (isWorse)
    return { tone: 'bad', title: say`With ${name}, the ${measure} ${worse} from ${before} to ${own}` };
  if (isBetter)
    return {
      tone: isOver ? 'unsure' : 'info',
      title: say`With ${name}, the ${measure} ${better} from ${before} to ${own}`,
      text: miss,
    };
  // Intervals narrow with the square root of the rows.
  const more = shortfall ? '' : ` About ${sampleSize(4 * rows, person)} would halve the doubt.`;
  return {
    tone: 'unsure',
    title: say`These rows cannot tell whether the ${measure} is ${hope} with ${name}`,
    text: `It measures ${own}, against ${before} for the baseline.${miss ? ` ${miss}` : more}`,
  };
}

function errorSentence({ candidates, heldOut }: LearnResult, chosen: number): string {
  const [baseline, { error, change }] = [candidates[0], candidates[chosen]];
  const rows = heldOut > 0 ? 'held-out rows' : 'its own training rows, which flatter it,';
  const own = `On ${rows} it is wrong for ${percent(error)} of people`;
  if (chosen === 0) return `${own}.`;
  const isClear = isRise(change.error) || isFall(change.error);
  const direction = error > baseline.error ? 'up' : 'down';
  return isClear
    ? `${own}, ${direction} from the baseline’s ${percent(baseline.error)}.`
    : `${own}, which cannot be told from the baseline’s ${percent(baseline.error)}.`;
}

function harmsOf(result: LearnResult, chosen: number): Finding[] {
  const { candidates, constantError, heldVolume } = result;
  const refusal = chosen === 0 && leadingRefusal(result);
  const rival = rivalName(result);
  const text = `${errorSentence(result, chosen)} ${heldVolume ? 'Drawing lots at this volume' : 'Giving everyone the same answer'} is wrong for ${percent(heldVolume?.lotteryError ?? constantError)}.`;
  const { isNoBetterThanConstant, mayBeatConstant, losesMostOfLead, isWorseOnBoth } = candidates[chosen];
  const findings: (Finding | false | undefined)[] = [
    refusal && {
      tone: 'bad',
      title: `${METHOD_NAMES[refusal.method]}: cannot be trained here`,
      text: causeAndRemedy(refusal.problem),
    },
    isNoBetterThanConstant
      ? mayBeatConstant && !losesMostOfLead
        ? { tone: 'unsure', title: `This model measures no better than ${rival}`, text }
        : { tone: 'bad', title: `This model is no better than ${rival}`, text }
      : losesMostOfLead && {
          tone: 'bad',
          title: `This model loses over half of the baseline’s lead on ${rival}`,
          text,
        },
    isWorseOnBoth && { tone: 'bad', title: 'This model is worse than the baseline in both error and gap' },
  ];
  return findings.filter((finding) => !!finding);
}

export function describeOtherGaps({ otherGaps }: Candidate): Block[] {
  const gaps = otherGaps.map(({ column, gap }) =>
    gap.estimate === null || gap.high - gap.low === 1
      ? say`by ${quotedColumn(column)} cannot be measured in groups so small`
      : say`by ${quotedColumn(column)} is ${pointsAndRange(gap)}`,
  );
  return present(
    gaps.length > 0 &&
      paragraph(say`It was not trained for the other protected columns. Its gap ${listOf(gaps, Infinity)}.`),
  );
}
