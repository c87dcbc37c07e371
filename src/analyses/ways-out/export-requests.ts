import type { Assignment } from '../../tradeoff/answers';
import type { Written } from '../analysis';
import { datasetOf, featureNames } from '../feature-sets';
import { target, waysOut } from './exact';
import type { WaysOutContext } from './index';
import { shownFor } from './shown';

export async function exportRequests(context: WaysOutContext): Promise<Written> {
  const { frame, files, settings } = context;
  const { out } = settings;
  const dataset = await datasetOf(context, 'bins');
  if (!shownFor(dataset, 'unequalPrivacy', settings)) await waysOut(context);
  if (!shownFor(dataset, 'target', settings)) await target(context);
  const answers = [shownFor(dataset, 'unequalPrivacy', settings)!, shownFor(dataset, 'target', settings)!];
  const asked = ({ sets, setOf }: Assignment, row: number): string =>
    setOf[row] < 0 ? '(out of reach)' : featureNames(dataset, sets[setOf[row]]).join(' + ') || '(nothing)';
  function* records(): Generator<string[]> {
    yield ['line', 'ask_for_best_accuracy', 'ask_for_target'];
    for (const [at, row] of dataset.rows.entries())
      yield [String(frame.placeOf(row).line), ...answers.map((answer) => asked(answer, at))];
  }
  return { out: out!, notices: await files.writeTable(out!, records(), { delimiter: frame.delimiter }) };
}
