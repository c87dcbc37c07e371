import { sum } from '../../common/arithmetic';
import type { Channel } from '../channels/channel';

export const UNLABELLED = 2;

/** Sums by label (0, 1 or UNLABELLED), prediction and report. The last report, k, is "did not report". */
export type Sums = Float64Array[][];

/** All that an audit needs of a table: `momentsOf` turns it into the first and second moments of any rate. */
export interface Tally {
  channel: Channel;
  /** People, in fractions for a randomized model, each times their survey weight. */
  people: Sums;
  /** The same with each weight squared. Without survey weights it would equal `people`. */
  squares?: Sums;
  /** Where rows are spread over several reports: as `squares`, by pair of reports, r · k + s. */
  products?: Sums;
  /** Where `people` is weighted or spread: whole people, each under their first report. */
  heads?: Sums;
  /** Where the label or the decision is privatized. All the sums are then by what was reported of it. */
  outcomeChannels?: { label?: Channel; decision?: Channel };
  /** Where cut-offs read a privatized report: the sums had everyone been treated as each true group is. */
  asEachGroup?: Tally[];
  /** The prediction that people want, which selection rates count. */
  favourable: 0 | 1;
}

export function emptySums(groups: number): Sums {
  return [0, 1, UNLABELLED].map(() => [new Float64Array(groups + 1), new Float64Array(groups + 1)]);
}

/** People by report, over these labels and both predictions. */
export function peopleByReport({ people }: Pick<Tally, 'people'>, labels = [0, 1, UNLABELLED]): Float64Array {
  return labels
    .flatMap((label) => people[label])
    .reduce((sum, counts) => sum.map((count, report) => count + counts[report]));
}

/** How many people there are over these labels, whatever their weights. */
export function peopleTallied(tally: Tally, labels?: number[]): { all: number; nonReporters: number } {
  const heads = peopleByReport({ people: tally.heads ?? tally.people }, labels);
  // A randomized model's people are tallied in fractions, whose sums are whole but for rounding.
  return { all: Math.round(sum(heads)), nonReporters: Math.round(heads[tally.channel.groups]) };
}

/** Whether the sums are plain counts of true outcomes, as Pearson's and Fisher's tests need. */
export function holdsCounts({ heads, outcomeChannels }: Tally): boolean {
  return !heads && !outcomeChannels;
}

/** Kish's factor by which unequal weights, whose mean is 1, raise a variance. */
export function designEffect({ people, squares }: Tally): number {
  return squares ? sum(peopleByReport({ people: squares })) / sum(peopleByReport({ people })) : 1;
}
