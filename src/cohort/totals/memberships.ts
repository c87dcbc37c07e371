import type { Channel } from '../../stats/channels/channel';
import { figuresByRow, type Reports } from '../../stats/channels/reports';
import { UNLABELLED } from '../../stats/rates/tally';
import { lookUp } from '../../table/values/variable';

// For a figure that is no rate, and so cannot come from `tally`. A person counts towards group a with the event by
// membership · event weight · survey weight, since the channels are independent. A count repeats that term: it is
// never squared with it.

interface Reported {
  channel: Channel;
  reports: Reports;
}

/** Each row's w(a), whose mean is 1 for those in the group and 0 for others. It is 0 for who did not report. */
export function membershipsOf(groups: Reported, group: number): Float64Array {
  return sumOverGroups(
    groups,
    Array.from({ length: groups.channel.groups }, (_, a) => Number(a === group)),
  );
}

/** For each row, the sum over the groups of its membership times the group's figure. */
export function sumOverGroups({ channel, reports }: Reported, byGroup: ArrayLike<number>): Float64Array {
  return figuresByRow(reports, channel.sumByReport(byGroup));
}

/** Each row's e, whose mean is the chance that its decision is truly 1. */
export function decisionWeights(decisions: { chances: ArrayLike<number>; channel?: Channel }): Float64Array {
  const [ifZero, ifOne] = eventWeights(decisions.channel);
  return new Float64Array(decisions.chances).map((chance) => ifZero + chance * (ifOne - ifZero));
}

/** The same for its label, and NaN where it has none. */
export function labelWeights({ bits, channel }: { bits: Uint8Array; channel?: Channel }): Float64Array {
  const weights = new Float64Array(UNLABELLED + 1).fill(NaN);
  weights.set(eventWeights(channel));
  return lookUp(bits, weights, new Float64Array(bits.length));
}

function eventWeights(channel?: Channel): number[] {
  return [0, 1].map((report) => channel?.w(1, report) ?? report);
}
