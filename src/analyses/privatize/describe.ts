import { DESIGN_NAMES } from '../../collect/terms';
import { quotedColumn, quotedColumns, quotedValues, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { percent, plural } from '../../common/words';
import type { DesignName } from '../../options/declaration';
import { type Block, notices, paragraph } from '../../render/blocks';
import { epsilonWords } from '../audit/wording';

export interface PrivatizeResult {
  column: string;
  /** Null for a design in which some answer rules a category out. */
  epsilon: number | null;
  design?: DesignName;
  categories: string[];
  out: string;
  header: string;
  rows: number;
  truthProbability: number;
  /** The columns that give the true values away, and were kept knowingly. */
  exposedBy: string[];
  dropped: string[];
  /** Whether the rows were put in a random order, since theirs gave the true values away. */
  shuffled: boolean;
  notices: Notice[];
}

export function describePrivatized({
  out,
  rows,
  header,
  categories,
  design,
  epsilon,
  truthProbability,
  dropped,
  notices: all,
}: PrivatizeResult): Block[] {
  return [
    paragraph(
      say`Wrote ${plural(rows, 'row')} to ${out}${dropped.length > 0 ? say`, without ${quotedColumns(dropped, Infinity)}` : ''}. `,
      design
        ? say`${quotedColumn(header)} holds reports of ${quotedValues(categories)} by ${DESIGN_NAMES[design]}, with ${epsilonWords(epsilon)}. Its chances are in the settings file, which must stay with the copy.`
        : say`In ${quotedColumn(header)}, each report is true with probability ${percent(truthProbability)}, and otherwise another of ${quotedValues(categories)}.`,
    ),
    paragraph('Share this one file: each further privatization of the same people spends ε again.'),
    ...notices(all),
  ];
}

const OF_THE_TRUTH = ['kept-knowingly', 'proxy', 'values-differed'];

/** How well a column gives the true values away is itself a fact about them, so a report has only its name. */
export function reportPrivatized(result: PrivatizeResult): Block[] {
  const { column, exposedBy, notices: all } = result;
  const message = say`The noise does not protect ${quotedColumns(exposedBy, Infinity)}, which can give ${quotedColumn(column)} away.`;
  const others = all.filter(({ code }) => !OF_THE_TRUTH.includes(code));
  return describePrivatized({
    ...result,
    notices: [...noticeIf(exposedBy.length > 0, 'kept-knowingly', message), ...others],
  });
}
