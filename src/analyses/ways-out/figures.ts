import { type Message, quotedColumns, say } from '../../common/message';
import { namesOf, percent } from '../../common/words';
import { fractionValue } from '../../render/formats';
import type { Phrase } from '../../render/rich-text';
import { setLink } from '../figures';
import type { Binned, SetFigures } from './result';

export function badge(proven: boolean, binned: Binned[], answer?: { isUnbinned?: true }): string {
  if (answer?.isUnbinned) return 'The verdict’s witness';
  if (!proven) return 'Best found';
  return binned.length > 0 ? 'Proven best with these bins' : 'Proven best';
}

/** The end of a sentence whose claim holds only with the bins. */
export function binsClause(binned: Binned[]): Message {
  return binned.length > 0 ? say`, with ${quotedColumns(namesOf(binned), 3)} in bins` : '';
}

export const share = (fraction: string): string => percent(fractionValue(fraction));
export const link = ({ features, isUnbinned }: SetFigures): Phrase => setLink(features, !isUnbinned);
