import { quotedColumn, quotedValues, joined, say, settingHint } from '../../common/message';
import type { Notice } from '../../common/notice';
import { factChange } from '../../options/changes';
import type { Column } from '../../roles/column';
import { attributeNamedBy, plainTruthOf, sexOf } from '../../roles/vocabulary';

const bare = (name: string): string => name.toLowerCase().replace(/[\s_./-]/g, '');

/** F beside Female splits one group in two, and each half may hide a gap. Only the user knows that they are one. */
export function spellingNotices(column: Column, names: string[]): Notice[] {
  const words = names.filter((name) => /^\p{L}/u.test(name));
  const isSex = attributeNamedBy(words) === 'sex';
  const meaningOf = (name: string): string => {
    const fuller =
      name.length === 1 ? words.filter((each) => each !== name && bare(each)[0] === bare(name)) : [];
    const [sex, truth] = [isSex ? sexOf(name) : undefined, plainTruthOf(name)];
    if (sex !== undefined) return `sex ${sex}`;
    // A letter beside one word that it begins is short for that word.
    if (fuller.length === 1 && /^\p{L}{3}/u.test(fuller[0])) return meaningOf(fuller[0]);
    return truth === undefined ? bare(name) : `truth ${truth}`;
  };
  const byMeaning = new Map<string, string[]>();
  for (const name of words.toSorted((a, b) => b.length - a.length)) {
    const meaning = meaningOf(name);
    byMeaning.set(meaning, [...(byMeaning.get(meaning) ?? []), name]);
  }
  const sets = [...byMeaning.values()].filter(({ length }) => length > 1);
  if (sets.length === 0) return [];

  const recode = new Map(Object.entries(column.facts.recode ?? {}));
  for (const [kept, ...others] of sets) {
    const olds = [kept, ...others].flatMap((name) => recode.get(name) ?? (name === kept ? [] : name));
    const written = others.filter((name) => recode.delete(name) && column.written().values.includes(name));
    recode.set(kept, [...new Set([...olds, ...written])]);
  }
  const listed = joined(
    sets.slice(0, 3).map((set) => quotedValues(set)),
    '; ',
  );
  return [
    {
      code: 'group-spellings',
      message: say`In ${quotedColumn(column.name)}, these are compared as separate groups, but may be one written in several ways: ${listed}. You can merge them${settingHint('recode')}.`,
      answers: [
        {
          title: say`Merge the spellings in ${quotedColumn(column.name)}`,
          settings: factChange(column.name, { recode: Object.fromEntries(recode) }),
        },
      ],
    },
  ];
}
