/** Accuracies are sums of fractions, so equal ones may differ by this much. */
export const ROUNDING = 1e-12;

const NEARLY = 0.005;
const MOST_ALTERNATIVES = 3;

/** A set of features, as ascending indices into a sample's. */
export interface Choice {
  set: number[];
  cost: number;
  leaveOneOut: number;
}

/** The more accurate first, then the one with fewer features. */
export function byMerit(a: Choice, b: Choice): number {
  const lead = b.leaveOneOut - a.leaveOneOut;
  return Math.abs(lead) > ROUNDING ? lead : a.set.length - b.set.length;
}

/** From the cheapest up, the best choice at each cost that beats everything cheaper. */
export function frontierOf(choices: Choice[]): Choice[] {
  const frontier: Choice[] = [];
  for (const choice of choices.toSorted((a, b) => a.cost - b.cost || byMerit(a, b))) {
    if (choice.leaveOneOut > (frontier.at(-1)?.leaveOneOut ?? -1) + ROUNDING) frontier.push(choice);
  }
  return frontier;
}

/** Other ways to do nearly as well as a point of the frontier, with no more features and at a like cost. */
export function alternativesTo(frontier: Choice[], at: number, choices: Choice[]): Choice[] {
  const point = frontier[at];
  const [above, below] = [frontier[at - 1]?.cost ?? -Infinity, frontier[at + 1]?.cost ?? Infinity];
  return choices
    .filter((other) => other !== point && other.set.length <= point.set.length)
    .filter(
      ({ cost, leaveOneOut }) => cost > above && cost < below && leaveOneOut >= point.leaveOneOut - NEARLY,
    )
    .sort(byMerit)
    .slice(0, MOST_ALTERNATIVES);
}
