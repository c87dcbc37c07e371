import { costsOf } from '../../cohort/costs';
import { type Notice, noticeIf } from '../../common/notice';
import { flags } from '../../settings/flags';
import { option } from '../../settings/option';
import { parseClassifier } from '../../tradeoff/check/classifier-file';
import { type Case, checkClassifier, type Checked } from '../../tradeoff/check/properties';
import { compileRules } from '../../tradeoff/check/rules';
import type { FractionText } from '../../tradeoff/verification';
import { analysis, type Context } from '../analysis';
import { datasetOf, featureNames, rowPlace } from '../feature-sets';
import { describeCheck } from './describe';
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
  describe: describeCheck,
});

export type Property = keyof Checked['counterExamples'];

export interface CheckedCase {
  line: number;
  features: string[];
  accuracy: FractionText;
  phi: FractionText;
}

export interface CheckResult extends Record<Property, boolean> {
  rows: number;
  label: string;
  /** The accuracy that everyone gets, if it is equal. */
  gamma: FractionText | null;
  counterExamples: Record<Property, CheckedCase[]>;
  /** These three have an entry for each row, up to the limit asked for. */
  lines: number[];
  asked: string[][];
  sets: { features: string[]; accuracy: FractionText[]; phi: FractionText[] }[];
  notices: Notice[];
}

export async function check(context: Context<Own>, params: { maxRows?: number } = {}): Promise<CheckResult> {
  const { frame, settings, monitor } = context;
  const classifier = parseClassifier(context.files.read(settings.classifier));
  const dataset = await datasetOf(context);
  const lineOf = (row: number): number => rowPlace(frame, dataset, row).line;
  const costs = settings.privacy === 'match' ? undefined : costsOf(frame, settings, dataset.features);
  const { tables, asked, counterExamples } = checkClassifier(
    dataset,
    compileRules(classifier, dataset.features, dataset.label),
    costs,
    lineOf,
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
  const shown = [...asked.keys()].slice(0, params.maxRows);
  const asksNothing = asked.every(({ set }) => set.length === 0);
  return {
    ...each((cases) => cases.length === 0),
    rows: dataset.total,
    label: dataset.label.name,
    gamma: counterExamples.equalAccuracy.length === 0 ? asked[0].accuracy(0) : null,
    counterExamples: each((cases) => cases.map(describe)),
    notices: [
      ...dataset.notices,
      ...noticeIf(
        asksNothing,
        'asks-nothing',
        'This classifier asks nobody anything, so it keeps the promises trivially.',
      ),
    ],
    lines: shown.map(lineOf),
    asked: shown.map((row) => featureNames(dataset, asked[row].set)),
    sets: tables.map(({ set, accuracy, phi }) => ({
      features: featureNames(dataset, set),
      accuracy: shown.map((row) => accuracy(row)),
      phi: shown.map(phi),
    })),
  };
}
