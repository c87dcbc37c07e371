import type { Attribute } from '../../../table/values/variable';
import { chancesOf, type KeyOf } from '../learner';
import { type TreeColumn, type TreeModel, treeSums } from './sums';

/**
 * Gives each forest's chance of each class, row after row. `features` are parallel to those of the fit. A forest's
 * scores are the log-odds of class 1, or with more than two classes, one for each.
 */
export function treeScorer(
  forests: TreeModel[],
  features: Attribute[],
  keyOf: KeyOf,
): (rows: Uint32Array) => Float64Array[] {
  const sumsOf = treeSums(forests, (column) => columnOf(features[column], keyOf));
  return (rows) =>
    sumsOf(rows).map((own, forest) => chancesOf(own, Math.max(2, forests[forest].base.length)));
}

function columnOf({ categories, codes, numbers }: Attribute, keyOf: KeyOf): TreeColumn<string> {
  return {
    values: categories,
    codes,
    keyOf,
    keyOfLevel: keyOf,
    numberOf(text, at) {
      const number = numbers && at !== undefined ? numbers[at] : text.trim() === '' ? NaN : Number(text);
      return Number.isFinite(number) ? number : NaN;
    },
  };
}
