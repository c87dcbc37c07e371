import { causeAndRemedy } from '../../common/errors';
import { say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { grouped, listed, percent, sampleSize } from '../../common/words';
import { readsGroup } from '../../options/training';
import { aside, type Block, chart, notices, paragraph, present } from '../../render/blocks';
import type { ChartPoint } from '../../render/chart';
import { points } from '../../render/formats';
import { type Action, strong } from '../../render/rich-text';
import { intervalFigure, tableOf } from '../../render/table';
import { foremost, withoutForemost } from '../foremost';
import { describeColumn } from '../audit/describe-answer';
import { CRITERION_NAMES, exactPercent, pointRange } from '../audit/wording';
import type { Candidate } from './candidate';
import { describeChoice, describeOtherGaps } from './describe-answer';
import { describeRule } from './describe-rule';
import { candidateLabel, candidateName, METHOD_NAMES, SERIES } from './names';
import type { LearnResult } from './train';

const readsProtected = ({ code }: Notice): boolean => code === 'model-reads-protected';
const choice = (index: number): Action => ({ kind: 'choose', index });

export const learnDocument = (result: LearnResult, chosen = result.chosen): Block[] => [
  ...learnAnswer(result, chosen),
  ...learnDetails(result, chosen),
];

export const learnAnswer = (result: LearnResult, chosen: number): Block[] => [
  ...foremost(result.notices),
  describeChoice(result, chosen),
  errorAgainstGap(result, chosen),
];

function errorAgainstGap(result: LearnResult, chosen: number): Block {
  const { candidates } = result;
  const hasBrackets = new Set(candidates.map(({ method }) => method)).size < candidates.length;
  return chart({
    kind: 'points',
    description: `Error against gap: the lower left is best${hasBrackets ? '. Tolerances are in brackets.' : ''}`,
    x: { label: 'Gap (points)', isPoints: true },
    y: { label: 'Error', isPercent: true },
    series: SERIES,
    points: candidates.map((candidate, at): ChartPoint => {
      const { gap, error, errorInterval, method } = candidate;
      return {
        x: gap.estimate ?? gap.high,
        y: error,
        ...((at === 0 || at === chosen) && {
          xRange: [gap.low, gap.high],
          yRange: [errorInterval.low, errorInterval.high],
        }),
        series: METHOD_NAMES[method],
        label: candidateLabel(candidate, result),
        tip: `${candidateName(candidate, result)}: error ${percent(error)}, gap ${pointRange(gap)} points`,
        isChosen: at === chosen,
        action: choice(at),
      };
    }),
  });
}

export function learnDetails(result: LearnResult, chosen: number): Block[] {
  const { candidates, constantError, confidence, criterion, rows, heldOut, groupColumns, label, seed } =
    result;
  const note = (candidate: Candidate, at: number): string =>
    [
      at === chosen && 'chosen',
      readsGroup(candidate.method) && 'reads the group',
      candidate.widenedTo !== null && `tolerance ${points(candidate.widenedTo)}`,
      candidate.isNoBetterThanConstant
        ? 'no better than a constant'
        : candidate.losesMostOfLead && 'loses over half the lead',
      candidate.isWorseOnBoth && 'worse on both counts',
    ]
      .filter(Boolean)
      .join('; ');
  // Where nothing could be trained, the answer says why.
  const refusals = candidates.length > 1 ? result.refusals : [];
  return [
    ...present(
      !('encoding' in candidates[chosen].model.base) &&
        aside(
          'These figures hold for new people only if the model that is mended was not trained on these rows.',
        ),
    ),
    ...describeOtherGaps(candidates[chosen]),
    ...describeRule(candidates[chosen].model),
    ...result.notices
      .filter(readsProtected)
      .map(({ message }) => paragraph(strong(message), ' So every model that mends its score does too.')),
    tableOf('Models', candidates, [
      ['Model', 'text', (candidate, at) => ({ text: candidateName(candidate, result), action: choice(at) })],
      ['Error', 'share', ({ errorInterval }) => intervalFigure(errorInterval)],
      [
        { title: 'Gap', showsUnit: true },
        'points',
        ({ gap: { estimate, low, high } }) => ({ value: estimate ?? undefined, low, high }),
      ],
      ['Note', 'text', note],
    ]),
    ...refusals.map(({ method, problem }) =>
      paragraph(say`${METHOD_NAMES[method]}: cannot be trained here. ${causeAndRemedy(problem)}`),
    ),
    aside(
      `${CRITERION_NAMES[criterion]} · label: ${label} · ${listed(groupColumns.map(describeColumn))} · ${sampleSize(rows, result.person)}, ${grouped(heldOut)} held out · seed ${seed}. A constant answer is wrong for ${percent(constantError)}. Tolerances, in points, bind the training rows; the ${exactPercent(confidence)}% intervals say what holds beyond them. One that you did not set is widened by its own noise.`,
    ),
    ...notices(withoutForemost(result.notices).filter((notice) => !readsProtected(notice))),
  ];
}
