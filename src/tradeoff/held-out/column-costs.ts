import { outputsFor } from '../../models/learners/learner';
import { METRICS } from './evaluator';
import type { Search } from './search';
import type { SetFit } from './study';
import { type Losses, TestSet } from './test-set';

/** Each feature takes a fit of its own. In a unit of work, the fits have at most so many columns, and cells, in all. */
const MOST = { columns: 500, cells: 2e7 };

/**
 * What each feature is worth beside the chosen ones: the loss without one of them, or the gain with another. The
 * chosen come first, and a wide table's last features are not reached. It can be abandoned after any of them.
 */
export function* columnCosts(search: Search, chosen: SetFit): Generator<[feature: number, cost: Losses]> {
  const { study, measured, steps } = search;
  const { set } = chosen;
  // The other rotations have chosen other sets, and a small table's quarter is too few.
  const people = measured.rotations > 1 ? TestSet.everyone(study) : measured;
  const cellsInColumn = study.training.rows.length * outputsFor(study.classes);
  let columnsLeft = study.options.work * Math.min(MOST.columns, MOST.cells / cellsInColumn);
  for (const feature of new Set([...set.toReversed(), ...steps.at(-1)![0].set, ...study.columns.keys()])) {
    const isChosen = set.includes(feature);
    const other = isChosen ? set.filter((own) => own !== feature) : [...set, feature];
    columnsLeft -= other.length;
    if (columnsLeft < 0) return;
    const fit = steps.find(([step]) => String(step.set) === String(other))?.[0] ?? study.fit(other);
    const [less, more] = isChosen ? [fit, chosen] : [chosen, fit];
    yield [feature, people.losses([less], [[more]], METRICS)];
  }
}
