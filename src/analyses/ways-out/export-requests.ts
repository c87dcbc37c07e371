import type { Assignment } from '../../tradeoff/answers';
import type { Written } from '../analysis';
import { datasetOf, featureNames } from '../feature-sets';
import { answered, target, waysOut } from './exact';
import type { WaysOutContext } from './index';

export async function exportRequests(context: WaysOutContext): Promise<Written> {
  const { frame, files } = context;
  const { out } = context.settings;
  const dataset = await datasetOf(context, 'bins');
  if (!answered.get(dataset)?.unequalPrivacy) await waysOut(context);
  if (!answered.get(dataset)?.target) await target(context);
  const answers = answered.get(dataset)!;
  const asked = ({ sets, setOf }: Assignment, row: number): string =>
    setOf[row] < 0 ? '(out of reach)' : featureNames(dataset, sets[setOf[row]]).join(' + ') || '(nothing)';
  function* records(): Generator<string[]> {
    yield ['line', 'ask_for_best_accuracy', 'ask_for_target'];
    for (const [at, row] of dataset.rows.entries())
      yield [String(frame.placeOf(row).line), asked(answers.unequalPrivacy!, at), asked(answers.target!, at)];
  }
  return { out: out!, notices: await files.writeTable(out!, records(), { delimiter: frame.delimiter }) };
}
