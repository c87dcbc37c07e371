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
  resting,
  say,
} from '../../common/message';
import type { Notice } from '../../common/notice';
import type { MayTellOfFew } from '../../common/subtraction';
import { headcount, namesOf, percent } from '../../common/words';
import { aside, banner, type Block, chart, notices, present } from '../../render/blocks';
import { categoryName } from '../../render/resting';
import { tableOf } from '../../render/table';
import { peopleCalled } from '../../roles/phrases';
import { truthOf } from '../../roles/vocabulary';
import type { Interval } from '../../stats/rates/results';
import type { GroupColumnSummary } from '../audit/summaries';
import { intervalMeaning } from '../audit/terms';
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
const MOST_DRAWN = 12;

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
  const commonest = shares.toSorted((a, b) => (b.estimate ?? 0) - (a.estimate ?? 0)).slice(0, MOST_DRAWN);
  const pictured = only === undefined ? namesOf(commonest) : [only];
  const drawn = lines.filter(({ share }) => pictured.includes(share.name));
  const each = shares.length > MOST_DRAWN ? `the ${MOST_DRAWN} commonest answers` : 'each answer';
  const designs = [column, ...(by?.columns ?? [])].map(designSentence).filter((each) => each !== undefined);
  return present(
    banner('info', headline(result, rest), joined(designs, ' ')),
    chart({
      kind: 'intervals',
      description: say`${column.name}: the true share of ${only === undefined ? each : quotedValue(only)}`,
      x: `Share of people, with its ${exactPercent(confidence)}% interval`,
      showsValues: !by || only !== undefined,
      series: by ? shares.filter(({ name }) => pictured.includes(name)).map(answer) : ['Share'],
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
        { title: `Share (${exactPercent(confidence)}% interval)`, meaning: intervalMeaning(confidence) },
        'share',
        ({ share: { estimate, low, high } }) => (estimate === null ? null : { value: estimate, low, high }),
      ],
    ]),
    by?.columns.some(({ design }) => design === 'probabilities') && aside(PROBABILITY_ASSUMPTION),
    ...notices(result.notices),
  );
}

/** Of a yes and a no, the yes; otherwise the commonest answer. */
function leading(shares: Share[]): Share {
  const yes = shares.length === 2 ? shares.find(({ name }) => truthOf(name)) : undefined;
  return yes ?? shares.reduce((a, b) => ((b.estimate ?? 0) > (a.estimate ?? 0) ? b : a));
}

/** Where everyone's share would give away that of the `rest`, a report leads with the largest group's. */
function headline({ column, rows, shares, by }: EstimateResult, rest: number): Message {
  const lead = leading(shares);
  const figureless = say`These are the shares of ${quotedColumn(column.name)} among ${headcount(rows)}, as far as they can be shown.`;
  const having = (name: CellValue): Message => {
    const called = peopleCalled(name, namesOf(shares), column.name);
    return called
      ? say`are ${categoryName({ name, of: column.name, called })}`
      : say`truly have ${quotedValue(name)} for ${column.name}`;
  };
  const sentence = (people: Message, { name, estimate, low, high }: Share): Message =>
    estimate === null || high - low === 1
      ? say`The answers of ${people} do not tell the shares of ${quotedValues(namesOf(shares), 4)} from the noise.`
      : say`Of ${people}, about ${percent(estimate)} ${having(name)} (${percent(low)} to ${percent(high)}).`;
  const largest = by?.groups.reduce((a, b) => (b.size > a.size ? b : a));
  const ofLargest = largest
    ? resting(
        [{ name: largest.name, of: groupName(namesOf(by!.columns)), people: largest.size }, lead.fewest ?? 0],
        sentence(
          say`the ${headcount(largest.size)} in ${quotedValue(largest.name)}`,
          largest.shares[shares.indexOf(lead)],
        ),
        figureless,
      )
    : figureless;
  return resting([rest, lead.fewest ?? 0], sentence(headcount(rows), lead), ofLargest);
}
