import { clamp, countUpTo, sum } from '../../common/arithmetic';
import type { Channel } from '../../stats/channels/channel';
import { type Aim, judgeOf, type Missed, missedBy, type Outcome } from './aim';
import { always, bestThresholds, freeReports, type Passing, type Thresholds } from './cut-offs';
import { cheapestFrom } from './evolution';

/** The search starts from thresholds that give all groups one rate, at this many levels. */
const LEVELS = 40;
const ROUNDS = 200;

/** One threshold for each report. `baseline` is the position of the common one, or −1 if nobody passes that. */
export function singleThresholds(
  passing: Passing[],
  baseline: number,
  channel: Channel,
  aim: Aim,
): { thresholds: Thresholds[]; missed?: Missed } {
  const { compared, ones } = aim;
  const mixed = bestThresholds(passing, baseline, channel, aim);
  const reports = mixed.thresholds.map((_, report) => report);
  const free = freeReports(channel, compared);
  const none = passing[0].shares.map(() => 0);
  const nobody = { costs: none, shares: none, variances: none, rates: passing[0].rates.map(() => none) };
  const passingAt = (at: number): Passing => passing[at] ?? nobody;
  const common = passingAt(baseline);
  const q = reports.map((report) => compared.map((a) => channel.q(report, a)));
  const outcomeAt = (positions: number[]): Outcome => {
    const rates = common.rates.map(() => compared.map(() => 0));
    const outcome = { error: 0, rates, ones: common.shares[channel.groups], variance: 0 };
    positions.forEach((at, report) => {
      const own = passingAt(at);
      if (free.includes(report)) outcome.error += own.costs[report];
      outcome.ones += own.shares[report];
      outcome.variance += Math.abs(own.variances[report] - common.variances[report]);
      for (let c = 0; c < rates.length; c++)
        for (let a = 0; a < compared.length; a++) rates[c][a] += q[report][a] * own.rates[c][a];
    });
    return outcome;
  };

  const everyone = passing.at(-1)!;
  const largest = free.reduce((a, b) => (everyone.shares[b] > everyone.shares[a] ? b : a));
  const sharesOfLargest = Float64Array.from(passing, ({ shares }) => shares[largest]);
  const positionsAt = (point: number[]): number[] => {
    const positions = reports.map(() => baseline);
    free.forEach((report, at) => (positions[report] = clamp(Math.round(point[at]), -1, passing.length - 1)));
    // The largest report takes up what the others leave of the volume.
    if (ones === undefined) return positions;
    const others = sum(
      positions.map((at, report) => (report === largest ? 0 : passingAt(at).shares[report])),
    );
    return positions.with(largest, nearest(sharesOfLargest, ones - others - common.shares[channel.groups]));
  };

  const judge = judgeOf(aim, outcomeAt(reports.map(() => baseline)), mixed);
  const levels = Array.from({ length: LEVELS }, (_, level) => (level + 0.5) / LEVELS);
  const atLevels = common.rates.flatMap((_, c) => {
    // De-biased rates can fall from one threshold to the next.
    const rising = free.map((report) =>
      Float64Array.from(passing, ({ rates, shares }) =>
        compared.includes(report)
          ? rates[c][compared.indexOf(report)]
          : shares[report] / everyone.shares[report],
      ).sort(),
    );
    return levels.map((level) => rising.map((rates) => nearest(rates, level)));
  });
  const mean = free.map(
    (report) => sum(mixed.thresholds[report].map(({ at, chance }) => chance * (at + 1))) - 1,
  );
  const towards = levels.map((level) => mean.map((at) => baseline + 1.25 * level * (at - baseline)));
  const starts = [free.map(() => baseline), mean, ...towards, ...atLevels];
  let best = positionsAt(cheapestFrom(starts, (point) => judge(outcomeAt(positionsAt(point))), ROUNDS));

  // Where a group has nobody between two thresholds, the one nearer to the common one is kept.
  for (const report of free) {
    while (best[report] !== baseline) {
      const nearer = best.with(report, best[report] + Math.sign(baseline - best[report]));
      if (judge(outcomeAt(nearer)) > judge(outcomeAt(best))) break;
      best = nearer;
    }
  }
  return {
    thresholds: best.map(always),
    ...missedBy(outcomeAt(best).rates, aim),
  };
}

/** The position of the nearest of some rising values, where −1 stands for 0. */
function nearest(rising: Float64Array, value: number): number {
  const next = countUpTo(rising, value);
  return next < rising.length && rising[next] - value < value - (rising[next - 1] ?? 0) ? next : next - 1;
}
