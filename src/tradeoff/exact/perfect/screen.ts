import type { Checkpoint } from '../budget';
import type { Sample } from '../../../table/values/variable';
import type { CellBuffer, Refiner } from '../cells';
import type { Branch } from '../frontier';
import { closePairs } from './close-pairs';
import { MASK_BITS } from './masks';
import { someParityFits } from './parity';
import { Separator } from './separator';

/** Judges branches in which only γ = 1 is left, without examining any of their sets. */
export class PerfectScreen {
  private separator?: Separator;
  private buffer?: CellBuffer;

  constructor(
    private readonly sample: Sample,
    private readonly refiner: Refiner,
    private readonly checkpoint: Checkpoint,
  ) {}

  /** Undefined if the branch holds no witness with γ = 1. Otherwise, any extensions worth taking first. */
  leads(branch: Branch): number[] | undefined {
    const { sample, checkpoint } = this;
    if (sample.label.categories.length === 2 && branch.extensions.every(this.isTwoValued))
      return this.parityFits(branch) ? [] : undefined;
    if (sample.features.length > MASK_BITS) return [];
    this.separator ??= new Separator(closePairs(sample, checkpoint), checkpoint);
    return this.separator.separate(branch);
  }

  private parityFits({ set, extensions }: Branch): boolean {
    this.buffer ??= this.refiner.allocate();
    const manyValued = set.filter((feature) => !this.isTwoValued(feature));
    const cells = this.refiner.cellsOf(manyValued, this.buffer);
    return someParityFits(this.sample, cells, set.filter(this.isTwoValued), extensions, this.checkpoint);
  }

  private readonly isTwoValued = (feature: number): boolean =>
    this.sample.features[feature].categories.length === 2;
}
