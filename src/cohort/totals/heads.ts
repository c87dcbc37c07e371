import { headcountByReport, peopleByReport, type Tally } from '../../stats/rates/tally';

/** The people of each group and then those of none, whatever their weights. Under noise nobody is known to be in any. */
export function knownHeads(tally: Tally, labels?: number[]): number[] {
  const heads =
    tally.heads && !tally.persons
      ? peopleByReport({ people: tally.heads }, labels)
      : headcountByReport(tally, labels);
  return Array.from(heads, (people) => (tally.channel.isPlain ? Math.round(people) : 0));
}
