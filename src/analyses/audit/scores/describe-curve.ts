import { type Message, quotedValue, resting, say } from '../../../common/message';
import { listed, percent } from '../../../common/words';
import { aside, type Block, chart, paragraph } from '../../../render/blocks';
import { points } from '../../../render/formats';
import { categoryName, restingOn } from '../../../render/resting';
import { strong } from '../../../render/rich-text';
import type { Interval } from '../../../stats/rates/results';
import { rateMeaning } from '../sentence';
import { sizedGroup } from '../subjects';
import type { Outcomes } from '../summaries';
import { CRITERION_NAMES, exactPercent, pointRange, rateName, restsOnFew, tolerancePoints } from '../wording';
import { comparedBy, largest } from './group-chart';
import type { CurvePoint, Scores } from './result';

const sideOf = ({ below }: Scores, cut: number | string): string =>
  below ? `under ${cut}` : `${cut} or more`;

function outcomesAt(scores: Scores, cut: number | string): Outcomes {
  const predictionValues = [!scores.below, scores.below].map((below) => sideOf({ ...scores, below }, cut));
  return {
    ...scores,
    cutOff: { threshold: Number(cut), below: scores.below },
    prediction: scores.column,
    predictionValues: predictionValues as [string, string],
  };
}

/** The figure that the audit's headline would give at this cut-off. */
export function shownGap({ named, gap }: CurvePoint): Interval {
  const { low, high } = named ?? gap;
  return { estimate: named?.estimate ?? null, low, high };
}

export const between = ({ named }: CurvePoint): Message =>
  named ? say`${quotedValue(named.higher)} over ${quotedValue(named.lower)}` : 'any two groups';

export function gapCurve(scores: Scores, chosen?: CurvePoint): Block {
  const { column, columns, curve, criterion, tolerance, confidence } = scores;
  const drawn = chart({
    kind: 'curve',
    description: `${CRITERION_NAMES[criterion]} by ${listed(columns)} at each cut-off, with its ${exactPercent(confidence)}% interval`,
    series: [],
    x: `Cut-off on ${column}`,
    y: { label: 'Gap in points', isPoints: true },
    points: curve.map((point) => ({ x: point.threshold, ...shownGap(point) })),
    level: { y: tolerance, label: 'Tolerance' },
    chosen: chosen?.threshold,
  });
  return { ...drawn, restsOn: comparedBy(scores) };
}

/** The audit at one cut-off. It has no tick, since a cut-off can be moved until it passes. */
export function describeCutOff(scores: Scores, point?: CurvePoint): Block[] {
  const warning = aside(
    'The confidence holds for a cut-off that was fixed in advance. One chosen by looking at this curve is no longer covered by it: check that one on new people.',
  );
  if (!point) return [...restingOn(comparedBy(scores), describeRange(scores)), warning];
  const { threshold, flagged, verdict, condition, rates } = point;
  const gap = shownGap(point);
  const standing = { within: 'is within', exceeds: 'exceeds', inconclusive: 'may exceed' }[verdict];
  const size =
    gap.estimate === null
      ? `from ${pointRange(gap)} points`
      : say`${points(gap.estimate)} points (${pointRange(gap)}), ${between(point)}`;
  const named = scores.groups.filter(
    ({ name }) => name === point.named?.higher || name === point.named?.lower,
  );
  const shown = [...new Set([...largest(scores), ...named])];
  const name = rateName(scores.criterion, condition);
  return [
    paragraph(
      strong(
        resting(
          comparedBy(scores),
          `At ${sideOf(scores, threshold)}, the gap ${standing} the tolerance of ${tolerancePoints(scores.tolerance)}.`,
          `This is at ${sideOf(scores, threshold)}.`,
        ),
      ),
      resting(
        comparedBy(scores),
        say` It is ${size}.${resting([scores.fewest ?? 0], ` Of everyone, ${percent(flagged)} score ${sideOf(scores, threshold)}.`, '')}`,
        ` ${restsOnFew('The gap')}`,
      ),
    ),
    chart({
      kind: 'intervals',
      description: say`${name}: ${rateMeaning(scores.criterion, condition, outcomesAt(scores, threshold))}`,
      x: name,
      series: ['Rate'],
      showsValues: true,
      dots: shown.map((group) => {
        const { estimate, low, high } = rates[scores.groups.indexOf(group)];
        return { row: categoryName(sizedGroup(scores, group)), series: 'Rate', value: estimate, low, high };
      }),
    }),
    warning,
  ];
}

function describeRange({ curve, tolerance }: Scores): Block {
  const [exceeding, within] = ['exceeds', 'within'].map((is) =>
    curve.filter(({ verdict }) => verdict === is),
  );
  const worst = exceeding.toSorted((a, b) => shownGap(b).low - shownGap(a).low).at(0);
  return paragraph(
    strong(
      `The gap exceeds the tolerance of ${tolerancePoints(tolerance)} at ${exceeding.length || 'none'} of the ${curve.length} cut-offs, and is within it at ${within.length || 'none'} of them.`,
    ),
    worst
      ? ` It is clearest at a cut-off of ${worst.threshold}, where it is from ${pointRange(shownGap(worst))} points.`
      : '',
  );
}
