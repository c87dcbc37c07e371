import type { Part } from '../../cohort/people/parts';
import { sum } from '../../common/arithmetic';
import { CROWD } from '../../common/crowd';
import { binColumn, type BinnedColumn } from '../../models/learners/trees/binning';
import type { Attribute, Variable } from '../../table/values/variable';

/** A category of fewer people is thin. Among many thin ones, a tree always finds a split that looks good. */
const THICK = 50;
const MANY_THIN = 12;
/** In standard deviations of Pearson's χ². */
const EVIDENT = 3;

/**
 * A feature in bins. Many thin categories, such as surnames or postcodes, share one bin unless their labels differ by
 * more than chance. Otherwise their noise crowds out the other features, and every model that has them looks poor.
 */
export function binAgainstNoise(feature: Attribute, label: Variable, part: Part): BinnedColumn {
  const column = binColumn(feature, part, CROWD);
  if (column.kind === 'number' || column.levels.length <= MANY_THIN) return column;
  const table = Array.from({ length: column.bins }, () => new Float64Array(label.categories.length));
  part.rows.forEach((row, at) => {
    table[column.binOf[column.codes[row]]][label.codes[row]] += part.counts?.[at] ?? 1;
  });
  const thin = table.slice(1).filter((labels) => sum(labels) < THICK);
  return thin.length <= MANY_THIN || differ(thin) ? column : binColumn(feature, part, THICK);
}

/** Whether the rows of a table of counts differ in their shares. */
function differ(table: Float64Array[]): boolean {
  const byLabel = table[0].map((_, label) => sum(table.map((labels) => labels[label])));
  const total = sum(byLabel);
  let chiSquared = 0;
  for (const labels of table) {
    const share = sum(labels) / total;
    byLabel.forEach((people, label) => {
      if (people > 0) chiSquared += (labels[label] - share * people) ** 2 / (share * people);
    });
  }
  const freedom = (table.length - 1) * (byLabel.filter((people) => people > 0).length - 1);
  return chiSquared > freedom + EVIDENT * Math.sqrt(2 * freedom);
}
