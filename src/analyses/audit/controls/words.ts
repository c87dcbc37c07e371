import { type Message, quotedColumn, quotedValue, quotedValues, resting, say } from '../../../common/message';
import { headcount, listed, percent } from '../../../common/words';
import type { Adjusted } from './result';

/** Past this share of a group, the gap rests more on the fit's shape than on people who are alike. */
export const MANY_UNMATCHED = 0.1;

export const MOST_NAMED = 4;

/** "the same level, family and tenure". */
export const theSame = (controls: string[]): string =>
  `the same ${controls.length > MOST_NAMED ? `${listed(controls, MOST_NAMED - 1)} controls` : listed(controls)}`;

export const sameControls = (controls: string[]): string => `among people with ${theSame(controls)}`;

export function unmatchedSentence({
  groups,
  people,
  share,
  control,
  fewest = 0,
}: NonNullable<Adjusted['unmatched']>): Message {
  if (people === 0)
    return say`Everyone in the groups ${quotedValues(groups)} has someone alike in the other.`;
  const counted = say`In the groups ${quotedValues(groups)}, ${headcount(people)} ${people === 1 ? 'has' : 'have'} nobody alike in the other`;
  const many = share > MANY_UNMATCHED;
  const why = say`mostly because of ${quotedColumn(control!)}`;
  return resting(
    [fewest],
    many
      ? say`${counted}, including ${percent(share, 0)} of ${quotedValue(groups[0])}, ${why}. For them the gap is a guess.`
      : say`${counted}.`,
    many
      ? say`Over ${percent(MANY_UNMATCHED, 0)} of one group have nobody alike in the other, ${why}.`
      : 'Few people have nobody alike in the other group.',
  );
}

export const RAW_FIGURES = 'The figures below take no account of the controls.';
