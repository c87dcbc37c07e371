import code from '../../../../wasm/build/shared-trees.json';
import type { Part } from '../../../cohort/people/parts';
import { clamp, sum } from '../../../common/arithmetic';
import { type Task, Team } from '../../../common/parallel';
import { compiledModule, createMemory } from '../../../common/wasm';
import { addLeaves, type BinnedExamples, type Fitted, type RowScores, Scored, startTree } from './booster';
import {
  addressAfter,
  type GradientSums,
  type Leaves,
  type Penalties,
  type RoutedRows,
  Router,
  type Split,
} from './router';
import { FIRST_ADDRESS, workspaceIn } from './workspace';

/** Fewer would be done before another thread had woken. */
const FEWEST_ROWS = 2 ** 16;
const MOST_SHARDS = 16;

/** By the rows alone, so that sums are rounded alike on any number of cores. A power of 2 shares out evenly. */
export const shardsFor = ({ rows }: Part): number =>
  clamp(2 ** Math.floor(Math.log2(rows.length / FEWEST_ROWS)), 1, MOST_SHARDS);

const [START, DIVIDE, END] = [0, 1, 2];

interface Setup {
  memory: WebAssembly.Memory;
  module: WebAssembly.Module;
  leaves: number;
  shards: { rows: RoutedRows; address: number; scores: RowScores }[];
  /** What every shard does in this round, and then its arguments. */
  step: Int32Array;
  /** Of the leaves, when a tree ends. */
  values: Float64Array;
}

/** A part is one shard's share of a step. */
export const growShards: Task<Setup, void> = {
  name: 'grow-shards',
  start({ memory, module, leaves, shards, step, values }) {
    const workspace = workspaceIn(memory, module);
    const routers = shards.map(({ rows, address }) => new Router(rows, leaves, { ...workspace, address }));
    return (shard) => {
      const [router, { scores }] = [routers[shard], shards[shard]];
      if (step[0] === DIVIDE) router.divideBySides(step[1], step[2], step[3], step[4] === 1);
      else if (step[0] === END) addLeaves(scores, step[1], router, values.subarray(0, step[2]));
      else startTree(scores, step[1], router);
    };
  },
};

/**
 * Many rows, cut into shards that the cores share. Each shard sorts and counts its own rows, and a leaf's histogram is
 * the sum of theirs, in their order. Call `end` in a `finally`.
 */
export class Shards implements Fitted, Leaves {
  readonly size: number;
  private readonly routers: Router[] = [];
  /** It has no rows, and one histogram for that sum. */
  private readonly whole: Router;
  private readonly setup: Setup;
  private readonly team: Team<Setup, void>;

  constructor(examples: BinnedExamples, part: Part, leaves: number, tick: () => void) {
    const parts = cut(part, shardsFor(part));
    const columns = examples.columns.map(({ kind, bins }) => ({ kind, bins }));
    const none = { columns, size: 0, bins: new Uint8Array(0) };
    const addresses = [addressAfter(none, 1, FIRST_ADDRESS)];
    for (const { rows } of parts)
      addresses.push(addressAfter({ columns, size: rows.length }, leaves, addresses.at(-1)!));
    const bytes = addresses.at(-1)!;
    const memory = createMemory(bytes, bytes, true);
    const module = compiledModule(code);
    const workspace = workspaceIn(memory, module);
    const shards = parts.map((own, at) => {
      tick();
      const [scored, address] = [new Scored(examples, own), addresses[at]];
      this.routers.push(new Router(scored.rows, leaves, { ...workspace, address }));
      return { rows: { columns, size: own.rows.length }, address, scores: sharedScores(scored) };
    });
    this.size = part.rows.length;
    this.whole = new Router(none, 1, { ...workspace, address: FIRST_ADDRESS });
    const [step, values] = [
      shared(Int32Array, new Int32Array(5)),
      shared(Float64Array, new Float64Array(leaves)),
    ];
    this.setup = { memory, module, leaves, shards, step, values };
    this.team = new Team(growShards, this.setup);
  }

  startTree(output: number): Leaves {
    this.run(START, output);
    return this;
  }

  total(): GradientSums {
    this.whole.gather(this.routers, 0);
    return this.whole.total();
  }

  divide(leaf: number, added: number, split: Split, isCounted: boolean): number {
    for (const router of this.routers) router.setSides(split);
    this.run(DIVIDE, leaf, added, split.column, Number(isCounted));
    return sum(this.routers.map((router) => router.to(leaf) - router.from(leaf)));
  }

  bestSplit(leaf: number, sums: GradientSums, penalties: Penalties): Split | undefined {
    this.whole.gather(this.routers, leaf);
    return this.whole.bestSplit(0, sums, penalties);
  }

  endTree(output: number, values: number[]): void {
    this.setup.values.set(values);
    this.run(END, output, values.length);
  }

  end(): void {
    this.team.end();
  }

  private run(...step: number[]): void {
    this.setup.step.set(step);
    this.team.run(this.routers.length);
  }
}

function cut({ rows, counts }: Part, pieces: number): Part[] {
  return Array.from({ length: pieces }, (_, at) => {
    const [from, to] = [at, at + 1].map((edge) => Math.floor((edge * rows.length) / pieces));
    return { rows: rows.subarray(from, to), counts: counts?.subarray(from, to) };
  });
}

function sharedScores({ classes, labels, weights, scores, buffer }: RowScores): RowScores {
  return {
    classes,
    labels: shared(Int32Array, labels),
    weights: shared(Float64Array, weights),
    scores: shared(Float64Array, scores),
    buffer: shared(Float64Array, buffer),
  };
}

function shared<Numbers extends Int32Array | Float64Array>(
  Kind: new (buffer: SharedArrayBuffer) => Numbers,
  numbers: Numbers,
): Numbers {
  const copy = new Kind(new SharedArrayBuffer(numbers.byteLength));
  copy.set(numbers);
  return copy;
}
