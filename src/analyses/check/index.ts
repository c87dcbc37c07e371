import type { Labelled } from '../../cohort/cohort';
import { type Classes, costsOf } from '../../cohort/features/features';
import { placeName } from '../../common/errors';
import { LazyList, type Listing } from '../../common/listing';
import { noticeIf } from '../../common/notice';
import { FEATURE_FLAGS, flags } from '../../options/flags';
import { ignoredCosts } from '../../options/ignored';
import * as is from '../../options/kinds';
import { option } from '../../options/option';
import { parseClassifier } from '../../tradeoff/exact/check/classifier-file';
import { checkClassifier, type RowUnderSet } from '../../tradeoff/exact/check/properties';
import { compileRules } from '../../tradeoff/exact/check/rules';
import { analysis, type Chosen, command, type Host } from '../analysis';
import { EXAMPLES, featureNames, linesOf } from '../examples';
import { describeCheck } from './describe';
import { type CheckedCase, type CheckResult, firstRowsOf, type LazyCheck, type Property } from './result';

export const OPTIONS = {
  classifier: option(is.FILE, '<file>', 'what the classifier answers and asks', { isRequired: true }),
  ...flags('privacy', 'costs'),
  ...FEATURE_FLAGS,
};
type CheckOptions = Chosen<typeof OPTIONS>;

export default command(analysis({ options: OPTIONS, needs: EXAMPLES, run: check }), {
  summary: 'say which of the three properties a given classifier has, and whether it is optimal',
  examples: [
    [
      'Which promises does this classifier keep?',
      'check four-rows.csv --classifier four-rows.classifier.json',
    ],
    [
      'The same, if privacy is the number of features asked for',
      'check four-rows.csv --classifier four-rows.classifier.json --privacy count',
    ],
  ],
  mainFlags: ['label', 'features', 'exclude', 'count', 'bins', 'privacy', 'costs'],
  ignores: ({ chosen }) => ignoredCosts(chosen),
  runLazily: analysis({ options: OPTIONS, needs: EXAMPLES, run: checkLazily }).run,
  describe: describeCheck,
});

function check(
  cohort: Labelled<Classes>,
  options: CheckOptions & { maxRows?: number },
  host: Host,
): CheckResult {
  return firstRowsOf(checkLazily(cohort, options, host), options.maxRows);
}

function checkLazily(cohort: Labelled<Classes>, options: CheckOptions, { files, monitor }: Host): LazyCheck {
  const classifier = parseClassifier(files.read(options.classifier));
  const examples = cohort.withFeatures();
  const lineOf = (row: number): number => examples.placeOf(row).line;
  const costs = options.privacy === 'match' ? undefined : costsOf(examples, options.privacy);
  const { tables, asked, askedOf, counterExamples } = checkClassifier(
    examples,
    compileRules(classifier, examples.features, examples.label),
    costs,
    (row) => placeName(examples.placeOf(row)),
    monitor,
  );
  const describe = ({ row, table: { set, accuracy, phi } }: RowUnderSet): CheckedCase => ({
    line: lineOf(row),
    features: featureNames(examples, set),
    accuracy: accuracy(row),
    phi: phi(row),
  });
  const each = <Value>(of: (cases: RowUnderSet[]) => Value): Record<Property, Value> =>
    Object.fromEntries(
      Object.entries(counterExamples).map(([property, cases]) => [property, of(cases)]),
    ) as Record<Property, Value>;
  const byRow = <Item>(itemAt: (row: number) => Item): Listing<Item> =>
    new LazyList(examples.rows.length, itemAt);
  const asksNothing = asked.every(({ set }) => set.length === 0);
  return {
    ...each((cases) => cases.length === 0),
    rows: examples.total,
    label: examples.label.name,
    ...linesOf(examples),
    gamma: counterExamples.equalAccuracy.length === 0 ? askedOf(0).accuracy(0) : null,
    counterExamples: each((cases) => cases.map(describe)),
    notices: [
      ...examples.notices,
      ...noticeIf(
        asksNothing,
        'asks-nothing',
        'This classifier asks nobody anything, so it keeps the promises trivially.',
      ),
    ],
    lines: byRow(lineOf),
    asked: byRow((row) => featureNames(examples, askedOf(row).set)),
    sets: tables.map(({ set, accuracy, phi }) => ({
      features: featureNames(examples, set),
      accuracy: byRow(accuracy),
      phi: byRow(phi),
    })),
  };
}
