import { isParts, type Medium, type Message, type Parts, textOf } from './message';

/** The same data with a string for each message. A type that holds none stays as it is, and keeps its name. */
export type Worded<Data> = Data extends Parts
  ? string
  : Data extends string | number | boolean | null | undefined | ArrayBufferView
    ? Data
    : Data extends WordedEntries<Data>
      ? Data
      : WordedEntries<Data>;
type WordedEntries<Data> = { [Key in keyof Data]: Worded<Data[Key]> };

/** Changes each message that has parts, at any depth of plain JSON. What holds none is shared, not copied. */
export function mapMessages<Data>(
  data: Data,
  change: (message: Parts) => Message,
  skips: (list: unknown[]) => boolean = () => false,
): Data {
  const visit = (node: unknown): unknown => {
    if (typeof node !== 'object' || node === null) return node;
    if (isParts(node)) return change(node);
    if (Array.isArray(node)) {
      const items = skips(node) ? node : node.map(visit);
      return items === node || items.every((item, at) => Object.is(item, node[at])) ? node : items;
    }
    if (Object.getPrototypeOf(node) !== Object.prototype) return node;
    let entries = node as Record<string, unknown>;
    for (const key in entries) {
      const visited = visit(entries[key]);
      if (!Object.is(visited, entries[key])) entries = { ...entries, [key]: visited };
    }
    return entries;
  };
  return visit(data) as Data;
}

export function worded<Data>(data: Data, medium?: Medium): Worded<Data> {
  return mapMessages(data, (message) => textOf(message, medium)) as Worded<Data>;
}

const LONG_LIST = 1000;

/** A long list holds figures for each row, unless it is one of notices or findings. */
const isPerRow = (list: unknown[]): boolean => list.length > LONG_LIST && !('message' in Object(list[0]));

/** A result or a problem as the library returns it, and as it is printed and saved. Lazy lists stay lazy. */
export function publicForm<Result>(result: Result): Worded<Result> {
  return mapMessages(result, (message) => textOf(message), isPerRow) as Worded<Result>;
}

/** A copy of plain JSON in which every text, keys included, has been through `change`. */
export function mapTexts<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change)) as Value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [change(key), mapTexts(item, change)]),
  ) as Value;
}
