/** The definitions, word for word, in big integers. Nothing here is shared with the code under test. */

export const isBelow = ([an, ad], [bn, bd]) => an * bd < bn * ad;
const isEqual = (a, b) => !isBelow(a, b) && !isBelow(b, a);
const gcd = (a, b) => (b === 0n ? a : gcd(b, a % b));

export function text([n, d]) {
  const divisor = gcd(n, d);
  return d === divisor ? `${n / divisor}` : `${n / divisor}/${d / divisor}`;
}

/** Φ of each row, as [people with the commonest label, people in the cell]. A cell's rows share one pair. */
export function phi(rows, set, counts?) {
  const cells = new Map();
  const cellOf = rows.map((row, i) => {
    let key = '';
    for (const feature of set) key += `${row[feature]},`;
    const labels = cells.get(key) ?? cells.set(key, new Map()).get(key);
    return labels.set(row.at(-1), (labels.get(row.at(-1)) ?? 0n) + BigInt(counts?.[i] ?? 1));
  });
  const powers = new Map();
  for (const labels of cells.values()) {
    let [top, size] = [0n, 0n];
    for (const people of labels.values()) [top, size] = [people > top ? people : top, size + people];
    powers.set(labels, [top, size]);
  }
  return cellOf.map((labels) => powers.get(labels));
}

export const namesOf = (set) => set.map((feature) => `f${feature + 1}`);
export const setOf = (names) => names.map((name) => Number(name.slice(1)) - 1);
export const isProperSubset = (a, b) => a.length < b.length && a.every((feature) => b.includes(feature));

/** Every set, the empty one too, with its Φ: smallest first, then in the file's order. */
export function lattice(rows, counts?) {
  const features = [...rows[0].keys()].slice(0, -1);
  const sets = [[]];
  for (const set of sets)
    sets.push(...features.filter((f) => f > (set.at(-1) ?? -1)).map((f) => [...set, f]));
  return sets.map((set) => {
    const powers = phi(rows, set, counts);
    return { set, powers, distinguishes: powers.some(([top, size]) => top === size) };
  });
}

export function witnesses(rows, counts?) {
  const sets = lattice(rows, counts);
  const people = counts?.reduce((a, b) => a + b) ?? rows.length;
  return sets
    .filter(({ set, powers }) => set.length > 0 && powers.every((power) => isEqual(power, powers[0])))
    .filter(({ set, powers }) =>
      sets.every(
        (less) =>
          !isProperSubset(less.set, set) || less.powers.every((power, row) => isBelow(power, powers[row])),
      ),
    )
    .map(({ set, powers }) => ({
      features: namesOf(set),
      gamma: text(powers[0]),
      alone: powers.filter(([, size]) => size === 1n).length / people,
    }));
}

export function choose(n, k) {
  let ways = 1n;
  for (let i = 0; i < k; i++) ways = (ways * BigInt(n - i)) / BigInt(i + 1);
  return ways;
}
