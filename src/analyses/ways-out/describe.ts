import { quotedColumns, say } from '../../common/message';
import { namesOf, percent } from '../../common/words';
import { aside, type Block, folded, notices, paragraph, present } from '../../render/blocks';
import { strong } from '../../render/rich-text';
import { tableOf } from '../../render/table';
import { ENOUGH_PEOPLE } from '../leaks';
import { cardsOf, memory, type Way } from './describe-cards';
import { link, share, binsClause } from './figures';
import type { WaysOutResult } from './result';

export function describeWaysOut(result: WaysOutResult): Block[] {
  const { nothing, everything, binned, beyondNeed } = result;
  const witness =
    result.witness ?? beyondNeed.sets.find(({ isExact, overGiving }) => isExact && overGiving === 0);
  const ways = cardsOf(result);
  // A handful of rows is an example to be read, and nobody takes it for a population.
  const isFolded = ({ onlyMemory }: Way): boolean => !!onlyMemory && result.rows >= ENOUGH_PEOPLE;
  const cards = ways.filter((way) => !isFolded(way));
  const binsTable = tableOf('Bins', binned, [
    ['Column', 'text', ({ name }) => name],
    ['Bins', 'text', ({ bins }) => bins.join('; ')],
  ]);
  return present(
    witness &&
      paragraph(
        strong('Nothing need be given up here: '),
        link(witness),
        say` keeps all three promises${witness.isUnbinned ? ', as the verdict says' : binsClause(binned)}, at ${share(witness.mean)}.`,
      ),
    witness && memory(witness, result),
    paragraph(
      say`A trade-off means giving up one of four things. For scale${binsClause(binned)}: asking nothing is right for ${share(nothing.mean)} of people. Asking everything is right for ${share(everything.mean)}, or ${percent(everything.leaveOneOut)} when each person is predicted only from the others.`,
    ),
    ...notices(result.notices),
    binned.length > 0 &&
      folded(say`What is proven below assumes the bins of ${quotedColumns(namesOf(binned))}.`, binsTable),
    cards.length > 0 && { kind: 'cards', cards },
    ...ways
      .filter(isFolded)
      .map(({ title, badge, blocks, onlyMemory }) =>
        folded(`${title}: only memory, as ${onlyMemory}.`, aside(badge), ...blocks),
      ),
  );
}
