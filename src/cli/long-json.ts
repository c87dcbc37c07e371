import { LazyList } from '../common/listing';

const PIECE_ITEMS = 2048;

/** What `JSON.stringify(value, null, 2)` would give if lazy lists were arrays, a piece at a time. */
export function* jsonPieces(value: unknown, indent = '\n'): Generator<string> {
  if (value instanceof LazyList && value.length > 0) {
    for (let from = 0; from < value.length; from += PIECE_ITEMS) {
      const items = JSON.stringify(value.slice(from, from + PIECE_ITEMS), null, 2).slice(1, -2);
      yield (from === 0 ? '[' : ',') + items.replaceAll('\n', indent);
    }
    return yield `${indent}]`;
  }
  if (value instanceof LazyList) return yield '[]';
  const entries =
    value && typeof value === 'object' ? Object.entries(value).filter(([, item]) => item !== undefined) : [];
  if (entries.length === 0) return yield JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  for (const [at, [key, item]] of entries.entries()) {
    yield `${at === 0 ? open : ','}${indent}  ${Array.isArray(value) ? '' : `${JSON.stringify(key)}: `}`;
    yield* jsonPieces(item, `${indent}  `);
  }
  yield indent + close;
}
