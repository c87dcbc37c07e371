import { causeAndRemedy } from '../../common/errors';
import { say } from '../../common/message';
import { grouped, listed, percent, sampleSize } from '../../common/words';
import { METHODS, readsGroup } from '../../models/options';
import { aside, type Block, chart, notices, paragraph } from '../../render/blocks';
import type { ChartPoint } from '../../render/chart';
import { points } from '../../render/formats';
import type { Action } from '../../render/rich-text';
import { intervalFigure, tableOf } from '../../render/table';
import { describeColumn } from '../audit/describe-answer';
import { CRITERION_NAMES, pointRange } from '../audit/wording';
import type { Candidate } from './candidate';
import { describeChoice } from './describe-answer';
import { candidateName, describeRule, methodName } from './describe-rule';
import type { LearnResult } from './train';

const choice = (index: number): Action => ({ kind: 'choose', index });

export function learnDocument(result: LearnResult, chosen = result.chosen): Block[] {
  return [
    ...describeChoice(result, chosen),
    errorAgainstGap(result, chosen),
    ...describeCandidates(result, chosen),
  ];
}

export function errorAgainstGap(result: LearnResult, chosen: number): Block {
  const { candidates, learner, heldOut } = result;
  return chart({
    kind: 'points',
    description: `Error against gap on ${heldOut > 0 ? 'held-out' : 'training'} rows: lower and further left is better`,
    x: { label: 'Gap', isPercent: true },
    y: { label: 'Error', isPercent: true },
    series: METHODS.map((method) => methodName(method, learner)),
    // Another model's mark can cover the baseline's.
    levels: [{ y: candidates[0].error, label: 'baseline' }],
    points: candidates.map((candidate, at): ChartPoint => {
      const { gap, error, errorInterval, method } = candidate;
      return {
        x: gap.estimate ?? gap.high,
        y: error,
        xRange: [gap.low, gap.high],
        yRange: [errorInterval.low, errorInterval.high],
        series: methodName(method, learner),
        tip: `${candidateName(candidate, result)}: error ${percent(error)}, gap ${pointRange(gap)} points`,
        isChosen: at === chosen,
        action: choice(at),
      };
    }),
  });
}

export function describeCandidates(result: LearnResult, chosen: number): Block[] {
  const { candidates, constantError, criterion, rows, heldOut, groupColumns, label, seed, learner } = result;
  const note = (candidate: Candidate, at: number): string =>
    [
      at === chosen && 'chosen',
      readsGroup(candidate.method) && 'reads the group',
      candidate.widenedTo !== null && `tolerance widened to ${points(candidate.widenedTo)}`,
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
    ...describeRule(candidates[chosen].model),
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
      paragraph(say`${methodName(method, learner)}: cannot be trained here. ${causeAndRemedy(problem)}`),
    ),
    aside(
      `${CRITERION_NAMES[criterion]} · label: ${label} · ${listed(groupColumns.map(describeColumn))} · ${sampleSize(rows, result.person)}, ${grouped(heldOut)} held out · seed ${seed}. A constant answer is wrong for ${percent(constantError)}. Tolerances, in points, bind the training rows; the intervals say what holds beyond them. One that you did not set is widened by its own noise.`,
    ),
    ...notices(result.notices),
  ];
}
