import { edgeBetween } from '../../../common/arithmetic';
import { type Message, resting, say } from '../../../common/message';
import { fewestBehind } from '../../../common/subtraction';
import { aside, type Block, chart, folded, heading, notices, paragraph } from '../../../render/blocks';
import { decimal } from '../../../render/formats';
import { figureOn, groupColumn, restingOn } from '../../../render/resting';
import { intervalFigure, type Table, tableOf } from '../../../render/table';
import { labelSide } from '../sentence';
import { sizedGroup } from '../subjects';
import { term } from '../terms';
import { exactPercent, FOUR_FIFTHS } from '../wording';
import { between, describeCutOff, gapCurve, shownGap } from './describe-curve';
import { byGroupChart, comparedBy } from './group-chart';
import type { Band, CalibrationBand, GroupScores, Scores } from './result';

const MOST_ROWS_OPEN = 20;

export function scoresDocument(scores: Scores): Block[] {
  const point = scores.curve.find(({ threshold }) => threshold === scores.threshold);
  return [
    heading(`Scores: ${scores.column}`),
    gapCurve(scores, point),
    // The headline has given the audit at its own cut-off.
    ...describeCutOff(scores),
    ...describeScores(scores),
  ];
}

/** All that does not move with the cut-off. */
export function describeScores(scores: Scores): Block[] {
  const { column, curve, groups } = scores;
  const isOnePair = curve.every(
    ({ named }) => named && named.higher === curve[0].named?.higher && named.lower === curve[0].named.lower,
  );
  const middle = ({ from, to }: Band): number => (from + to) / 2;
  return [
    ...restingOn(
      comparedBy(scores),
      chart({
        kind: 'curve',
        description: `Impact ratio: the lowest group’s share over the highest’s, of those whose ${column} is ${scores.below === (scores.favourable === 1) ? 'under' : 'at or above'} the cut-off`,
        series: [],
        x: `Cut-off on ${column}`,
        y: { label: 'Impact ratio' },
        points: curve.map(({ threshold, ratio }) => ({ x: threshold, ...ratio })),
        level: { y: FOUR_FIFTHS, label: 'Four fifths' },
      }),
      foldedIfLong(
        `The figures at each of ${curve.length} cut-offs`,
        tableOf(isOnePair ? say`By cut-off, ${between(curve[0])}` : 'By cut-off', curve, [
          ['Cut-off', 'plain', ({ threshold }) => threshold],
          [
            scores.below ? 'Under' : 'At or over',
            'share',
            ({ flagged }) => figureOn([scores.fewest ?? 0], flagged),
          ],
          [
            term('Gap', 'Gap in points'),
            'points',
            (point) => (point.named ? intervalFigure(point.named) : shownGap(point)),
          ],
          [
            term('Impact ratio', 'Lowest impact ratio'),
            'hundredths',
            ({ ratio }) => (ratio.estimate === null ? ratio : intervalFigure(ratio)),
          ],
          !isOnePair && ['Between', 'text', between],
        ]),
      ),
    ),
    ...describeRanking(scores),
    heading('How the scores are spread'),
    byGroupChart(scores, 'Share of the group', ({ distribution }) =>
      distribution.map((band) => [middle(band), band.share]),
    ),
    foldedIfLong(
      'Each group’s share in each band of the score',
      tableOf(
        'Spread of the scores',
        groups.flatMap(({ name, people, distribution }) =>
          distribution.map((band) => ({ name, people, ...band })),
        ),
        [
          groupColumn((group) => sizedGroup(scores, group)),
          ['Scores', 'text', bandName],
          ['Share', 'share', ({ share }) => intervalFigure(share)],
        ],
      ),
    ),
    ...notices(scores.notices),
  ];
}

const foldedIfLong = (summary: string, table: Table): Block =>
  table.rows.length > MOST_ROWS_OPEN ? folded(summary, table) : table;

/** Each end of a band is somebody's score, so a report rounds it outwards, by up to this share of the band. */
const LEEWAY = 0.05;

function bandName({ from, to }: Band): Message {
  const name = (low: number, high: number): string => `${decimal(low)} to ${decimal(high)}`;
  if (from === to) return decimal(from);
  const leeway = LEEWAY * (to - from);
  return resting(
    [1],
    name(from, to),
    name(edgeBetween(from - leeway, from), -edgeBetween(-to - leeway, -to)),
  );
}

/** The bands' labels add up to the group's, which the sizes beside its error rates give. */
function calibrationOf({
  name,
  calibration,
}: GroupScores): (CalibrationBand & { name: string; fewest: number })[] {
  const fewest = fewestBehind(calibration!.map(({ people }) => ({ sizes: [people] })));
  return calibration!.map((band, at) => ({ name, ...band, fewest: fewest[at] }));
}

function describeRanking(scores: Scores): Block[] {
  const { groups, label, below, confidence } = scores;
  if (label === null) return [aside('AUC and calibration need a label.')];
  const [no, yes] = [0, 1].map((side) => labelSide(scores, side));
  const isReversed = groups.some(({ auc }) => auc!.high < 0.5);
  return [
    heading('How well the score ranks each group'),
    paragraph(
      say`The AUC is how often people ${yes.who} score ${below ? 'lower' : 'higher'} than those of their group ${no.who}. A coin toss gives 0.5.`,
      isReversed ? ' Here it is under that, so the score may run the other way.' : '',
    ),
    tableOf(`AUC by group, with ${exactPercent(confidence)}% intervals`, groups, [
      groupColumn((group) => sizedGroup(scores, group)),
      ['People', 'count', ({ people }) => people],
      [term('AUC'), 'thousandths', ({ auc }) => intervalFigure(auc!)],
    ]),
    heading('Does a score mean the same in each group?'),
    paragraph(
      `If it does, the lines lie together.${scores.isProbability ? ' If it is a true probability, each rate also equals its score.' : ''}`,
    ),
    byGroupChart(scores, say`How likely people were ${yes.to}`, (group) =>
      calibrationOf(group).map(({ score, rate, fewest }) => [score, rate, fewest]),
    ),
    foldedIfLong(
      'Each group’s rate in each band of the score',
      tableOf('Calibration', groups.flatMap(calibrationOf), [
        groupColumn((group) => sizedGroup(scores, group)),
        ['Scores', 'text', bandName],
        ['People', 'count', ({ people }) => people],
        ['Mean score', 'amount', ({ score }) => score],
        ['Rate', 'share', ({ rate }) => intervalFigure(rate)],
      ]),
    ),
  ];
}
