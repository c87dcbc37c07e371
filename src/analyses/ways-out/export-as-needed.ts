import type { Examples, Labelled } from '../../cohort/cohort';
import type { Classes } from '../../cohort/features/features';
import { withInputs } from '../../cohort/features/inputs';
import { wholePart } from '../../cohort/people/parts';
import { UserError } from '../../common/errors';
import { runQuestionnaire } from '../../tradeoff/held-out/as-needed';
import { likeliest } from '../../tradeoff/held-out/evaluator';
import type { Host, Written } from '../analysis';
import { featureNames } from '../examples';
import { stopAtEvidentLeaks } from '../leak-stops';
import { choose, obstacleTo, type PolicyOptions } from './choice';
import { instructionsOf } from './describe-rules';
import { pricePolicies } from './policies';

type ExportOptions = PolicyOptions & { out: string };

function priceable(cohort: Labelled<Classes>): Examples {
  const examples = withInputs(cohort);
  stopAtEvidentLeaks(examples);
  const obstacle = obstacleTo(examples);
  if (obstacle) throw new UserError('not-priced', 'There are no questions to write.', obstacle);
  return examples;
}

/** The order of the questions and when to stop, as a table to read from the top. */
export async function writeRules(
  cohort: Labelled<Classes>,
  options: ExportOptions,
  host: Host,
): Promise<Written> {
  const { delimiter } = priceable(cohort);
  const { asNeeded } = pricePolicies(cohort, options, host).policies!;
  const lines = instructionsOf(asNeeded).map((line) => [
    String(line.step),
    line.action,
    line.when,
    line.predict,
    line.chance?.toFixed(3) ?? '',
  ]);
  const records = [['step', 'do', 'if', 'predict', 'chance'], ...lines];
  return { out: options.out, notices: await host.files.writeTable(options.out, records, { delimiter }) };
}

/** What each row is asked and told. `held_out` counts its people among those who had no part in making the rules. */
export async function writeQuestions(
  cohort: Labelled<Classes>,
  options: ExportOptions,
  { files, monitor }: Host,
): Promise<Written> {
  const [examples, { out }] = [priceable(cohort), options];
  const {
    selection: { search },
    plans: [plan],
  } = choose(examples, options, monitor);
  const { study } = search;
  const { asked, chances, order: columns } = runQuestionnaire(study, plan, wholePart(examples.rows.length));
  const order = featureNames(
    examples,
    columns.map((column) => plan.fit.set[column]),
  );
  const heldOut = new Float64Array(examples.rows.length);
  study.held.rows.forEach((row, at) => (heldOut[row] = study.held.counts?.[at] ?? 1));
  function* records(): Generator<string[]> {
    yield ['line', 'ask', 'prediction', 'held_out'];
    for (const at of examples.rows.keys()) {
      const prediction = examples.label.categories[likeliest(chances, study.classes, at)];
      yield [
        String(examples.placeOf(at).line),
        order.slice(0, asked[at]).join(' + ') || '(nothing)',
        prediction,
        String(heldOut[at]),
      ];
    }
  }
  return { out, notices: await files.writeTable(out, records(), { delimiter: examples.delimiter }) };
}
