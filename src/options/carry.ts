import { applyChange } from './changes';
import type { Option, Options } from './option';
import { FACTS, SETTINGS, type Settings } from './settings';

const DECLARED: Options = SETTINGS;

/** Every choice that still applies to a copy. `nameOf` gives a column's name there, if it has the column. */
export function carriedSettings(
  settings: Settings,
  nameOf: (column: string) => string | undefined,
): Settings {
  const renamed = (value: string | string[], { namesColumns }: Option): string | string[] | undefined => {
    const all = [value].flat();
    const kept = all.flatMap((name) => nameOf(name) ?? []);
    const isCarried = namesColumns === 'each' ? kept.length > 0 : kept.length === all.length;
    return !isCarried ? undefined : Array.isArray(value) ? kept : kept[0];
  };
  const chosen = Object.entries(settings).filter(([key, value]) => isChosen(DECLARED[key], value));
  const carried = Object.fromEntries(
    chosen.filter(([key]) => !DECLARED[key].isOfThisFile && key !== 'columns'),
  );
  const roles = Object.entries(carried).filter(([key]) => DECLARED[key].namesColumns);
  const lost = roles.filter(([key, value]) => !renamed(value as string, DECLARED[key]));
  const columns = Object.entries(settings.columns ?? {}).flatMap(([name, facts]) => {
    const own = nameOf(name);
    return own === undefined ? [] : [[own, facts]];
  });
  return {
    ...applyChange(carried, {
      ...Object.fromEntries(lost.map(([key]) => [key, null])),
      columns: Object.fromEntries(columns),
    }),
    ...Object.fromEntries(
      roles
        .filter((role) => !lost.includes(role))
        .map(([key, value]) => [key, renamed(value as string, DECLARED[key])]),
    ),
  };
}

function isChosen(declared: Option | undefined, value: unknown): boolean {
  return !!declared && value !== (declared.default ?? (declared.form === 'switch' ? false : undefined));
}

/** Where a settings file that is already there differs from what a copy carries. Declarations are compared apart. */
export function disagreements(existing: Settings, carried: Settings): { vital: string[]; others: string[] } {
  const [found, wanted] = [existing, carried].map(({ columns = {}, ...rest }) => {
    const all = [rest, ...Object.values(columns)].flatMap((each) => Object.entries(each));
    return all.filter(
      ([key, value]) => key !== 'privatized' && (!DECLARED[key] || isChosen(DECLARED[key], value)),
    );
  });
  const lacking = (some: typeof found, others: typeof found): string[] =>
    some
      .filter((entry) => !others.some((other) => JSON.stringify(other) === JSON.stringify(entry)))
      .map(([key]) => key);
  const others = [...new Set(lacking(wanted, found))];
  return {
    vital: [...new Set([...others, ...lacking(found, wanted)])].filter(
      (key) => (DECLARED[key] ?? (FACTS as Options)[key])?.isVital,
    ),
    others,
  };
}
