/** Forgetting a set only costs its supersets an examination, so memory and look-ups can be bounded. */
const MAX_PER_FEATURE = 2048;
const MAX_SETS = 200_000;

/** Sets under which some row is distinguishable. That row needs no more, so nothing above them is a witness. */
export class DeadSets {
  private readonly containing: number[][][] = [];
  private count = 0;

  add(set: number[]): void {
    if (++this.count > MAX_SETS) return;
    for (const feature of set) {
      const sets = (this.containing[feature] ??= []);
      if (sets.length < MAX_PER_FEATURE) sets.push(set);
    }
  }

  /**
   * The features that would give the set a dead subset. Only subsets with its last feature are looked for:
   * the others were dealt with before that feature was added.
   */
  completing(set: number[]): Set<number> {
    const features = new Set<number>();
    for (const dead of this.containing[set[set.length - 1]] ?? []) {
      const missing = onlyMissing(dead, set);
      if (missing !== undefined) features.add(missing);
    }
    return features;
  }
}

function onlyMissing(wanted: number[], held: number[]): number | undefined {
  let missing: number | undefined;
  for (const feature of wanted) {
    if (held.includes(feature)) continue;
    if (missing !== undefined) return undefined;
    missing = feature;
  }
  return missing;
}
