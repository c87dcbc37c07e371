const kept = new WeakMap<object, Map<string, Map<string, unknown>>>();

/**
 * The one cache. A value lasts as long as its owner does, such as a table that is open in the editor. Each of an
 * owner's slots keeps the values of its `most` latest keys, which are compared as JSON.
 */
export function cached<Value>(owner: object, slot: string, key: unknown, make: () => Value, most = 1): Value {
  const slots = kept.get(owner) ?? kept.set(owner, new Map()).get(owner)!;
  const values = slots.get(slot) ?? slots.set(slot, new Map()).get(slot)!;
  const text = JSON.stringify(key, (_, item) => (item === Infinity ? '∞' : item)) ?? '';
  const value = values.has(text) ? (values.get(text) as Value) : make();
  values.delete(text);
  values.set(text, value);
  if (values.size > most) values.delete(values.keys().next().value!);
  // Work that was refused or cancelled is tried again.
  if (value instanceof Promise) value.catch(() => values.delete(text));
  return value;
}

/** Works a value out when it is first asked for, and again only when the argument is another than last time. */
export function remembered<Value, Key = void>(make: (key: Key) => Value): (key: Key) => Value {
  let last: { key: Key; value: Value } | undefined;
  return (key) => (last = last && last.key === key ? last : { key, value: make(key) }).value;
}
