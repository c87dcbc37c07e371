import type { Examples, Labelled } from '../../cohort/cohort';
import type { Classes } from '../../cohort/features/features';
import { withInputs } from '../../cohort/features/inputs';
import { wholePart } from '../../cohort/people/parts';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, say } from '../../common/message';
import { answeredBy } from '../../tradeoff/held-out/answered';
import { commonClasses } from '../../tradeoff/held-out/questionnaire';
import type { Host, Written } from '../analysis';
import { stopAtEvidentLeaks } from '../leak-stops';
import { choose, obstacleTo, type PolicyOptions } from './choice';
import { instructionsOf } from './describe-rules';
import { pricePolicies } from './policies';

type ExportOptions = PolicyOptions & { out: string };

function examplesToPrice(cohort: Labelled<Classes>): Examples {
  const examples = withInputs(cohort);
  stopAtEvidentLeaks(examples);
  const obstacle = obstacleTo(examples);
  if (obstacle) throw new UserError('not-priced', 'There are no questions to write.', obstacle);
  return examples;
}

/** For a file that leaves the table's holder, and so names no class that few people have. */
export function examplesToShare(cohort: Labelled<Classes>): Examples {
  const examples = examplesToPrice(cohort);
  if (commonClasses(examples).length > 1) return examples;
  throw new UserError(
    'not-priced',
    say`There is nothing to decide: ${quotedColumn(examples.label.name)} does not have two values that five people share.`,
    say`Add rows, or choose another label${flagHint('label')}.`,
  );
}

/** The order of the questions and when to stop, as a table to read from the top. */
export async function writeRules(
  cohort: Labelled<Classes>,
  options: ExportOptions,
  host: Host,
): Promise<Written> {
  const { delimiter } = examplesToShare(cohort);
  const { asNeeded } = pricePolicies(cohort, options, host).policies!;
  if (!asNeeded.isByHand)
    throw new UserError(
      'not-priced',
      'No rules to follow by hand were found that decide for everyone within the loss that you allow.',
      say`Save the questionnaire, which holds a model for the rest${flagHint('questionnaire')}, or allow a larger loss${flagHint('maxLoss')}.`,
    );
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
  const [examples, { out }] = [examplesToPrice(cohort), options];
  const {
    selection: { search, costs },
    questionnaires: [questionnaire],
  } = choose(examples, options, monitor);
  const { study } = search;
  const { asked, decided } = answeredBy(examples, questionnaire, wholePart(examples.rows.length), costs);
  const heldOut = new Float64Array(examples.rows.length);
  study.held.rows.forEach((row, at) => (heldOut[row] = study.held.counts?.[at] ?? 1));
  function* records(): Generator<string[]> {
    yield ['line', 'ask', 'prediction', 'held_out'];
    for (const at of examples.rows.keys()) {
      yield [
        String(examples.placeOf(at).line),
        asked[at].map((question) => questionnaire.questions[question].column).join(' + ') || '(nothing)',
        examples.label.categories[decided[at]],
        String(heldOut[at]),
      ];
    }
  }
  return { out, notices: await files.writeTable(out, records(), { delimiter: examples.delimiter }) };
}
