import type { Classes, Labelled } from '../../cohort/cohort';
import { costsOf } from '../../cohort/features/features';
import { placeName } from '../../common/errors';
import { LazyList, type Listing } from '../../common/listing';
import { type Notice, noticeIf } from '../../common/notice';
import { flags } from '../../options/flags';
import * as is from '../../options/kinds';
import { option } from '../../options/option';
import { parseClassifier } from '../../tradeoff/exact/check/classifier-file';
import { checkClassifier, type Checked, type RowUnderSet } from '../../tradeoff/exact/check/properties';
import { compileRules } from '../../tradeoff/exact/check/rules';
import type { FractionText } from '../../tradeoff/exact/results';
import { analysis, type Chosen, command, type Host } from '../analysis';
import { EXAMPLES, featureNames, type Lines, linesOf } from '../feature-sets';
import { describeCheck } from './describe';
import { firstRowsOf } from './first-rows';

export const OPTIONS = {
  classifier: option(is.FILE, '<file>', 'what the classifier answers and asks', { isRequired: true }),
  ...flags('privacy', 'costs'),
};
type CheckOptions = Chosen<typeof OPTIONS>;

export default command(analysis({ options: OPTIONS, needs: EXAMPLES, run: check }), {
  summary: 'say which of the three properties a given classifier has, and whether it is optimal',
  runLazily: analysis({ options: OPTIONS, needs: EXAMPLES, run: checkLazily }).run,
  describe: describeCheck,
});

export type Property = keyof Checked['counterExamples'];

export interface CheckedCase {
  line: number;
  features: string[];
  accuracy: FractionText;
  phi: FractionText;
}

interface Findings extends Record<Property, boolean>, Lines {
  rows: number;
  label: string;
  /** The accuracy that everyone gets, if it is equal. */
  gamma: FractionText | null;
  counterExamples: Record<Property, CheckedCase[]>;
  notices: Notice[];
}

export interface LazyCheck extends Findings {
  lines: Listing<number>;
  asked: Listing<string[]>;
  sets: { features: string[]; accuracy: Listing<FractionText>; phi: Listing<FractionText> }[];
}

export interface CheckResult extends Findings {
  /** These three have an entry for each row, up to the limit asked for. */
  lines: number[];
  asked: string[][];
  sets: { features: string[]; accuracy: FractionText[]; phi: FractionText[] }[];
}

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
