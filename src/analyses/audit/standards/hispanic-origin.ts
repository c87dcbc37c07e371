import type { TableInput } from '../../../cohort/input';
import { privatizedFields } from '../../../cohort/privatized';
import { isRefusal, truthOf } from '../../../cohort/vocabulary';
import { UserError } from '../../../common/errors';
import { flagHint, type Message, quotedColumn, say } from '../../../common/message';
import { categorize, categoryAt } from '../../../data/categories';
import type { Columns } from '../../../data/columns';
import { allocateCodes } from '../../../data/variable';

const HISPANIC = /hispanic|latin[oax]/i;
const CATEGORY = 'Hispanic or Latino';

/** In the rule's categories, someone who is Hispanic or Latino counts as that whatever their race. */
export function withHispanicOrigin(
  { frame, settings }: TableInput,
  columns: Columns,
  field: number,
  originField: number,
): Columns {
  const [race, origin] = [field, originField].map(columns.categories);
  const answers = origin.values.map((value) => {
    if (value === '' || isRefusal(value)) return false;
    if (HISPANIC.test(value)) return !/^no[nt]?/i.test(value);
    return HISPANIC.test(origin.name) ? truthOf(value) : undefined;
  });
  if (
    answers.includes(undefined) ||
    privatizedFields(frame, settings).some((own) => own === field || own === originField)
  ) {
    throw new UserError(
      'no-group',
      say`Local Law 144 has one table for race and ethnicity, and ${quotedColumn(race.name)} and ${quotedColumn(origin.name)} cannot be made one: both must hold true values, and the second must say only who is Hispanic or Latino.`,
      say`Choose the column of sex and one of these as the groups${flagHint('group')}.`,
    );
  }
  const spellings = [...race.values, CATEGORY];
  const codes = allocateCodes(frame.rows, spellings.length);
  for (let row = 0; row < codes.length; row++)
    codes[row] = answers[categoryAt(origin, row)] ? race.values.length : categoryAt(race, row);
  // A category that nobody holds any more must not be a group.
  const held = new Set(codes);
  const kept = spellings.map((value, code) => (held.has(code) ? value : spellings[codes[0]]));
  const merged = categorize(
    frame,
    field,
    { kind: 'categorical', spellings: kept, codes, isDistinct: false },
    settings,
  );
  return { ...columns, categories: (own) => (own === field ? merged : columns.categories(own)) };
}

export const originNote = (origin: string): Message =>
  say`Those whom ${quotedColumn(origin)} gives as ${CATEGORY} count as that, whatever their race; everyone else counts under their race.`;
