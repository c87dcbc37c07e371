import { compareFractions, fractionText } from '../fraction';
import { cover, uncovered, type Offer } from './cover';
import { Needs, type Need } from './needs';
import { compareCosts } from './prices';
import type { Space } from './space';
import { walk } from './walk';

/** What one row can be given: a need for each Φ, or for each pair of cost and Φ. */
interface Menu {
  row: number;
  items: Map<string, Need>;
  isComplete: boolean;
}

const FIRST_ROWS = 8;

/**
 * Looks for a Φ, or a pair of cost and Φ, that every row gets from a non-empty set that it needs.
 * A few rows propose; all rows try a proposal; and a row that cannot take it joins the few.
 */
export class CommonSearch {
  private readonly followed: number[];
  private readonly complete = new Map<number, Menu>();
  private offer?: Offer;

  constructor(
    private readonly space: Space,
    private readonly sameCost: boolean,
  ) {
    this.followed = firstToFollow(space);
  }

  /** An offer that every row has taken, even if the search was then stopped. */
  solution(): Offer | undefined {
    return this.offer && uncovered(this.space, this.offer) === undefined ? this.offer : undefined;
  }

  /** Rows with nothing in common, none of which can be left out. */
  conflict(): number[] | undefined {
    let menus = [...this.complete.values()];
    if (!areDisjoint(menus)) return undefined;
    for (const menu of [...menus]) {
      const others = menus.filter((other) => other !== menu);
      if (areDisjoint(others)) menus = others;
    }
    return menus.map(({ row }) => row);
  }

  /** Tries the sets of at most `limit` features: the cheapest pair first, then the highest Φ. */
  run(limit: number): void {
    const { space, followed, sameCost } = this;
    let proposals: [string, Need][] | undefined;
    for (let i = 0; proposals?.length !== 0; i++) {
      if (proposals && i === followed.length) {
        this.offer = { like: proposals[0][1], sameCost, held: new Array(space.rows).fill(undefined) };
        cover(space, this.offer, limit);
        const row = uncovered(space, this.offer);
        if (row === undefined) return;
        followed.push(row);
      }
      const { items } = this.menuOf(followed[i], limit);
      proposals ??= [...items].sort(
        ([, a], [, b]) =>
          (sameCost ? compareCosts(a.priced, b.priced) : 0) || compareFractions(b.top, b.size, a.top, a.size),
      );
      proposals = proposals.filter(([key]) => items.has(key));
    }
  }

  private menuOf(row: number, limit: number): Menu {
    const known = this.complete.get(row);
    if (known) return known;
    const needs = new Needs(this.space.whole);
    const items = new Map<string, Need>();
    const isComplete = walk(this.space, Uint32Array.of(row), limit, (_, priced, top, size) => {
      if (needs.consider(row, priced, top, size)) {
        items.set(`${this.sameCost ? priced.cost : ''} ${fractionText(top, size)}`, { priced, top, size });
      }
      return true;
    });
    const menu = { row, items, isComplete };
    if (isComplete) this.complete.set(row, menu);
    return menu;
  }
}

function areDisjoint(menus: Menu[]): boolean {
  if (menus.length === 0) return false;
  return ![...menus[0].items.keys()].some((key) => menus.every(({ items }) => items.has(key)));
}

/** A row that no set distinguishes goes first: it rules out Φ = 1, which most rows have in common. */
function firstToFollow({ speakers, finest }: Space): number[] {
  const mixed = speakers.filter((_, cell) => finest.top[cell] < finest.size[cell]).subarray(0, 1);
  const spread = Array.from(
    { length: FIRST_ROWS },
    (_, i) => speakers[Math.floor((i * speakers.length) / FIRST_ROWS)],
  );
  return [...new Set([...mixed, ...spread])];
}
