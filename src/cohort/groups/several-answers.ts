import { quotedColumn, say, settingHint } from '../../common/message';
import type { Notice } from '../../common/notice';
import { plural } from '../../common/words';
import { factChange } from '../../options/changes';
import type { Column } from '../../roles/column';
import { LIMITS } from '../../table/limits';
import { isListIn } from '../../table/values/several-answers';

const TWO_OR_MORE = 'Two or more';

/** Offers to make one group of all who gave several answers. */
export function severalAnswersNotices(column: Column): Notice[] {
  const [written, { values }] = [column.written(), column.values()];
  const isList = (value: string): boolean => isListIn(written, value);
  if (written.numbers || values.length > LIMITS.groups || values.filter(isList).length < 2) return [];

  const { recode = {} } = column.facts;
  const recoded = Object.values(recode).flat().map(String);
  const lists = written.values.filter((value) => isList(value) && !recoded.includes(value));
  const settings = factChange(column.name, {
    recode: { ...recode, [TWO_OR_MORE]: [...(recode[TWO_OR_MORE] ?? []), ...lists] },
  });
  const message = say`In ${quotedColumn(column.name)}, ${plural(values.filter(isList).length, 'group')} are of people who gave several answers. You can make them one${settingHint('recode')}.`;
  return [
    {
      code: 'several-answers',
      message,
      answers: [{ title: `Count several answers as “${TWO_OR_MORE}”`, settings }],
    },
  ];
}
