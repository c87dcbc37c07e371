/**
 * Rising limits for a series of walks, so that small sets are tried first. Each walk has `growth` times the sets
 * of the last, which keeps the repeated work a small share. The last has no limit. `walked` sets, such as the
 * empty one, were seen before the first.
 */
export function* sizeLimits(features: number, growth = 5, walked = 0): Generator<number> {
  for (let limit = 1, ofSize = 1, upToSize = walked; limit < features; limit++) {
    ofSize *= (features - limit + 1) / limit;
    upToSize += ofSize;
    if (growth * upToSize > 2 ** features) break;
    if (upToSize < growth * walked) continue;
    walked = upToSize;
    yield limit;
  }
  yield Infinity;
}
