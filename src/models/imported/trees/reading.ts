import { UserError } from '../../../common/errors';
import { grouped, quoted } from '../../../common/words';
import type { Test, Tree } from '../../learners/trees/sums';
import { mendedJson } from './python-json';
import type { LibraryInput } from '../library-model';
import { MOST_CUTS } from '../scales';

export const LIMITS = {
  characters: 200_000_000,
  inputs: 100_000,
  classes: 256,
  trees: 50_000,
  nodes: 2_000_000,
  'levels in a tree': 1_000,
  'categories in its splits': 10_000_000,
  'different categories': 1_000_000,
};

/** XGBoost writes up to 50 arrays, objects and texts for a tree, 8 for an input, and 12 values for a node. */
const MOST_JSON = {
  objects: 50 * LIMITS.trees + 8 * LIMITS.inputs,
  values: 12 * LIMITS.nodes + LIMITS['categories in its splits'],
};

/** A dummy is split between 0 and 1, and on either side to set the missing apart. */
const DUMMY_CUTS = 3;

/** A leaf's value, or a fork with the numbers of its children. */
export type Node = number | { test: Test<number>; column: number; left: number; right: number };

/** One reading of a library's file: its refusals, and the count of what it holds against the limits. */
export class Reading {
  /** The inputs that some fork tests. */
  private readonly tested = new Set<number>();
  /** By input, the first thresholds at which it is split. */
  private readonly cuts = new Map<number, Set<number>>();
  private nodes = 0;
  private categories = 0;
  /** Each column and code that some fork names, as one number. */
  private readonly named = new Set<number>();

  constructor(
    private readonly name: string,
    private readonly library: 'LightGBM' | 'XGBoost',
  ) {}

  damaged(fault: string): UserError {
    return new UserError(
      'bad-model',
      `${quoted(this.name)} is damaged: ${fault}.`,
      `Use an intact copy, or save the model again with ${this.library}’s save_model.`,
    );
  }

  /** `what` follows the file's name in a sentence. */
  unsupported(what: string, remedy: string): UserError {
    return new UserError('unsupported-model', `${quoted(this.name)} ${what}.`, remedy);
  }

  unscorable(what: string): UserError {
    return this.unsupported(`${what}, which Fair Audit cannot score exactly`, this.scoreElsewhere);
  }

  tooLarge(what: string): UserError {
    return new UserError(
      'too-large',
      `${quoted(this.name)} is too large: it has ${what}.`,
      this.scoreElsewhere,
    );
  }

  private get scoreElsewhere(): string {
    return `Score the table with ${this.library}, save the scores as a column, and audit that column.`;
  }

  limit(what: keyof typeof LIMITS, count: number): void {
    if (count > LIMITS[what]) throw this.tooLarge(`more than ${grouped(LIMITS[what])} ${what}`);
  }

  /** How many inputs, classes or trees the file says that it has. */
  count(what: keyof typeof LIMITS, count: number): number {
    if (!Number.isInteger(count) || count < 1) throw this.damaged(`it does not say how many ${what} it has`);
    this.limit(what, count);
    return count;
  }

  countNodes(more: number): void {
    this.limit('nodes', (this.nodes += more));
  }

  countCategories(more: number): void {
    this.limit('categories in its splits', (this.categories += more));
  }

  /** Counts first, since parsing a file of nothing but brackets or commas would use up the memory. */
  json(content: string, what: string): unknown {
    const text = mendedJson(content, MOST_JSON);
    if (text === undefined)
      throw this.tooLarge(`more in it than a model of ${grouped(LIMITS.nodes)} nodes would`);
    try {
      return JSON.parse(text);
    } catch {
      throw this.damaged(`${what} is cut short, or is not valid JSON`);
    }
  }

  /** Grows tree number `index` from node 0 of so many. No node may be reached twice, so this ends. */
  tree(index: number, size: number, nodeAt: (id: number) => Node): Tree<number> {
    const isReached = new Uint8Array(size);
    const grow = (id: number, level: number): Tree<number> => {
      if (!isIndex(id, size)) throw this.damaged(`tree ${index} leads to a node that it does not have`);
      if (isReached[id]++) throw this.damaged(`tree ${index} leads to the same node twice`);
      this.limit('levels in a tree', level);
      const node = nodeAt(id);
      if (typeof node === 'number') {
        if (isAddend(node)) return node;
        throw this.damaged(`a leaf of tree ${index} has no usable value`);
      }
      const { test, column } = node;
      const [left, right] = [grow(node.left, level + 1), grow(node.right, level + 1)];
      if ('among' in test) {
        for (const code of test.among)
          this.limit('different categories', this.named.add(column + 2 * LIMITS.inputs * code).size);
        return { among: test.among, column, left, right };
      }
      if (Number.isNaN(test.below)) throw this.damaged(`a split of tree ${index} has no threshold`);
      return { below: test.below, blanks: test.blanks, column, left, right };
    };
    return grow(0, 0);
  }

  /** Notes that tree number `index` tests this one of so many inputs. */
  test(index: number, input: number, inputs: number): void {
    if (!isIndex(input, inputs))
      throw this.damaged(`tree ${index} reads an input that the model does not have`);
    this.tested.add(input);
  }

  cut(input: number, threshold: number): void {
    const own = this.cuts.get(input) ?? new Set();
    if (own.size < MOST_CUTS) this.cuts.set(input, own.add(threshold));
  }

  /** What the forks show of an input. */
  useOf(input: number): Pick<LibraryInput, 'cuts' | 'hasManyValues' | 'isRead'> {
    const cuts = this.cuts.get(input);
    const hasManyValues = (cuts?.size ?? 0) > DUMMY_CUTS;
    return { ...(cuts && { cuts }), ...(hasManyValues && { hasManyValues }), isRead: this.tested.has(input) };
  }
}

/** As many of these as there may be trees cannot add up to infinity, even in 32 bits. */
export const isAddend = (number: number): boolean => Math.abs(number) <= 1e33;

export const isIndex = (number: number, length: number): boolean =>
  Number.isInteger(number) && number >= 0 && number < length;
