import { causeAndRemedy } from '../../common/errors';
import { joined, quotedColumn, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { grouped, listed, percent, sampleSize } from '../../common/words';
import { leansOnProxies, readsGroup } from '../../models/use-of-group';
import { aside, type Block, chart, notices, paragraph, present } from '../../render/blocks';
import type { ChartPoint } from '../../render/chart';
import { points } from '../../render/formats';
import { type Action, strong } from '../../render/rich-text';
import { type ColumnSpec, type Figure, intervalFigure, tableOf } from '../../render/table';
import type { Interval } from '../../stats/rates/results';
import { foremost, withoutForemost } from '../foremost';
import { describeColumn } from '../audit/describe-answer';
import { CRITERION_NAMES, exactPercent, pointRange, ratioRange } from '../audit/wording';
import type { Candidate, Measured } from './candidate';
import { describeChoice, describeOtherGaps } from './describe-answer';
import { describeRule } from './describe-rule';
import type { Tried } from './fewer-columns';
import { candidateLabel, candidateName, leadingRefusal, METHOD_NAMES, rivalName, seriesOf } from './names';
import type { LearnResult } from './result';

const TOLERANCES =
  'Tolerances, in points, bind the training rows, and one that you did not set is widened by its own noise. ';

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
  const { candidates, criterion, start, today } = result;
  const isRatio = criterion === 'impact-ratio';
  const varied = candidates.filter(({ tolerance }) => tolerance !== null).map(({ method }) => method);
  const hasBrackets = new Set(varied).size < varied.length;
  const place = ({ gap, impactRatio, error }: Measured, name: string) => {
    const { estimate, low, high } = isRatio ? impactRatio! : gap;
    const range = isRatio ? `ratio ${ratioRange(impactRatio!)}` : `gap ${pointRange(gap)} points`;
    return {
      x: estimate ?? (isRatio ? low : high),
      y: error,
      tip: `${name}: error ${percent(error)}, ${range}`,
    };
  };
  const todays: ChartPoint[] = today
    ? [{ ...place(today, 'Today’s decisions'), series: METHOD_NAMES.none, label: 'Today' }]
    : [];
  return chart({
    kind: 'points',
    description: isRatio
      ? 'Error against impact ratio: lower right is best'
      : `Error against gap${hasBrackets ? ' (and tolerance)' : ''}: lower left is best`,
    x: isRatio ? { label: 'Impact ratio' } : { label: 'Gap (points)', isPoints: true },
    y: { label: 'Error', isPercent: true },
    series: seriesOf(start),
    points: candidates
      .map((candidate, at): ChartPoint => {
        const { gap, impactRatio, errorInterval, method } = candidate;
        const { low, high } = isRatio ? impactRatio! : gap;
        return {
          ...place(candidate, candidateName(candidate, result)),
          ...((at === 0 || at === chosen) && {
            xRange: [low, high],
            yRange: [errorInterval.low, errorInterval.high],
          }),
          series: METHOD_NAMES[method],
          label: candidateLabel(candidate, result),
          isChosen: at === chosen,
          action: choice(at),
        };
      })
      .concat(todays),
  });
}

export function learnDetails(result: LearnResult, chosen: number): Block[] {
  const { candidates, constantError, confidence, criterion, rows, heldOut, groupColumns, label, seed } =
    result;
  const note = (candidate: Candidate, at: number): string =>
    [
      at === chosen && 'chosen',
      readsGroup(candidate.method) && 'reads the group',
      leansOnProxies(candidate.method) && 'leans on proxies',
      candidate.isOverLoss && 'may cost more accuracy than is allowed',
      candidate.widenedTo !== null && `tolerance ${points(candidate.widenedTo)}`,
      candidate.missed && 'misses its tolerance',
      candidate.isNoBetterThanConstant
        ? `no better than ${rivalName(result)}`
        : candidate.losesMostOfLead && 'loses over half the lead',
      candidate.isWorseOnBoth && 'worse on both counts',
    ]
      .filter(Boolean)
      .join('; ');
  // Where nothing could be trained, the answer says why.
  const refusals = result.refusals.filter((each) => chosen > 0 || each !== leadingRefusal(result));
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
      ...measuredColumns(result, (candidate: Candidate) => candidate),
      candidates.some(({ byChance }) => byChance > 0) && ['By chance', 'share', ({ byChance }) => byChance],
      ['Note', 'text', note],
    ]),
    ...describeSearch(result),
    ...refusals.map(({ method, problem }) =>
      paragraph(say`${METHOD_NAMES[method]}: cannot be trained here. ${causeAndRemedy(problem)}`),
    ),
    aside(
      `${CRITERION_NAMES[criterion]} · label: ${label} · ${listed(groupColumns.map(describeColumn))} · ${sampleSize(rows, result.person)}, ${grouped(heldOut)} held out · seed ${seed}. ${candidates.some(({ byChance }) => byChance > 0) ? '' : 'No model here decides anyone by chance. '}A constant answer is wrong for ${percent(constantError)}. ${candidates.some(({ tolerance }) => tolerance !== null) ? TOLERANCES : ''}The ${exactPercent(confidence)}% intervals say what holds beyond the training rows.`,
    ),
    ...notices(withoutForemost(result.notices).filter((notice) => !readsProtected(notice))),
  ];
}

function measuredColumns<Item>(
  { favourable, criterion }: LearnResult,
  of: (item: Item) => Measured,
): (ColumnSpec<Item> | false)[] {
  const ranged = ({ estimate, low, high }: Interval): Figure => ({ value: estimate ?? undefined, low, high });
  return [
    ['Error', 'share', (item) => intervalFigure(of(item).errorInterval)],
    criterion !== 'impact-ratio' && [
      { title: 'Gap', showsUnit: true },
      'points',
      (item) => ranged(of(item).gap),
    ],
    favourable !== null && ['Impact ratio', 'hundredths', (item) => ranged(of(item).impactRatio!)],
    [
      {
        title: 'Volume',
        meaning: `The share who ${favourable === null ? 'are predicted positive' : 'get the favourable decision'}`,
      },
      'share',
      (item) => of(item).volume,
    ],
  ];
}

function describeSearch(result: LearnResult): Block[] {
  const { search, start, criterion } = result;
  if (!search?.tried.length) return [];
  const { tried, columns } = search;
  const singles = tried.filter(({ without }) => without.length === 1).length;
  const which =
    singles < columns ? `the ${singles} of ${columns} columns that best tell the group` : 'each column';
  return [
    tableOf('Columns that the search left out', tried, [
      [
        'Left out',
        'text',
        ({ without }) =>
          joined(without.map(quotedColumn), ' and ') || (start === 'score' ? 'Only the score' : 'None'),
      ],
      ['Error in search', 'share', ({ inSearch }) => inSearch.error],
      criterion === 'impact-ratio'
        ? ['Ratio in search', 'hundredths', ({ inSearch }) => inSearch.impactRatio]
        : ['Gap in search', 'points', ({ inSearch }) => inSearch.gap],
      ...measuredColumns(result, ({ heldOut }: Tried) => heldOut),
    ]),
    aside(
      `The search tried ${which}, alone and in pairs${start === 'score' ? ', in new models that do without the score' : ''}. It chose by the first two figures, from training rows that its fits had not seen. The other figures are held out, and took no part. Its fits saw only some of the training rows, and the best were trained again on all.`,
    ),
  ];
}
