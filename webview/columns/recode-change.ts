import type { WrittenValue } from '../../src/analyses/columns/values';
import type { FactsChange } from '../../src/options/changes';
import type { Facts } from '../../src/options/settings';
import type { Value } from '../../src/table/reading';

/** What a value is read as under these facts, which may be newer than the list that it is from. "" is missing. */
export function readingOf({ recode = {} }: Facts, { value, listedAs }: WrittenValue): string {
  const isListed = (old: Value): boolean => [value, ...listedAs].includes(String(old));
  return (
    Object.keys(recode)
      .find((becomes) => recode[becomes].some(isListed))
      ?.trim() ?? value
  );
}

/** Reads the `ticked` values as `name`: as missing if that is "", and as they are written if it is null. */
export function recodeChange(
  facts: Facts,
  all: WrittenValue[],
  ticked: WrittenValue[],
  name: string | null,
): FactsChange {
  const spellings = ticked.flatMap(({ value, listedAs }) => [value, ...listedAs]);
  const recode = new Map(
    Object.entries(facts.recode ?? {}).map(([becomes, olds]) => [
      becomes,
      olds.filter((old) => !spellings.includes(String(old))),
    ]),
  );
  if (name !== null) recode.set(name, [...(recode.get(name) ?? []), ...ticked.map(({ value }) => value)]);
  const entries = [...recode].filter(([, olds]) => olds.length > 0);
  const successorsOf = (typed: Value): Value[] => {
    const holders = all.filter(
      (each) => readingOf(facts, each).toLowerCase() === String(typed).toLowerCase(),
    );
    if (holders.length === 0 || !holders.every((holder) => ticked.includes(holder))) return [typed];
    return holders.map(({ value }) => name ?? value).filter(Boolean);
  };
  return {
    recode: entries.length > 0 ? Object.fromEntries(entries) : null,
    ...following(facts, successorsOf),
  };
}

/** What was said of a value goes with it to its new name, or the next audit would be refused. */
function following(facts: Facts, successorsOf: (value: Value) => Value[]): FactsChange {
  const change: FactsChange = {};
  for (const key of ['positive', 'favourable', 'reference'] as const) {
    if (facts[key] === undefined) continue;
    const [first = null, ...more] = new Set(successorsOf(facts[key]));
    if (first !== facts[key]) change[key] = more.length > 0 ? null : first;
  }
  for (const key of ['predicted', 'compare', 'didNotSay'] as const) {
    const values = [...new Set(facts[key]?.flatMap(successorsOf))];
    if (String(values) !== String(facts[key] ?? [])) change[key] = values.length > 0 ? values : null;
  }
  return change;
}
