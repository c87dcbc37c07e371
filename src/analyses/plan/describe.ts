import { DESIGN_NAMES } from '../../collect/terms';
import { type Category, quotedColumns, say } from '../../common/message';
import { capitalized, grouped, headcount } from '../../common/words';
import { aside, type Block, chart, notices, paragraph } from '../../render/blocks';
import { decimal, points } from '../../render/formats';
import { groupColumn, restingOn } from '../../render/resting';
import { strong } from '../../render/rich-text';
import { type ColumnSpec, tableOf, unknown } from '../../render/table';
import { conditionsOf } from '../../stats/rates/criteria';
import { sizedGroup } from '../audit/subjects';
import {
  CRITERION_NAMES,
  epsilonWords,
  exactPercent,
  pointRange,
  rateName,
  tolerancePoints,
} from '../audit/wording';
import { describeCollection, gapFigure, gapSentence, smallestGapMeaning } from './describe-collection';
import type { PlanResult } from './plan';

export function describePlan(result: PlanResult): Block[] {
  if (result.collection) return describeCollection(result, result.collection, assumptionsTable(result));
  const { criterion, tolerance, confidence, power, epsilon, rows, rowsNeeded, rowsNeededPlain } = result;
  const goal = aside(
    say`The aim is that a model which treats all groups${result.groupColumns ? say` of ${quotedColumns(result.groupColumns)}` : ''} alike passes ${exactPercent(power)} times in 100, by ${CRITERION_NAMES[criterion].toLowerCase()} at ${exactPercent(confidence)}% confidence. The figures are approximate, and count people who report their group${result.person ? ', each with as many rows as these have' : ''}.`,
  );
  if (rowsNeeded === null || rowsNeededPlain === null) {
    const tooFew = result.notices.some(({ code }) => code === 'no-plan');
    const answer = tooFew
      ? 'These people are too few to plan from.'
      : 'No number of people would settle this.';
    return [
      ...restingOn(groupsIn(result), ...auditedBlocks(result)),
      paragraph(strong(answer)),
      ...notices(result.notices),
      assumptionsTable(result),
    ];
  }
  const { design } = result;
  const at = design
    ? `with ${DESIGN_NAMES[design]} (${epsilonWords(epsilon)})`
    : epsilon === null
      ? 'with true values'
      : `at ε = ${decimal(epsilon)}`;
  const plain = epsilon === null && !design ? '' : ` With true values, ${grouped(rowsNeededPlain)} would do.`;
  return [
    ...restingOn(groupsIn(result), ...auditedBlocks(result)),
    paragraph(
      strong(
        `${capitalized(at)}, you need about ${headcount(rowsNeeded)} to show that a model with no gap is within ${tolerancePoints(tolerance)}.`,
      ),
      plain + epsilonSentence(result),
    ),
    ...(rows === null
      ? [goal]
      : [paragraph(gapSentence(result, at)), goal, aside(smallestGapMeaning(result))]),
    ...(design ? [aside('The figures for other values of ε are those of plain randomized response.')] : []),
    ...notices(result.notices),
    ...curveBlocks(result, rowsNeededPlain),
    assumptionsTable(result),
  ];
}

const groupsIn = ({ groups, groupColumns = [] }: PlanResult): Category[] =>
  groups.map((name) => sizedGroup({ columns: groupColumns }, { name }));

function auditedBlocks({ audited }: PlanResult): Block[] {
  if (!audited) return [];
  const { verdict, gap, rowsNeeded } = audited;
  const found = `This table gives a gap of ${pointRange(gap)} points`;
  if (verdict !== 'inconclusive')
    return [
      paragraph(
        strong(`${found}, which ${verdict === 'within' ? 'is within' : 'exceeds'} the tolerance. `),
        'That is settled, and needs no more people.',
      ),
    ];
  const measured = `If it is really ${points(gap.estimate)}, as measured,`;
  return [
    paragraph(
      strong(`${found}. `),
      gap.estimate === null
        ? ''
        : `${measured} ${rowsNeeded === null ? 'no number of people would settle it' : `about ${headcount(rowsNeeded)} would settle it`}.`,
    ),
  ];
}

function epsilonSentence({ rows, epsilonNeeded }: PlanResult): string {
  if (rows === null) return '';
  if (epsilonNeeded === null) return ` For ${headcount(rows)}, no ε is enough.`;
  return ` For ${headcount(rows)}, ε must be at least ${decimal(epsilonNeeded)}.`;
}

function curveBlocks({ curve, rows }: PlanResult, plain: number): Block[] {
  const series = ['People needed'];
  const points = curve.flatMap(({ epsilon, rows: y }) =>
    y === null ? [] : [{ x: epsilon, y, series: series[0], tip: `ε = ${decimal(epsilon)}: ${headcount(y)}` }],
  );
  const levels = [
    { y: plain, label: 'with true values' },
    ...(rows === null ? [] : [{ y: rows, label: 'at hand' }]),
  ];
  return [
    chart({
      kind: 'points',
      description: 'People needed at each ε',
      x: { label: 'ε (smaller is more private)' },
      y: { label: 'People', isLog: true },
      series,
      points,
      levels,
      joined: true,
    }),
    tableOf('People by ε', curve, [
      ['ε', 'decimal', ({ epsilon }) => epsilon],
      [series[0], 'count', (point) => point.rows ?? unknown('none')],
      rows !== null && [{ title: 'Smallest gap shown', showsUnit: true }, 'points', gapFigure],
    ]),
  ];
}

function assumptionsTable(result: PlanResult): Block {
  const {
    criterion,
    assumptions: { shares, rates },
  } = result;
  return tableOf('Assumed', groupsIn(result), [
    groupColumn((group) => group),
    ...conditionsOf(criterion).flatMap((condition, at): ColumnSpec<Category>[] => [
      [rateName(criterion, condition), 'share', (_, group) => rates[at][group]],
      ['over this share of people', 'share', (_, group) => Math.max(0, shares[at][group])],
    ]),
  ]);
}
