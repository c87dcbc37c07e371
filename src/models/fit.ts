import type { Decisions } from '../cohort/cohort';
import type { Channel } from '../stats/channels/channel';
import type { SingleReports } from '../stats/channels/reports';
import type { Model } from './files/model';

/** A model's parts, and what its base makes of every row of some table. */
export interface Fit extends Pick<Model, 'base' | 'postProcessing'> {
  /** The base classifier's chance of predicting 1. */
  chances: Decisions['chances'];
  /** Where the base reads a score. */
  scores?: Float64Array;
}

/** The final chance of a 1. With no report to read, the base classifier's answer stands. */
export function finalChance(
  { base, postProcessing, chances, scores }: Fit,
  row: number,
  report: number,
): number {
  const chance = chances[row];
  if (postProcessing === null) return chance;
  if (Array.isArray(postProcessing)) {
    const [ifZero, ifOne] = postProcessing;
    return report < ifZero.length ? (1 - chance) * ifZero[report] + chance * ifOne[report] : chance;
  }
  if (report >= postProcessing.steps.length) return chance;
  const below = base.kind === 'score' && base.below;
  const passed = postProcessing.steps[report].find(
    ({ threshold }) => threshold === null || scores![row] >= threshold !== below,
  );
  return passed?.chance ?? 0;
}

export function finalChances(fit: Fit, reports: SingleReports): Float64Array {
  return new Float64Array(fit.chances.length).map((_, row) => finalChance(fit, row, reports[row]));
}

/** The same post-processing, for groups that stand in another order. */
export function reordered(postProcessing: Model['postProcessing'], order: number[]): Model['postProcessing'] {
  const inOrder = <Item>(byGroup: Item[]): Item[] => order.map((own) => byGroup[own]);
  if (Array.isArray(postProcessing)) return postProcessing.map(inOrder);
  return postProcessing && { ...postProcessing, steps: inOrder(postProcessing.steps) };
}

/** What an audit needs. The outputs of a model that reads a report depend on its noise, and are never inverted. */
export function decisionsToAudit(
  fit: Fit,
  reports: SingleReports,
  channel: Channel,
): Pick<Decisions, 'chances' | 'postProcessing' | 'chancesByGroup'> {
  const { chances, postProcessing } = fit;
  if (postProcessing === null) return { chances };
  if (Array.isArray(postProcessing)) return { chances, postProcessing };
  const final = finalChances(fit, reports);
  if (channel.isPlain) return { chances: final };
  const groups = postProcessing.steps.map((_, group) => group);
  const byReport = groups.map((report) => final.map((_, row) => finalChance(fit, row, report)));
  const chancesByGroup = groups.map((a) => {
    const mean = new Float64Array(final.length);
    byReport.forEach((own, report) => {
      const share = channel.q(report, a);
      for (let row = 0; row < mean.length; row++) mean[row] += share * own[row];
    });
    return mean;
  });
  // These chances are final, so the second step leaves them as they are.
  return { chances: final, chancesByGroup, postProcessing: [0, 1].map((bit) => groups.map(() => bit)) };
}
