import { causeAndRemedy } from '../../common/errors';
import { joined, listOf, type Message, quotedColumn, say } from '../../common/message';
import { percent, sampleSize } from '../../common/words';
import { readsGroup } from '../../models/options';
import { banner, type Block, paragraph, present, type Tone } from '../../render/blocks';
import { points } from '../../render/formats';
import { strong } from '../../render/rich-text';
import { exactPercent, pointRange } from '../audit/wording';
import type { Candidate } from './candidate';
import { candidateName, methodName } from './describe-rule';
import { whatWouldDo } from './shortfall';
import type { LearnResult } from './train';

interface Warning {
  tone: Tone;
  title: string;
  text: Message;
}

/** What should stop a reader from shipping the model comes first, in one banner, and then what it does. */
export function describeChoice(result: LearnResult, chosen: number): Block[] {
  const { candidates, confidence, heldOut, keepsBaseline, trainingGap } = result;
  const candidate = candidates[chosen];
  const [first, ...more] = warningsOf(result, candidate);
  const gapOf = ({ gap }: Candidate): string =>
    gap.estimate === null ? 'that cannot be measured' : `of ${points(gap.estimate)} points`;
  const rows = heldOut > 0 ? 'held-out rows' : 'its own training rows, which flatter it,';
  const [baseline] = candidates;
  return present(
    first &&
      banner(
        first.tone,
        first.title,
        joined([first.text, ...more.map(({ title, text }) => say`${title}. ${text}`)].filter(Boolean), ' '),
      ),
    keepsBaseline &&
      chosen === 0 &&
      paragraph(
        strong('No clear gap to close, so the baseline is kept. '),
        `On the training rows its gap is ${pointRange(trainingGap)} points, and a constraint would mostly fit noise.`,
      ),
    paragraph(
      strong(`${candidateName(candidate, result)}. `),
      `On ${rows} it is wrong for ${percent(candidate.error)} of people, with a gap ${gapOf(candidate)} (${pointRange(candidate.gap)}, at ${exactPercent(confidence)}% confidence).`,
      chosen === 0
        ? ''
        : ` The baseline is wrong for ${percent(baseline.error)}, with a gap ${gapOf(baseline)} (${pointRange(baseline.gap)}).`,
      ...(readsGroup(candidate.method)
        ? [strong(' It reads each person’s group, which can be unlawful.')]
        : []),
    ),
    candidate.otherGaps.length > 0 && describeOtherGaps(candidate),
  );
}

function describeOtherGaps({ otherGaps }: Candidate): Block {
  const gaps = otherGaps.map(({ column, gap }) =>
    gap.estimate === null || gap.high - gap.low === 1
      ? say`by ${quotedColumn(column)} cannot be measured in groups so small`
      : say`by ${quotedColumn(column)} is ${points(gap.estimate)} points (${pointRange(gap)})`,
  );
  return paragraph(
    say`It was not trained for the other protected columns. Its gap ${listOf(gaps, Infinity)}.`,
  );
}

function warningsOf(result: LearnResult, candidate: Candidate): Warning[] {
  const { candidates, constantError, refusals, shortfall, learner } = result;
  const name = candidateName(candidate, result);
  const constant = `Giving everyone the same answer is wrong for ${percent(constantError)}.`;
  const warning = (applies: unknown, tone: Tone, title: string, text: Message): Warning[] =>
    applies ? [{ tone, title, text }] : [];
  const [refusal] = refusals;
  return [
    ...warning(candidate.isNoBetterThanConstant, 'bad', `${name}: no better than a constant`, constant),
    ...warning(
      candidate.losesMostOfLead && !candidate.isNoBetterThanConstant,
      'bad',
      'This model loses over half of the baseline’s lead on a constant',
      constant,
    ),
    ...warning(
      candidate.isWorseOnBoth,
      'bad',
      'This model measures worse than the baseline in both error and gap',
      shortfall ? '' : `Nothing here speaks for it. ${toTellApart(result, candidate)}`,
    ),
    ...(refusal && candidates.length === 1
      ? warning(
          true,
          'bad',
          `${methodName(refusal.method, learner)}: cannot be trained here`,
          causeAndRemedy(refusal.problem),
        )
      : []),
    ...(shortfall
      ? warning(
          true,
          'unsure',
          `The data is too thin to judge a gap under ${exactPercent(shortfall.gap)} points`,
          whatWouldDo(shortfall),
        )
      : []),
  ];
}

/** Intervals narrow with the square root of the rows. */
function toTellApart({ rows, person }: LearnResult, { gap }: Candidate): string {
  return `About ${sampleSize(4 * rows, person)} would halve the doubt about its gap (${pointRange(gap)} points).`;
}
