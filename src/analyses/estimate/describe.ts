import { groupName } from '../../cohort/groups/crossing';
import type { Weighting } from '../../cohort/people/weights';
import { sum } from '../../common/arithmetic';
import { isFew } from '../../common/crowd';
import {
  type CellValue,
  joined,
  type Message,
  quotedColumn,
  quotedValue,
  quotedValues,
  say,
} from '../../common/message';
import type { Notice } from '../../common/notice';
import type { MayTellOfFew } from '../../common/subtraction';
import { namesOf, percent, plural } from '../../common/words';
import { aside, type Block, chart, notices, paragraph, present } from '../../render/blocks';
import { categoryName, restingOn } from '../../render/resting';
import { strong } from '../../render/rich-text';
import { tableOf } from '../../render/table';
import { truthOf } from '../../roles/vocabulary';
import type { Interval } from '../../stats/rates/results';
import type { GroupColumnSummary } from '../audit/summaries';
import { designSentence, exactPercent, PROBABILITY_ASSUMPTION } from '../audit/wording';

export interface Share extends Interval, MayTellOfFew {
  name: CellValue;
}

export interface EstimateResult {
  column: GroupColumnSummary;
  /** The people who answered. */
  rows: number;
  confidence: number;
  weighting: Weighting | null;
  shares: Share[];
  by: { columns: GroupColumnSummary[]; groups: { name: CellValue; size: number; shares: Share[] }[] } | null;
  notices: Notice[];
}

const EVERYONE = 'Everyone';

export function describeEstimate(result: EstimateResult): Block[] {
  const { column, rows, shares, by, confidence } = result;
  const of = groupName(namesOf(by?.columns));
  // Less the large groups' figures, everyone's would give those of the rest.
  const large = by?.groups.filter(({ size }) => !isFew(size)) ?? [];
  const rest = Math.round(rows - sum(large.map(({ size }) => size)));
  const groups = [
    { title: categoryName({ name: EVERYONE, of: '', people: rest }), size: rows, shares },
    ...(by?.groups ?? []).map((group) => ({
      ...group,
      title: categoryName({ name: group.name, of, people: group.size }),
    })),
  ];
  const fewest = new Map(shares.map(({ name, fewest }) => [name, fewest]));
  const answer = ({ name }: Pick<Share, 'name'>): Message =>
    categoryName({ name, of: column.name, people: fewest.get(name) });
  const lines = groups.flatMap((group) => group.shares.map((share) => ({ group, share })));
  // Of two answers, one says it all.
  const only = by && shares.length === 2 ? leading(shares).name : undefined;
  const drawn = lines.filter(({ share }) => only === undefined || share.name === only);
  return present(
    ...restingOn([rest, leading(shares).fewest ?? 0], paragraph(strong(headline(result)))),
    chart({
      kind: 'intervals',
      description: say`${column.name}: the true share of ${only === undefined ? 'each answer' : quotedValue(only)}, with its interval`,
      x: 'Share of people',
      series: by ? shares.filter(({ name }) => only === undefined || name === only).map(answer) : ['Share'],
      dots: drawn.map(({ group, share: { name, estimate, low, high } }) => ({
        row: by ? group.title : answer({ name }),
        series: by ? answer({ name }) : 'Share',
        value: estimate,
        low,
        high,
      })),
    }),
    tableOf(`True shares of ${column.name}`, lines, [
      !!by && [of, 'text', ({ group }) => group.title],
      !!by && ['People', 'count', ({ group }) => group.size],
      ['Answer', 'text', ({ share }) => answer(share)],
      [
        `Share (${exactPercent(confidence)}% interval)`,
        'share',
        ({ share: { estimate, low, high } }) => (estimate === null ? null : { value: estimate, low, high }),
      ],
    ]),
    aside(joined([column, ...(by?.columns ?? [])].map(designSentence), ' ')),
    by?.columns.some(({ design }) => design === 'probabilities') && aside(PROBABILITY_ASSUMPTION),
    ...notices(result.notices),
  );
}

/** Of a yes and a no, the yes; otherwise the commonest answer. */
function leading(shares: Share[]): Share {
  const yes = shares.length === 2 ? shares.find(({ name }) => truthOf(name)) : undefined;
  return yes ?? shares.reduce((a, b) => ((b.estimate ?? 0) > (a.estimate ?? 0) ? b : a));
}

function headline({ column, rows, shares }: EstimateResult): Message {
  const { name, estimate, low, high } = leading(shares);
  if (estimate === null || high - low === 1)
    return say`These ${plural(rows, 'answer')} do not tell the shares of ${quotedValues(
      shares.map((share) => share.name),
      4,
    )} from the noise.`;
  return say`Of ${plural(rows, 'person', 'people')}, about ${percent(estimate)} truly have ${quotedValue(name)} for ${quotedColumn(column.name)} (${percent(low)} to ${percent(high)}).`;
}
