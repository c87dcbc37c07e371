import { costsOf } from '../../cohort/costs';
import { placeName } from '../../common/errors';
import { LazyList, type Listing } from '../../common/listing';
import { type Notice, noticeIf } from '../../common/notice';
import { flags } from '../../settings/flags';
import { option } from '../../settings/option';
import { parseClassifier } from '../../tradeoff/check/classifier-file';
import { type Case, checkClassifier, type Checked } from '../../tradeoff/check/properties';
import { compileRules } from '../../tradeoff/check/rules';
import type { FractionText } from '../../tradeoff/verification';
import { analysis, type Context } from '../analysis';
import { datasetOf, featureNames, type Lines, linesOf, rowPlace } from '../feature-sets';
import { describeCheck } from './describe';
import { firstRowsOf } from './first-rows';
import * as is from '../../settings/kinds';

export const OPTIONS = {
  classifier: option(is.FILE, '<file>', 'what the classifier answers and asks', { isRequired: true }),
  ...flags('privacy', 'costs'),
};
type Own = typeof OPTIONS;

export default analysis({
  summary: 'say which of the three properties a given classifier has, and whether it is optimal',
  options: OPTIONS,
  run: check,
  runLazily: checkLazily,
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

export async function check(
  context: Context<Own>,
  { maxRows }: { maxRows?: number } = {},
): Promise<CheckResult> {
  return firstRowsOf(await checkLazily(context), maxRows);
}

async function checkLazily(context: Context<Own>): Promise<LazyCheck> {
  const { frame, settings, monitor } = context;
  const classifier = parseClassifier(context.files.read(settings.classifier));
  const dataset = await datasetOf(context);
  const lineOf = (row: number): number => rowPlace(frame, dataset, row).line;
  const costs = settings.privacy === 'match' ? undefined : costsOf(frame, settings, dataset.features);
  const { tables, asked, askedOf, counterExamples } = checkClassifier(
    dataset,
    compileRules(classifier, dataset.features, dataset.label),
    costs,
    (row) => placeName(frame.placeOf(dataset.rows[row])),
    monitor,
  );
  const describe = ({ row, table: { set, accuracy, phi } }: Case): CheckedCase => ({
    line: lineOf(row),
    features: featureNames(dataset, set),
    accuracy: accuracy(row),
    phi: phi(row),
  });
  const each = <Value>(of: (cases: Case[]) => Value): Record<Property, Value> =>
    Object.fromEntries(
      Object.entries(counterExamples).map(([property, cases]) => [property, of(cases)]),
    ) as Record<Property, Value>;
  const byRow = <Item>(itemAt: (row: number) => Item): Listing<Item> =>
    new LazyList(dataset.rows.length, itemAt);
  const asksNothing = asked.every(({ set }) => set.length === 0);
  return {
    ...each((cases) => cases.length === 0),
    rows: dataset.total,
    label: dataset.label.name,
    ...linesOf(frame),
    gamma: counterExamples.equalAccuracy.length === 0 ? askedOf(0).accuracy(0) : null,
    counterExamples: each((cases) => cases.map(describe)),
    notices: [
      ...dataset.notices,
      ...noticeIf(
        asksNothing,
        'asks-nothing',
        'This classifier asks nobody anything, so it keeps the promises trivially.',
      ),
    ],
    lines: byRow(lineOf),
    asked: byRow((row) => featureNames(dataset, askedOf(row).set)),
    sets: tables.map(({ set, accuracy, phi }) => ({
      features: featureNames(dataset, set),
      accuracy: byRow(accuracy),
      phi: byRow(phi),
    })),
  };
}
