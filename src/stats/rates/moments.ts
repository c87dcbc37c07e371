import { sum } from '../../common/arithmetic';
import { type Channel, plainChannel } from '../channels/channel';
import type { GroupMoments, Moments, ReportCounts } from './counts';
import { type Condition, conditionsOf, type Criterion } from './criteria';
import { debiasByPerson } from './person-moments';
import { headcountIn } from './person-rows';
import { personSums } from './person-sums';
import { cellWeights, type CellWeights, sumCells, type Sums, type Tally, UNLABELLED } from './tally';

export interface ConditionMoments extends Moments {
  condition: Condition;
  /** As the table has them, with nothing corrected. */
  reported: ReportCounts;
  nonReporters: GroupMoments;
}

/** Sums by report over a condition's people, who each count s as a success and f as a failure. */
export interface ReportSums extends ReportCounts {
  /** Of s², f² and s·f; by pair of reports, where rows are spread over several. */
  second: ReportCounts & { overlap?: Float64Array; isByPair?: boolean };
  /** Of s + f times the survey weight, where there is one. */
  reweighted?: Float64Array;
}

const ONE_GROUP = plainChannel(1);

export function momentsOf(tally: Tally, criterion: Criterion): ConditionMoments[] {
  const { channel, favourable, outcomeChannels } = tally;
  return conditionsOf(criterion).map((condition) => {
    const cells = cellWeights(tally, criterion, condition);
    const sums = reportSums(tally, cells);
    const { successes, failures } = outcomeChannels
      ? reportSums(tally, cellWeights({ favourable }, criterion, condition))
      : sums;
    return {
      condition,
      reported: { successes: successes.subarray(0, -1), failures: failures.subarray(0, -1) },
      ...(tally.persons
        ? ofPersons(tally, cells, sums)
        : { nonReporters: nonReportersOf(tally, cells), ...debias(channel, sums) }),
      ...(tally.asEachGroup &&
        ownMoments(
          tally.asEachGroup.map((each) =>
            each.persons
              ? ofPersons({ ...each, channel }, cells, reportSums(each, cells))
              : debias(channel, reportSums(each, cells)),
          ),
        )),
    };
  });
}

function ofPersons(
  { channel, persons }: Tally,
  cells: CellWeights[],
  counts: ReportCounts,
  areChances = true,
): Omit<ConditionMoments, 'condition' | 'reported'> {
  const moments = debiasByPerson(channel, counts, personSums(persons!, channel.groups, cells, areChances));
  const counted = cells.filter(({ success, failure }) => success + failure > 0);
  const people = channel.invert(headcountIn(persons!, channel, counted).byReport);
  return { ...moments, groups: moments.groups.map((group, a) => ({ ...group, people: people[a] })) };
}

function nonReportersOf({ channel, people, squares }: Tally, cells: CellWeights[]): GroupMoments {
  if (cells.every(({ label, decision }) => people[label][decision][channel.groups] === 0))
    return { successes: 0, failures: 0, successNoise: 0, failureNoise: 0, scale: 1 };
  const last = (sums: Sums): Sums => sums.map((row) => row.map((cell) => cell.subarray(channel.groups)));
  return debias(ONE_GROUP, reportSums({ people: last(people), squares: squares && last(squares) }, cells))
    .groups[0];
}

function reportSums(
  { people, squares, products }: Pick<Tally, 'people' | 'squares' | 'products'>,
  cells: CellWeights[],
): ReportSums {
  const squared = products ?? squares ?? people;
  const overlaps = cells.some(({ success, failure }) => success * failure !== 0);
  const first = (weightOf: (cell: CellWeights) => number): Float64Array => {
    const sums = sumCells(people, cells, weightOf);
    // Fractions of people can round to just under zero.
    return products || cells.some((cell) => weightOf(cell) < 0)
      ? sums
      : sums.map((count) => Math.max(0, count));
  };
  return {
    successes: first(({ success }) => success),
    failures: first(({ failure }) => failure),
    second: {
      successes: sumCells(squared, cells, ({ success }) => success ** 2),
      failures: sumCells(squared, cells, ({ failure }) => failure ** 2),
      overlap: overlaps ? sumCells(squared, cells, ({ success, failure }) => success * failure) : undefined,
      isByPair: products !== undefined,
    },
    reweighted: squares && sumCells(squares, cells, ({ success, failure }) => success + failure),
  };
}

/** Sums each person's membership of each true group, and the products of those memberships. */
export function debias(channel: Channel, sums: ReportSums): Moments {
  const { second } = sums;
  const cross = second.isByPair ? channel.pairMoments : channel.crossMoments;
  const square = (values: Float64Array): Float64Array => {
    if (!second.isByPair) return channel.squareMoments(values);
    const moment = cross(values);
    return new Float64Array(channel.groups).map((_, a) => moment(a, a));
  };
  const [successes, failures] = [sums.successes, sums.failures].map(channel.invert);
  const [successSquares, failureSquares] = [second.successes, second.failures].map(square);
  const overlaps = second.overlap && square(second.overlap);
  const reweighted = sums.reweighted && channel.invert(sums.reweighted);
  // Where weights depend on the event, a group in which it was never seen cannot show what it would weigh. The others can.
  const ifUnseen = (['successes', 'failures'] as const).map((side) =>
    reweighted && !second.isByPair && !overlaps ? sum(second[side]) / sum(sums[side]) || 0 : 0,
  );
  return {
    groups: Array.from(successes, (_, a) => {
      const size = successes[a] + failures[a];
      const own = reweighted && size > 0 ? Math.max(0, reweighted[a]) / size : 1;
      const scale = Math.max(own, successes[a] === 0 ? ifUnseen[0] : 0, failures[a] === 0 ? ifUnseen[1] : 0);
      return {
        successes: successes[a],
        failures: failures[a],
        successNoise: Math.max(0, successSquares[a] - scale * successes[a]),
        failureNoise: Math.max(0, failureSquares[a] - scale * failures[a]),
        scale,
        ...(overlaps && { overlap: overlaps[a] }),
      };
    }),
    covariance(rates) {
      const [withEvent, without] = [second.successes, second.failures].map(cross);
      const both = second.overlap && cross(second.overlap);
      return (a, b) =>
        withEvent(a, b) * (1 - rates[a]) * (1 - rates[b]) +
        without(a, b) * rates[a] * rates[b] -
        (both ? both(a, b) * (rates[a] + rates[b] - 2 * rates[a] * rates[b]) : 0);
    },
  };
}

/**
 * For a model that reads the report. `asEach[a]` are the moments had everyone been treated as a member of group a is,
 * on average over the reports they might give. That treatment is free of the noise, so group a's rate under it can be
 * corrected. Two groups' residuals go together no more than if both were treated alike, which errs on the wide side.
 */
function ownMoments(asEach: Moments[]): Moments {
  return {
    groups: asEach.map(({ groups }, a) => groups[a]),
    covariance(rates) {
      const alike = asEach.map(({ covariance }, a) => covariance(rates.map(() => rates[a])));
      return (a, b) => (alike[a](a, b) + alike[b](a, b)) / 2;
    },
  };
}

/**
 * Each group's moments for an event whose weight e may be any number, such as the membership of one answer.
 * The two tallies take e and e² for the chance of a 1: every sum that is needed is linear in those.
 */
export function shareMoments(ofEvent: Tally, ofSquare: Tally): GroupMoments[] {
  const sides = (sums: Sums): Float64Array[] => sums[UNLABELLED];
  const squared = ({ products, squares, people }: Tally): Float64Array[] =>
    sides(products ?? squares ?? people);
  const [failures, successes] = sides(ofEvent.people);
  if (ofEvent.persons) {
    const cells = cellWeights({ favourable: 1 }, 'demographic-parity', 'all');
    return ofPersons(ofEvent, cells, { successes, failures }, false).groups;
  }
  const [[rest, plain], [, square]] = [ofEvent, ofSquare].map(squared);
  const overlap = plain.map((value, at) => value - square[at]);
  const reweighted =
    ofEvent.squares && sides(ofEvent.squares).reduce((a, b) => a.map((value, at) => value + b[at]));
  return debias(ofEvent.channel, {
    successes,
    failures,
    second: {
      successes: square,
      failures: rest.map((value, at) => value - overlap[at]),
      overlap,
      isByPair: ofEvent.products !== undefined,
    },
    reweighted,
  }).groups;
}
