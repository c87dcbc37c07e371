import { RARE_VALUE } from '../common/message';
import { DECLARATION } from '../options/declaration';
import { SHARED_OPTIONS } from '../options/flags';
import { CONDITIONS, VALUE, VALUES } from '../options/kinds';
import type { Options } from '../options/option';
import { FACTS, type Facts, type Settings } from '../options/settings';
import type { IsRare } from '../render/shared';
import type { TableInput } from '../roles/column';
import type { CodedColumn } from '../table/coded-table';
import type { Value } from '../table/reading';
import { isPlaceholder } from '../table/values/numbers';
import { shared } from './rare';

type Entries = Record<string, unknown>;

const mapEntries = (entries: unknown, change: (key: string, value: unknown) => [string, unknown]): Entries =>
  Object.fromEntries(Object.entries(entries as Entries).map(([key, value]) => change(key, value)));

/** The same options or settings, where none of the kinds that hold a table's values names a rare one. */
export function sharedOptions<Chosen extends object>(chosen: Chosen, own: Options, isRare: IsRare): Chosen {
  const declared: Options = { ...DECLARATION, ...FACTS, ...SHARED_OPTIONS, ...own };
  const shown = (value: Value, column?: string): Value =>
    !isPlaceholder(String(value)) && isRare({ name: String(value), beside: column ? [column] : [] })
      ? RARE_VALUE
      : value;
  /** Both a name and a value may hold an equals sign. */
  const condition = (text: string): string => {
    const signs = [...text.matchAll(/=/g)].map(({ index }) => index);
    const [at] = signs.filter((sign) => shown(text.slice(sign + 1), text.slice(0, sign)) === RARE_VALUE);
    return at === undefined ? text : `${text.slice(0, at)}=${RARE_VALUE}`;
  };
  const valueOf = (key: string, value: unknown, column?: string): unknown => {
    const list = (items: unknown): Value[] => (items as Value[]).map((item) => shown(item, column));
    if (value === undefined || value === null) return value;
    if (key === 'maybePrivatized' || (key === 'privatized' && column !== undefined))
      return within(value, column);
    if (key === 'columns' || key === 'privatized')
      return mapEntries(value, (name, facts) => [name, within(facts, name)]);
    if (key === 'recode') return mapEntries(value, (name, olds) => [String(shown(name, column)), list(olds)]);
    switch (declared[key]?.schema) {
      case VALUE.schema:
        return shown(value as Value, column);
      case VALUES.schema:
        return list(value);
      case CONDITIONS.schema:
        return Array.isArray(value)
          ? value.map(condition)
          : mapEntries(value, (name, wanted) => [name, shown(wanted as Value, name)]);
      default:
        return value;
    }
  };
  const within = (entries: unknown, column?: string): Entries =>
    mapEntries(entries, (key, value) => [key, valueOf(key, value, column)]);
  return within(chosen) as Chosen;
}

/** For the file beside a copy: its lists lose the rare values that the copy no longer holds, and so has no use for. */
export function withoutLostValues(
  table: TableInput,
  settings: Settings,
  copy: CodedColumn[],
): Promise<Settings> {
  const isHeld = (text: string): boolean =>
    copy.some(({ spellings }) => spellings.some((each) => each.trim().toLowerCase() === text));
  return shared(table, (_, isRare) => {
    const isKept = (value: Value, beside: string[] = []): boolean =>
      isPlaceholder(String(value)) ||
      !isRare({ name: String(value), beside }) ||
      isHeld(String(value).toLowerCase());
    const columns = mapEntries(settings.columns ?? {}, (name, facts) => {
      const { didNotSay } = facts as Facts;
      return [
        name,
        {
          ...(facts as Facts),
          ...(didNotSay && { didNotSay: didNotSay.filter((value) => isKept(value, [name])) }),
        },
      ];
    });
    const missing = settings.missing?.filter((value) => isKept(value));
    return {
      ...settings,
      ...(missing && { missing }),
      ...(settings.columns && { columns: columns as Settings['columns'] }),
    };
  });
}
