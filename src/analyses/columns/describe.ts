import { quotedColumn, quotedValue, say } from '../../common/message';
import { headcount, plural } from '../../common/words';
import { type Block, notices, paragraph, present } from '../../render/blocks';
import { tableOf } from '../../render/table';
import type { PublicRole } from '../../roles/overview';
import type { ColumnsResult } from './result';

export const ROLE_NAMES: Record<PublicRole, string> = {
  label: 'the outcome',
  prediction: 'a decision or score',
  protected: 'protected',
  count: 'the count',
  weight: 'the weight',
  person: 'the person',
  identifier: 'an identifier',
  feature: 'a feature',
  excluded: 'left out',
};

export function describeColumnsResult({
  rows,
  people,
  columns,
  questions,
  notices: all,
}: ColumnsResult): Block[] {
  return present(
    tableOf(`${plural(rows, 'row')}${people === rows ? '' : `, ${headcount(people)}`}`, columns, [
      ['Column', 'text', ({ name }) => quotedColumn(name)],
      ['Is', 'text', ({ role }) => ROLE_NAMES[role]],
      ['How sure', 'text', ({ basis }) => basis],
      ['Because', 'text', ({ why }) => why],
      [
        'Values',
        'text',
        ({ values, favourable }) =>
          favourable === undefined ? values : say`${values}; good for a person: ${quotedValue(favourable)}`,
      ],
    ]),
    ...notices(all),
    ...questions.map((question): Block => ({ kind: 'question', question })),
    questions.length === 0 && paragraph('No question is open.'),
  );
}
