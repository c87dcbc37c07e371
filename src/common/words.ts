/** Digits in groups of three. Intl would do it, but takes longer to start than most audits take to run. */
export function grouped(count: number | string): string {
  return (typeof count === 'number' ? count.toFixed(0) : count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(count: number | string, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${Number(count) === 1 ? one : many}`;
}

/** A file's name or a key inside one of our sentences, cut short if it is long. A column or a value is a `MessagePart`. */
export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 57)}…` : text}"`;
}

/** For a user's text that could be of any length. */
export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

/** The items of "a, b and 3 more", with the words between them. */
export function listItems<Item>(items: readonly Item[], most = 8): (Item | string)[] {
  const shown =
    items.length > most ? [...items.slice(0, most), `${grouped(items.length - most)} more`] : items;
  return shown.flatMap((item, at) => (at === 0 ? [item] : [at < shown.length - 1 ? ', ' : ' and ', item]));
}

export function listed(items: readonly string[], most?: number): string {
  return listItems(items, most).join('');
}

export function quotedList(items: readonly string[], most?: number): string {
  return listed(items.map(quoted), most);
}

/** Never rounds to none or to all what is neither. */
export function percent(share: number, digits = 1): string {
  const step = 10 ** -digits;
  const value = share * 100;
  if (value > 0 && value < step / 2) return `<${step.toFixed(digits)}%`;
  if (value < 100 && value >= 100 - step / 2) return `>${(100 - step).toFixed(digits)}%`;
  // What rounds to zero has no sign.
  return `${(Math.abs(value) < step / 2 ? 0 : value).toFixed(digits)}%`;
}

/** With a count column a row is many people, so totals are of people. */
export const headcount = (people: number): string => plural(people, 'person', 'people');

export const namesOf = (named: readonly { name: string }[] = []): string[] => named.map(({ name }) => name);

/** In rows, or in people where a column says which rows are one person. */
export const sampleSize = (size: number, person?: string): string =>
  person ? headcount(size) : plural(size, 'row');

export const capitalized = (text: string): string => text[0].toUpperCase() + text.slice(1);
