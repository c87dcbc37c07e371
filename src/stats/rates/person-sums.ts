import {
  firstReports,
  isSpread,
  type Reports,
  type SingleReports,
  type SpreadReports,
} from '../channels/reports';
import type { EventCounts, ReportCounts } from './counts';
import type { PersonRows } from './person-rows';
import type { CellWeights } from './tally';

/** Of s², f² and s·f, where s and f are a person's successes and failures. */
export interface SecondSums extends ReportCounts {
  overlap: Float64Array;
}

/** Sums over people. What is by pair is at r · k + s, and `overlap` then pairs r's successes with s's failures. */
export interface PersonSums {
  second: SecondSums & { isByPair: boolean };
  /** By report: s + f, times the same over all the rows in which the person reported. */
  reweighted: Float64Array;
  /** Of the rows with no report, as one group. */
  blank: SecondSums;
  /** By report: s and f, times each side of the same person's rows that have no report. */
  withBlank: Record<keyof EventCounts, ReportCounts>;
}

/** `areChances` says that a fraction is a draw still to be made, whose variance counts, and not a weight. */
export function personSums(
  { rows, starts, labels, chances, weights, reports, isByPair }: PersonRows,
  groups: number,
  cells: CellWeights[],
  areChances = true,
): PersonSums {
  const [successOf, failureOf] = [new Float64Array(6), new Float64Array(6)];
  for (const { label, decision, success, failure } of cells) {
    successOf[2 * label + decision] = success;
    failureOf[2 * label + decision] = failure;
  }
  const summer = new PersonSummer(groups, reports, isByPair);
  const hasDraws = areChances && !(chances instanceof Uint8Array);
  for (let person = 1; person < starts.length; person++) {
    for (let at = starts[person - 1]; at < starts[person]; at++) {
      const row = rows[at];
      const cell = 2 * labels[row];
      const weight = weights ? weights[row] : 1;
      const one = weight * chances[row];
      summer.add(
        row,
        (weight - one) * successOf[cell] + one * successOf[cell + 1],
        (weight - one) * failureOf[cell] + one * failureOf[cell + 1],
      );
    }
    summer.endPerson();
    // Each row's draw is independent of all else, so its standard deviation is squared as if it were a person.
    for (let at = starts[person - 1]; hasDraws && at < starts[person]; at++) {
      const row = rows[at];
      const cell = 2 * labels[row];
      const deviation =
        (weights ? weights[row] : 1) * Math.sqrt(Math.max(0, chances[row] * (1 - chances[row])));
      summer.add(
        row,
        deviation * (successOf[cell + 1] - successOf[cell]),
        deviation * (failureOf[cell + 1] - failureOf[cell]),
      );
      summer.endPerson();
    }
  }
  return summer.sums;
}

const countsOf = (size: number): ReportCounts => ({
  successes: new Float64Array(size),
  failures: new Float64Array(size),
});

const secondSums = (size: number): SecondSums => ({ ...countsOf(size), overlap: new Float64Array(size) });

/** Totals one person's rows by report, and then adds the products of those totals to the sums. */
class PersonSummer {
  readonly sums: PersonSums;
  private readonly first?: SingleReports;
  private readonly spread?: SpreadReports;
  private readonly own: ReportCounts;
  /** The reports that this person has, of which there are `size`. */
  private readonly held: Uint32Array;
  private readonly isHeld: Uint8Array;
  private size = 0;
  private reported = 0;

  constructor(
    private readonly groups: number,
    reports: Reports | undefined,
    isByPair: boolean,
  ) {
    this.first = reports && firstReports(reports);
    this.spread = reports && isSpread(reports) ? reports : undefined;
    this.own = countsOf(groups + 1);
    this.held = new Uint32Array(groups);
    this.isHeld = new Uint8Array(groups);
    this.sums = {
      second: { ...secondSums(isByPair ? groups * groups : groups), isByPair },
      reweighted: new Float64Array(groups),
      blank: secondSums(1),
      withBlank: { successes: countsOf(groups), failures: countsOf(groups) },
    };
  }

  add(row: number, success: number, failure: number): void {
    if (success === 0 && failure === 0) return;
    const { groups, spread, own, isHeld } = this;
    const first = this.first ? this.first[row] : groups;
    if (first === groups) {
      own.successes[groups] += success;
      own.failures[groups] += failure;
      return;
    }
    this.reported += success + failure;
    for (let at = 0; at < (spread ? spread.width : 1); at++) {
      const report = first + at;
      const share = spread ? spread.shares[row * spread.width + at] : 1;
      if (!isHeld[report]) this.held[this.size++] = report;
      isHeld[report] = 1;
      own.successes[report] += share * success;
      own.failures[report] += share * failure;
    }
  }

  endPerson(): void {
    const { groups, held, size } = this;
    const { successes, failures } = this.own;
    const { second, reweighted, blank, withBlank } = this.sums;
    const blankSuccesses = successes[groups];
    const blankFailures = failures[groups];
    blank.successes[0] += blankSuccesses ** 2;
    blank.failures[0] += blankFailures ** 2;
    blank.overlap[0] += blankSuccesses * blankFailures;
    for (let i = 0; i < size; i++) {
      const report = held[i];
      const success = successes[report];
      const failure = failures[report];
      reweighted[report] += (success + failure) * this.reported;
      for (let j = 0; j < size; j++) {
        const to = second.isByPair ? report * groups + held[j] : report;
        second.successes[to] += success * successes[held[j]];
        second.failures[to] += failure * failures[held[j]];
        second.overlap[to] += success * failures[held[j]];
      }
      if (blankSuccesses === 0 && blankFailures === 0) continue;
      withBlank.successes.successes[report] += success * blankSuccesses;
      withBlank.successes.failures[report] += failure * blankSuccesses;
      withBlank.failures.successes[report] += success * blankFailures;
      withBlank.failures.failures[report] += failure * blankFailures;
    }
    for (let i = 0; i < size; i++) successes[held[i]] = failures[held[i]] = this.isHeld[held[i]] = 0;
    successes[groups] = failures[groups] = this.size = this.reported = 0;
  }
}
