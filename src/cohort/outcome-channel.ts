import { sum } from '../common/arithmetic';
import { UserError } from '../common/errors';
import { quotedColumn, say } from '../common/message';
import type { Notice } from '../common/notice';
import { findCategory } from '../data/categories';
import { HEADER } from '../data/frame';
import { type Channel, channelOf } from '../stats/channels/channel';
import { designOf } from './designs';
import { readGroupColumn } from './group-column';
import type { TableInput } from './input';
import type { Binary } from './outcomes';
import { attributeOf, type People } from './people';
import { isNoisy, privatizationOf } from './privatized';
import { isSameWord } from './vocabulary';

/** A decision or a label, with the channel through which its two sides were reported, if it is privatized. */
export function withChannel<Outcome extends Binary>(
  input: TableInput,
  outcome: Outcome,
  people: People,
): Outcome & { channel?: Channel } {
  const { column, sides } = outcome;
  const privatization = privatizationOf(input.frame, input.settings, column.field);
  if (!isNoisy(privatization)) return outcome;
  if (designOf(privatization) === 'unary') throw unsound(input, column.field, 'it is a string of bits');
  const source = { variable: attributeOf(column, people), keyOf: column.keyOf, privatization, didNotSay: [] };
  const { names, response, notices } = readGroupColumn(input.frame, source, people);
  const sideOf = names.map(
    (name) => sides[findCategory(column, name)] ?? Number(isSameWord(name, outcome.names[1])),
  );
  const { q } = channelOf([response]);
  // Many categories make two sides only if everyone on a side is as likely to be reported as a 1.
  const matrix = [0, 1].map((side) => {
    const chances = [...names.keys()]
      .filter((truth) => sideOf[truth] === side)
      .map((truth) => sum(sideOf.map((reported, report) => reported * q(report, truth))));
    if (chances.length > 0 && chances.every((chance) => Math.abs(chance - chances[0]) < 1e-9))
      return [1 - chances[0], chances[0]];
    throw unsound(
      input,
      column.field,
      'its categories do not fall into two sides that its design treats alike',
    );
  });
  const said: Notice = {
    code: 'outcome-corrected',
    message: say`${quotedColumn(column.name)} is privatized, and the figures are corrected for that. Its noise must be independent of any other column’s.`,
  };
  const channel = channelOf([{ design: 'matrix', categories: 2, epsilon: response.epsilon, matrix }]);
  return { ...outcome, channel, notices: [...outcome.notices, said, ...notices] };
}

/** For a column that is read in a way that no channel can be undone for. */
export function rejectPrivatized(input: TableInput, field: number, reason: string): void {
  if (isNoisy(privatizationOf(input.frame, input.settings, field))) throw unsound(input, field, reason);
}

function unsound({ frame }: TableInput, field: number, reason: string): UserError {
  return new UserError(
    'privatized-outcome',
    say`${quotedColumn(frame.names[field])} is privatized, and cannot be corrected as a decision or a label: ${reason}.`,
    'Use a column of true values, or one that was privatized as a yes or a no.',
    frame.placeOf(HEADER, field),
  );
}
