import { compareFractions, fractionText } from '../count-fractions';
import { type Need, needsOfRow, RowNeeds } from './needs';
import { compareCosts, precedes, type PricedSet, supersetMayPrecede } from './prices';
import type { Held, SearchSpace } from './space';
import { walk } from './walk';

/** What one row can be given: a need for each Φ, or for each pair of cost and Φ. */
interface Menu {
  row: number;
  items: Map<string, Need>;
  /** Where given, the menu says nothing about dearer sets. */
  dearest?: PricedSet;
}

const FIRST_ROWS = 16;

/**
 * Looks for a Φ, or a pair of cost and Φ, that every row gets from a non-empty set that it needs.
 * A few rows propose; all rows try a proposal; and a row that cannot take it joins the few.
 */
export class CommonSearch {
  private followed: number[];
  private readonly complete = new Map<number, Menu>();
  private offer?: Offer;

  constructor(
    private readonly space: SearchSpace,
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
    const telling: number[] = [];
    for (let i = 0; proposals?.length !== 0; i++) {
      if (proposals && i === followed.length) {
        this.offer = { like: proposals[0][1], sameCost, held: new Array(space.rows).fill(undefined) };
        cover(space, this.offer, limit);
        const row = uncovered(space, this.offer);
        if (row === undefined) return;
        followed.push(row);
      }
      const before = proposals?.length;
      const { items } = this.menuOf(followed[i], limit, sameCost ? proposals?.at(-1)?.[1].priced : undefined);
      proposals ??= [...items].sort(
        ([, a], [, b]) =>
          (sameCost ? compareCosts(a.priced, b.priced) : 0) || compareFractions(b.top, b.size, a.top, a.size),
      );
      proposals = proposals.filter(([key]) => items.has(key));
      if (proposals.length !== before) telling.push(followed[i]);
    }
    // The rows that ruled something out are the likeliest to do so again under a higher limit.
    this.followed = [...new Set([...telling, ...followed])];
  }

  private menuOf(row: number, limit: number, dearest?: PricedSet): Menu {
    const known = this.complete.get(row);
    if (known && speaksFor(known, dearest)) return known;
    const { needs, isComplete } = needsOfRow(this.space, row, limit, dearest);
    const keyOf = ({ priced, top, size }: Need) =>
      `${this.sameCost ? priced.cost : ''} ${fractionText(top, size)}`;
    const items = new Map(needs.map((need) => [keyOf(need), need]));
    const menu = { row, items, dearest };
    if (isComplete) this.complete.set(row, menu);
    return menu;
  }
}

/** Whether the menu lists all that the row needs up to a cost, or at any cost if none is given. */
function speaksFor({ dearest }: Menu, priced?: PricedSet): boolean {
  return !dearest || (priced !== undefined && compareCosts(priced, dearest) <= 0);
}

function areDisjoint(menus: Menu[]): boolean {
  const isRefused = ([key, { priced }]: [string, Need]) =>
    menus.some((menu) => speaksFor(menu, priced) && !menu.items.has(key));
  return menus.some((menu) => speaksFor(menu) && [...menu.items].every(isRefused));
}

/** A row that no set distinguishes goes first: it rules out Φ = 1, which most rows have in common. */
function firstToFollow({ representatives, finest }: SearchSpace): number[] {
  const mixed = representatives.filter((_, cell) => finest.top[cell] < finest.size[cell]).subarray(0, 1);
  const spread = Array.from(
    { length: FIRST_ROWS },
    (_, i) => representatives[Math.floor((i * representatives.length) / FIRST_ROWS)],
  );
  return [...new Set([...mixed, ...spread])];
}

/** One Φ for all rows, and perhaps one cost too. */
export interface Offer {
  like: Need;
  sameCost: boolean;
  held: Held;
}

/** Gives every row that it can the first set that it needs and that has the offer's Φ and cost. */
function cover(space: SearchSpace, { like, sameCost, held }: Offer, limit: number): void {
  const needs = new RowNeeds(space.whole);
  walk(space, limit, (row, priced, top, size) => {
    const byCost = sameCost ? compareCosts(priced, like.priced) : 0;
    const current = held[row];
    if (byCost > 0 || (current && !precedes(priced, current))) return false;
    const byPhi = compareFractions(top, size, like.top, like.size);
    if (byPhi < 0) return !current || supersetMayPrecede(priced, current);
    if (needs.consider(row, priced, top, size) && byPhi === 0 && byCost === 0) held[row] = priced;
    return false;
  });
}

function uncovered({ representatives }: SearchSpace, { held }: Offer): number | undefined {
  return representatives.find((row) => !held[row]);
}
