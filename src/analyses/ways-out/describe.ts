import { quotedColumns, say } from '../../common/message';
import { namesOf } from '../../common/words';
import { aside, type Block, folded, heading, list, notices, paragraph, present } from '../../render/blocks';
import { groupColumn } from '../../render/resting';
import { type Phrase, strong } from '../../render/rich-text';
import { tableOf, unknown } from '../../render/table';
import { byColumn } from '../by-group';
import { askedTable } from '../figures';
import { ENOUGH_PEOPLE } from '../leaks';
import { link, type Memory, memoryOf, share, type Way, waysOf } from './describe-ways';
import type { SetFigures, WaysOutResult } from './result';

export const EXACT_HEADING = heading('The exact ways out');

export const describeWaysOut = (result: WaysOutResult): Block[] => [
  EXACT_HEADING,
  ...summarizeWaysOut(result),
  ...waysOutTables(result),
];

/** One table, and under it what its rows cannot say. */
export function summarizeWaysOut(result: WaysOutResult): Block[] {
  const { nothing, everything, binned, beyondNeed } = result;
  const witness =
    result.witness ?? beyondNeed.sets.find(({ isExact, overGiving }) => isExact && overGiving === 0);
  const ways = waysOf(result);
  // A handful of rows is an example to be read, and nobody takes it for a population.
  const memoryMark = ({ isAll }: Memory): string =>
    isAll && result.rows >= ENOUGH_PEOPLE ? 'only memory' : 'partly memory';
  const marked = ({ givesUp, proven, memory }: Way): string => {
    const marks = [!proven && 'best found', memory && memoryMark(memory)].filter(Boolean);
    return marks.length > 0 ? `${givesUp} (${marks.join(', ')})` : givesUp;
  };
  const remarks = ways.flatMap(({ givesUp, remark, memory }, at): Phrase[][] => {
    const isNew = ways.findIndex((other) => other.memory?.reason === memory?.reason) === at;
    const reason = memory && isNew ? ` ${memory.reason}.` : '';
    return remark.length > 0 ? [[strong(`Without ${givesUp.toLowerCase()}. `), ...remark, reason]] : [];
  });
  const ofWitness = witness && memoryOf(witness, result);
  const forScale = (asks: string, { mean, leaveOneOut }: SetFigures) => ({
    name: 'For scale',
    asks,
    onTheseRows: mean,
    leftOut: leaveOneOut,
  });
  const rows = [
    ...ways.map((way) => ({ ...way, name: marked(way) })),
    forScale('everything', everything),
    forScale('nothing', nothing),
  ];
  const binsTable = tableOf('Bins', binned, [
    ['Column', 'text', ({ name }) => name],
    ['Bins', 'text', ({ bins }) => bins.join('; ')],
  ]);
  return present(
    witness &&
      paragraph(
        strong('Nothing need be given up here: '),
        link(witness),
        ` keeps all three promises${binned.length === 0 ? '' : witness.isUnbinned ? ' without bins' : ' with the bins below'}, at ${share(witness.mean)}.`,
        ofWitness ? ` That is ${memoryMark(ofWitness)} of these rows.` : '',
      ),
    tableOf('What it costs to give up one thing', rows, [
      ['Give up', 'text', ({ name }) => name],
      ['Ask for', 'text', ({ asks }) => asks],
      ['Right, on these rows', 'share', ({ onTheseRows }) => onTheseRows],
      ['On people left out', 'share', ({ leftOut }) => leftOut],
    ]),
    list(...remarks),
    howToRead(ways, result),
    binned.length > 0 &&
      folded(say`All this assumes the bins of ${quotedColumns(namesOf(binned))}.`, binsTable),
    ...notices(result.notices.filter(({ code }) => code !== 'binned')),
  );
}

function howToRead(ways: Way[], { groupColumns }: WaysOutResult): Block {
  const proven = ways.filter((way) => way.proven).length;
  const sentences = [
    proven > 0 && `Each answer is proven best${proven < ways.length ? ', unless it says “best found”' : ''}.`,
    groupColumns.length > 0 && 'These sets may hold protected columns.',
    'A person who is left out is predicted from the others who have the same values.',
    ways.some(({ memory }) => memory) && 'What is memory of these rows says little about the next person.',
  ];
  return aside(sentences.filter(Boolean).join(' '));
}

/** Who pays for unequal privacy, and the runners-up for unequal accuracy. */
export function waysOutTables({ unequalPrivacy, unequalAccuracy, rows }: WaysOutResult): Block[] {
  const { sets, isUnbinned, costByGroup } = unequalPrivacy;
  return present(
    askedTable('Without equal privacy: the commonest requests', sets.slice(0, 5), !isUnbinned),
    ...byColumn(costByGroup ?? []).map(([column, groups]) =>
      tableOf(`Without equal privacy: who pays, by ${column}`, groups, [
        groupColumn(({ group, fewest }) => ({ name: group, of: column, people: fewest })),
        ['Mean cost', 'hundredths', ({ mean }) => mean ?? unknown()],
        ['95% interval', 'hundredths', ({ low, high }) => ({ low, high })],
      ]),
    ),
    unequalAccuracy.sets.length > 1 &&
      tableOf('Without equal accuracy: the sets that most people need', unequalAccuracy.sets.slice(0, 5), [
        ['Columns', 'text', link],
        ['Needed by', 'share', ({ neededBy }) => neededBy / rows],
        ['Accuracy', 'share', ({ lowest, highest }) => ({ low: lowest, high: highest })],
      ]),
  );
}
