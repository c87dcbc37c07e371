import type { LibraryInput, LibraryModel } from '../library-model';
import { isIndex, LIMITS, type Reading } from './reading';

const PANDAS_LINE = '\npandas_categorical:';

/** The inputs, from the file's header and from what follows its trees. */
export function lightGbmInputs(
  header: (key: string) => string | undefined,
  tail: string,
  width: number,
  reading: Reading,
): Pick<LibraryModel, 'inputs' | 'untiedCategories'> {
  const [names, infos] = ['feature_names', 'feature_infos'].map((key) => {
    const words = header(key)?.split(' ', width + 1);
    if (words?.length !== width) throw reading.damaged(`${key} has the wrong length`);
    return words;
  });
  const isNamed = names.some((name, at) => name !== `Column_${at}`);
  // Only the parameters show that an input with one value, which has no info, was a category.
  const declared = new Set(
    /\n\[categorical_feature: ([\d,]+)\]/.exec(tail)?.[1].split(',', width).map(Number),
  );
  const inputs = infos.map((info, at): LibraryInput => {
    const codes = info === 'none' || info.startsWith('[') ? undefined : codesIn(info, reading);
    const use = reading.useOf(at);
    // A standardized flag is split at 0, so only the range of training shows its scale.
    const [least, most] = info.slice(1, -1).split(':', 2).map(Number);
    if (info.startsWith('[')) for (const end of least < 0 ? [least, most] : [most]) use.cuts?.add(end);
    return {
      ...(isNamed && { name: names[at] }),
      takes: 'number',
      ...((codes || (info === 'none' && declared.has(at))) && { isCoded: true }),
      ...(codes && { codes }),
      ...use,
    };
  });
  const lists = pandasCategories(tail, reading);
  if (lists.length > width) throw reading.damaged('it has more lists of categories than inputs');
  if (lists.length === 0) return { inputs };
  const coded = inputs.filter(({ isCoded }) => isCoded);
  const fits = ({ codes = [] }: LibraryInput, at: number): boolean =>
    codes.every((code) => code < lists[at].length);
  // An ordered category is an amount to LightGBM, from 0 to its last position. So is every flag.
  const ranges = new Set(infos);
  const mayBeOrdered = lists.some(({ length }) => length > 2 && ranges.has(`[0:${length - 1}]`));
  if (coded.length !== lists.length || !coded.every(fits) || mayBeOrdered)
    return { inputs, untiedCategories: lists };
  coded.forEach((input, at) => {
    input.categories = lists[at];
    delete input.codes;
  });
  return { inputs };
}

/** They are listed as `-1:2:0:1`, where -1 stands for the missing and the rare. */
function codesIn(info: string, reading: Reading): number[] {
  const codes = info.split(':', LIMITS['categories in its splits'] + 1).map(Number);
  reading.countCategories(codes.length);
  if (!codes.every((code) => isIndex(code + 1, 2 ** 31 + 1)))
    throw reading.damaged('feature_infos cannot be read');
  return codes.filter((code) => code >= 0).sort((a, b) => a - b);
}

/** Python adds a last line with the values of each of pandas' category columns, but not which columns those were. */
function pandasCategories(tail: string, reading: Reading): string[][] {
  const start = tail.lastIndexOf(PANDAS_LINE);
  if (start < 0) {
    if (!/\nend of parameters\s*$/.test(tail)) throw reading.damaged('its end is missing');
    return [];
  }
  const lists = reading.json(tail.slice(start + PANDAS_LINE.length), 'its list of categories') ?? [];
  if (!Array.isArray(lists) || !lists.every(Array.isArray))
    throw reading.damaged('its list of categories cannot be read');
  return lists.map((list: unknown[]) =>
    list.map((value) => {
      if (typeof value === 'boolean') return value ? 'True' : 'False';
      if (typeof value === 'string' || typeof value === 'number') return String(value);
      throw reading.unscorable('has categories that are neither text nor numbers');
    }),
  );
}
