import type { Place, UserError } from '../../../common/errors';
import { plural } from '../../../common/words';
import { badRow } from '../bad-rows';

export function unclosedQuote(place: Place): UserError {
  return badRow(
    'unclosed-quote',
    'A quote opens a value here and is not closed at the end of that value.',
    'Close it, or remove it. Write a quote inside a quoted value twice ("").',
    place,
  );
}

export function raggedRow(line: number, found: number, expected: number): UserError {
  return badRow(
    'ragged-row',
    `This row has ${plural(found, 'field')}, but the header has ${expected}.`,
    found > expected
      ? 'Put quotes around any value that holds the separator, or remove the extra fields.'
      : 'Add the missing fields (they may be empty), or remove the row.',
    { line, field: found > expected ? expected : undefined },
  );
}
