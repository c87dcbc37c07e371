import { causeAndRemedy } from '../../common/errors';
import { joined, listOf, type Message, quotedColumn, say } from '../../common/message';
import { percent, sampleSize } from '../../common/words';
import { readsGroup } from '../../options/training';
import { banner, type Block, paragraph, present, type Tone } from '../../render/blocks';
import { points } from '../../render/formats';
import { strong } from '../../render/rich-text';
import { exactPercent, pointRange, pointsAndRange } from '../audit/wording';
import type { Candidate } from './candidate';
import { METHOD_NAMES, METHOD_PHRASES } from './names';
import { isFall, isRise } from './noise';
import { whatWouldDo } from './shortfall';
import type { LearnResult } from './train';

interface Finding {
  tone: Tone;
  title: Message;
  text?: Message;
}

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
  const gap = gapFinding(result, chosen);
  const findings = [
    ...harmsOf(result, chosen),
    ...(isFall(candidate.change.gap) ? [gap, ...thin] : [...thin, gap]),
  ];
  const [first, ...more] = findings.toSorted((a, b) => Number(b.tone === 'bad') - Number(a.tone === 'bad'));
  const sentences = [
    first.text,
    ...more.flatMap(({ title, text }) => [say`${title}.`, text]),
    candidate.isNoBetterThanConstant || candidate.losesMostOfLead ? undefined : errorSentence(result, chosen),
  ].filter((sentence) => sentence !== undefined);
  const text = joined(sentences, ' ');
  return banner(
    first.tone,
    first.title,
    readsGroup(candidate.method)
      ? [text, strong(' It reads each person’s group, which can be unlawful.')]
      : text,
  );
}

function gapFinding(result: LearnResult, chosen: number): Finding {
  const { candidates, keepsBaseline, trainingGap, shortfall, rows, person } = result;
  const [baseline, candidate] = [candidates[0], candidates[chosen]];
  const { gap, change, method } = candidate;
  if (gap.estimate === null)
    return { tone: 'unsure', title: 'The held-out rows are too few to measure a gap' };
  const own = pointsAndRange(gap);
  if (chosen === 0 && keepsBaseline)
    return {
      tone: 'info',
      title: 'No clear gap to close, so the baseline is kept',
      text: `Its gap is ${own}. On the training rows it is ${pointRange(trainingGap)}, so a constraint would mostly fit noise.`,
    };
  if (chosen === 0) return { tone: 'info', title: `The baseline has a gap of ${own}` };

  const [name, before] = [METHOD_PHRASES[method], points(baseline.gap.estimate)];
  const allowed = candidate.widenedTo ?? candidate.tolerance ?? 1;
  const miss =
    gap.low > allowed ? `That is clearly over the ${points(allowed)} that training allowed.` : undefined;
  if (isRise(change.gap))
    return { tone: 'bad', title: `With ${name}, the gap grows from ${before} to ${own}` };
  if (isFall(change.gap))
    return {
      tone: miss ? 'unsure' : 'info',
      title: `With ${name}, the gap falls from ${before} to ${own}`,
      text: miss,
    };
  // Intervals narrow with the square root of the rows.
  const more = shortfall ? '' : ` About ${sampleSize(4 * rows, person)} would halve the doubt.`;
  return {
    tone: 'unsure',
    title: `These rows cannot tell whether the gap is smaller with ${name}`,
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
  const { candidates, constantError, refusals } = result;
  const [refusal] = candidates.length === 1 ? refusals : [];
  const text = `${errorSentence(result, chosen)} Giving everyone the same answer is wrong for ${percent(constantError)}.`;
  const { isNoBetterThanConstant, mayBeatConstant, losesMostOfLead, isWorseOnBoth } = candidates[chosen];
  const findings: (Finding | false | undefined)[] = [
    refusal && {
      tone: 'bad',
      title: `${METHOD_NAMES[refusal.method]}: cannot be trained here`,
      text: causeAndRemedy(refusal.problem),
    },
    isNoBetterThanConstant
      ? mayBeatConstant && !losesMostOfLead
        ? { tone: 'unsure', title: 'This model measures no better than a constant', text }
        : { tone: 'bad', title: 'This model is no better than a constant', text }
      : losesMostOfLead && {
          tone: 'bad',
          title: 'This model loses over half of the baseline’s lead on a constant',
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
