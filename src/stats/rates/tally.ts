import { sum } from '../../common/arithmetic';
import type { Channel } from '../channels/channel';
import { type Condition, type Criterion, type CriterionEvent, eventOf, needsLabel } from './criteria';
import { headcountIn, type PersonRows } from './person-rows';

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
  /** Where anyone has several rows. The sums are then of rows, and the second moments come from these. */
  persons?: PersonRows;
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

/** How many people there are over these labels, whatever their weights. One with several rows may both report and not. */
export function peopleTallied(
  tally: Tally,
  labels?: number[],
): { all: number; reporters: number; nonReporters: number } {
  if (tally.persons) {
    const { all, reporters, byReport } = headcountIn(tally.persons, tally.channel, cellsWith(labels));
    return { all, reporters, nonReporters: byReport[tally.channel.groups] };
  }
  const heads = peopleByReport({ people: tally.heads ?? tally.people }, labels);
  // A randomized model's people are tallied in fractions, whose sums are whole but for rounding.
  const [all, nonReporters] = [sum(heads), heads[tally.channel.groups]].map(Math.round);
  return { all, reporters: all - nonReporters, nonReporters };
}

/** As `peopleByReport`, but a person with several rows counts once. */
export function headcountByReport(tally: Tally, labels?: number[]): Float64Array {
  return tally.persons
    ? headcountIn(tally.persons, tally.channel, cellsWith(labels)).byReport
    : peopleByReport(tally, labels);
}

const cellsWith = (labels = [0, 1, UNLABELLED]): { label: number; decision: number }[] =>
  labels.flatMap((label) => [0, 1].map((decision) => ({ label, decision })));

/** Whether the sums are plain counts of independent true outcomes, as Pearson's and Fisher's tests need. */
export function holdsCounts({ heads, outcomeChannels, persons }: Tally): boolean {
  return !heads && !outcomeChannels && !persons;
}

/** The same people with their probabilities taken at face value, if they have any. */
export function atFaceValue(tally: Tally): Tally | undefined {
  const { faceValue } = tally.channel;
  return faceValue && { ...tally, channel: faceValue };
}

/** The tally of all their people, without another pass over the rows. It takes each row for a person. */
export function pooledTally(tallies: Tally[]): Tally {
  const [first] = tallies;
  const add = (key: 'people' | 'squares' | 'products' | 'heads'): Sums | undefined =>
    first[key]?.map((byDecision, label) =>
      byDecision.map((cell, decision) =>
        cell.map((_, at) => tallies.reduce((total, each) => total + each[key]![label][decision][at], 0)),
      ),
    );
  return {
    ...first,
    people: add('people')!,
    squares: add('squares'),
    products: add('products'),
    heads: add('heads'),
    persons: undefined,
  };
}

/** What a person with this label and decision counts towards a condition's successes, and its failures. */
export interface CellWeights {
  label: number;
  decision: number;
  success: number;
  failure: number;
}

/** They are 0 or 1 for true outcomes. A privatized one counts towards each true value by its channel's inverse. */
export function cellWeights(
  { favourable, outcomeChannels }: Pick<Tally, 'favourable' | 'outcomeChannels'>,
  criterion: Criterion,
  condition: Condition,
): CellWeights[] {
  const cells: CellWeights[] = [];
  for (const label of needsLabel(criterion) ? [0, 1] : [0, 1, UNLABELLED])
    for (const decision of [0, 1]) cells.push({ label, decision, success: 0, failure: 0 });
  for (const cell of cells) {
    const labelChannel = needsLabel(criterion) ? outcomeChannels?.label : undefined;
    for (const { label, decision } of cells) {
      if (!meets(condition, label, decision)) continue;
      const weight =
        (labelChannel?.w(label, cell.label) ?? Number(label === cell.label)) *
        (outcomeChannels?.decision?.w(decision, cell.decision) ?? Number(decision === cell.decision));
      cell[happens(eventOf(criterion), label, decision, favourable) ? 'success' : 'failure'] += weight;
    }
  }
  return cells;
}

/** Adds up the cells' sums, each times its weight. */
export function sumCells(
  sums: Sums,
  cells: CellWeights[],
  weightOf: (cell: CellWeights) => number,
): Float64Array {
  const total = new Float64Array(sums[0][0].length);
  for (const cell of cells) {
    const [weight, values] = [weightOf(cell), sums[cell.label][cell.decision]];
    if (weight !== 0) for (let at = 0; at < total.length; at++) total[at] += weight * values[at];
  }
  return total;
}

function meets(condition: Condition, label: number, prediction: number): boolean {
  return { all: true, negative: label === 0, positive: label === 1, predicted: prediction === 1 }[condition];
}

function happens(event: CriterionEvent, label: number, prediction: number, favourable: number): boolean {
  return {
    predicted: prediction === 1,
    selected: prediction === favourable,
    error: prediction !== label,
    positive: label === 1,
  }[event];
}
