import { wholePart } from '../../cohort/split';
import { UserError } from '../../common/errors';
import { follow } from '../../policies/as-needed';
import { likeliest } from '../../policies/measures';
import type { Written } from '../analysis';
import { datasetOf, featureNames } from '../feature-sets';
import { choose, obstacleTo } from './choice';
import { instructionsOf } from './describe-rules';
import { policies, type PolicyContext } from './policies';

export { POLICY_OPTIONS } from './policies';

async function checkedDataset(context: PolicyContext): ReturnType<typeof datasetOf> {
  const dataset = await datasetOf(context, 'numbers');
  const obstacle = obstacleTo(dataset);
  if (obstacle) throw new UserError('not-priced', 'There are no questions to write.', obstacle);
  return dataset;
}

/** The order of the questions and when to stop, as a table to read from the top. */
export async function exportRules(context: PolicyContext, { out }: { out: string }): Promise<Written> {
  await checkedDataset(context);
  const { asNeeded } = (await policies(context)).policies!;
  const lines = instructionsOf(asNeeded).map((line) => [
    String(line.step),
    line.action,
    line.when,
    line.predict,
    line.chance?.toFixed(3) ?? '',
  ]);
  const records = [['step', 'do', 'if', 'predict', 'chance'], ...lines];
  return {
    out,
    notices: await context.files.writeTable(out, records, { delimiter: context.frame.delimiter }),
  };
}

/** What each row is asked and told. `held_out` counts its people among those on whom accuracy is measured. */
export async function exportQuestions(context: PolicyContext, { out }: { out: string }): Promise<Written> {
  const { frame, files } = context;
  const dataset = await checkedDataset(context);
  const {
    selection: { study },
    plan,
  } = choose(context, dataset);
  const { asked, chances } = follow(study, plan, wholePart(dataset.rows.length));
  const order = featureNames(dataset, plan.steps.at(-1)!.fit.set);
  const heldOut = new Float64Array(dataset.rows.length);
  study.held.rows.forEach((row, at) => (heldOut[row] = study.tester.counts[at]));
  function* records(): Generator<string[]> {
    yield ['line', 'ask', 'prediction', 'held_out'];
    for (const [at, row] of dataset.rows.entries()) {
      const prediction = dataset.label.categories[likeliest(chances, study.classes, at)];
      yield [
        String(frame.placeOf(row).line),
        order.slice(0, asked[at]).join(' + ') || '(nothing)',
        prediction,
        String(heldOut[at]),
      ];
    }
  }
  return { out, notices: await files.writeTable(out, records(), { delimiter: frame.delimiter }) };
}
