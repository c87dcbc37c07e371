import type { Cohort, Decisions, Label } from '../../../cohort/cohort';
import type { Groups } from '../../../cohort/groups/groups';
import { rowWeightsOf } from '../../../cohort/totals/terms';
import { isSpread, reportsAt } from '../../../stats/channels/reports';
import type { RowWeights } from '../../../stats/influence/estimate';

export interface PairedCells {
  rowWeights: RowWeights;
  groups: Groups;
  label?: Label;
  models: Decisions[];
  favourable: 0 | 1;
}

/** One row for all who share a report, a label and both decisions. Spread reports and chances are seldom shared, and
 * one person's rows must be kept apart from another's. */
export function pairedCells(cohort: Cohort, groups: Groups): PairedCells {
  const { label, decisions: models, favourable } = cohort;
  const { reports, names } = groups;
  const rowWeights = rowWeightsOf(cohort);
  if (cohort.persons || isSpread(reports) || models.some(({ chances }) => chances instanceof Float64Array))
    return { rowWeights, groups, label, models, favourable };
  const [weights, squaredWeights] = [0, 1].map(() => new Float64Array(12 * (names.length + 1)));
  const examples = new Uint32Array(weights.length);
  const [{ chances: first }, { chances: second }] = models;
  for (let row = 0; row < reports.length; row++) {
    const cell = 12 * reports[row] + 4 * (label ? label.bits[row] : 0) + 2 * first[row] + second[row];
    weights[cell] += rowWeights.weights[row];
    squaredWeights[cell] += rowWeights.squaredWeights[row];
    examples[cell] = row;
  }
  const taken = (values: ArrayLike<number>): Uint8Array => Uint8Array.from(examples, (row) => values[row]);
  return {
    rowWeights: { weights, squaredWeights },
    groups: { ...groups, reports: reportsAt(reports, examples) },
    label: label && { ...label, bits: taken(label.bits) },
    models: models.map((model) => ({ ...model, chances: taken(model.chances) })),
    favourable,
  };
}
