import type { Persons } from '../../cohort/people/persons';
import type { Entropy } from '../../collect/entropy';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { percent, plural } from '../../common/words';
import { MOST_DIFFERING } from '../../roles/person';
import { type CodedColumn, codedColumn } from '../../table/coded-table';
import type { Codes } from '../../table/values/variable';
import { randomOrder } from './order';

/**
 * Gives all of a person's rows their usual value, so that one draw serves for them: a report that changed would show that
 * the truth had. A row with the code `blank` stays blank.
 */
export function oneValueEach(
  column: string,
  truths: Codes,
  blank: number,
  persons?: Persons,
): { truths: Codes; notices: Notice[] } {
  if (!persons) return { truths, notices: [] };
  // Boyer and Moore's vote finds a value that most rows have, where there is one.
  const [usual, lead] = [new Uint32Array(persons.count), new Uint32Array(persons.count)];
  persons.codes.forEach((person, row) => {
    if (truths[row] === blank) return;
    if (lead[person] === 0) usual[person] = truths[row];
    lead[person] += usual[person] === truths[row] ? 1 : -1;
  });
  const steady = truths.map((truth, row) => (truth === blank ? blank : usual[persons.codes[row]]));
  const differing = steady.filter((truth, row) => truth !== truths[row]).length;
  if (differing > MOST_DIFFERING * truths.length)
    throw new UserError(
      'value-changes',
      say`${quotedColumn(column)} changes between the rows of one ${quotedColumn(persons.column)}, in ${percent(differing / truths.length, 0)} of them, so one report cannot stand for a person.`,
      say`Keep one row for each person. Or say that no column is the person${flagHint('person', '""')}: each row then spends ε again.`,
    );
  const message = `In ${plural(differing, 'row')} a person’s value differed from their usual one, from which their draw was made.`;
  return {
    truths: steady,
    notices: [
      { code: 'drawn-once', message: 'Each person took one draw, which all their rows share.' },
      ...noticeIf(differing > 0, 'values-differed', message),
    ],
  };
}

/** A random number for each person, in place of an id that is dropped: an audit of the copy must still know who is who. */
export function pseudonyms({ codes, count }: Persons, entropy: Entropy): CodedColumn {
  const numbers = randomOrder(count, entropy);
  return codedColumn(codes.length, (row) => numbers[codes[row]] + 1);
}
