/** What can be read of a list a part at a time. An array is one. */
export interface Listing<Item> {
  readonly length: number;
  slice(from?: number, to?: number): Item[];
}

/** A list with an item for each row, which takes no memory until it is read. */
export class LazyList<Item> implements Listing<Item> {
  constructor(
    readonly length: number,
    private readonly itemAt: (at: number) => Item,
  ) {}

  slice(from = 0, to = this.length): Item[] {
    return Array.from({ length: Math.min(to, this.length) - from }, (_, at) => this.itemAt(from + at));
  }
}
