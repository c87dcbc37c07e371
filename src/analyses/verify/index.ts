import { costsOf } from '../../cohort/costs';
import type { Dataset } from '../../cohort/dataset';
import { quotedColumns, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { percent } from '../../common/words';
import { flags } from '../../settings/flags';
import { option } from '../../settings/option';
import type { BudgetOptions } from '../../tradeoff/budget';
import { verifyCosts } from '../../tradeoff/per-row/verify-costs';
import type {
  Failure,
  FractionText,
  RowPower,
  Verdict,
  Verification,
  Witness,
} from '../../tradeoff/verification';
import { verify } from '../../tradeoff/verify';
import { Allowance, type Effort, limitNotices } from '../allowance';
import { analysis, type Context } from '../analysis';
import { aloneShare, type FeatureRequests, summarizeRequests } from '../feature-requests';
import { datasetOf, featureNames, type Lines, linesOf, rowPlace, valuesAt } from '../feature-sets';
import { leakNotices } from '../leaks';
import { verifyDocument } from './describe';
import * as is from '../../settings/kinds';

export const OPTIONS = {
  pruning: option(is.oneOf(['full', 'paper']), '<rules>', 'our search, or the paper’s', { default: 'full' }),
  ...flags('privacy', 'costs', 'work', 'budget'),
};
type Own = typeof OPTIONS;

export default analysis({
  summary: 'say whether a table forces a trade-off between equal accuracy, need-to-know and equal privacy',
  options: OPTIONS,
  run: verifyTable,
  describe: (result) => verifyDocument(result),
  gate: ({ verdict }) =>
    (({ 'no-trade-off': 'passed', 'trade-off': 'failed', undecided: 'unsettled' }) as const)[verdict],
  toLint: (verdict) => ({ verdict }),
  mostRows: 20,
});

/** Each is over ten seconds of one core on the tables whose steps are quickest. */
const STEPS_PER_WORK = { match: 2e9, count: 1e9, cost: 1e9 };

export interface VerifyParams {
  maxFailures?: number;
  /** How many rows of a solution under costs to list. */
  maxRows?: number;
}

/** A row that proves something, with its values for the set in question. */
export interface Evidence extends RowPower {
  line: number;
  values: string[];
}

interface Common extends Effort, Lines {
  verdict: Verdict;
  rows: number;
  label: string;
  features: string[];
  notices: Notice[];
}

export interface MatchResult extends Common, Omit<Verification, 'failures'> {
  privacy: 'match';
  failures: Failure<Evidence>[];
}

export interface CostResult extends Common {
  privacy: 'count' | 'cost';
  /** `sets` and `lines` have an entry for each row. */
  solution: {
    cost: string;
    gamma: FractionText;
    usage: FeatureRequests['sets'];
    sets: string[][];
    lines: number[];
  } | null;
  /** The lines of the rows that prove a trade-off. */
  conflict: number[];
  search: { examined: string; largestCandidate: number; milliseconds: number };
}

export type VerifyResult = MatchResult | CostResult;

export async function verifyTable(context: Context<Own>, params: VerifyParams = {}): Promise<VerifyResult> {
  const { privacy } = context.settings;
  const dataset = await datasetOf(context);
  const common = {
    rows: dataset.total,
    label: dataset.label.name,
    features: dataset.features.map(({ name }) => name),
  };
  const allowance = new Allowance(context, STEPS_PER_WORK[privacy]);
  const result =
    privacy === 'match'
      ? verifyMatch(context, dataset, params, common, allowance.next())
      : verifyByCost(context, dataset, params, { ...common, privacy }, allowance.next());
  const { effort } = allowance;
  return {
    ...result,
    ...linesOf(context.frame),
    ...effort,
    notices: [...leakNotices(dataset), ...result.notices, ...limitNotices(effort)],
  };
}

type Given = 'rows' | 'label' | 'features';

function verifyByCost(
  { frame, settings }: Context,
  dataset: Dataset,
  { maxRows }: VerifyParams,
  given: Pick<CostResult, Given | 'privacy'>,
  budget: BudgetOptions,
): Omit<CostResult, keyof Effort> {
  const costs = costsOf(frame, settings, dataset.features);
  const { verdict, solution, conflict = [], examined, ...search } = verifyCosts(dataset, costs, budget);
  const lineOf = (row: number): number => rowPlace(frame, dataset, row).line;
  const result = {
    verdict,
    ...given,
    notices: dataset.notices,
    search: { ...search, examined: String(examined) },
    conflict: conflict.map(lineOf),
  };
  if (!solution) return { ...result, solution: null };
  const { assignment, ...found } = solution;
  const names = assignment.sets.map((set) => featureNames(dataset, set));
  const listed = Array.from(assignment.setOf.subarray(0, maxRows));
  const message =
    'Most people are alone in the cell that they are predicted from. That accuracy is memory of these rows, and says little about the next person.';
  return {
    ...result,
    notices: [
      ...dataset.notices,
      ...noticeIf(aloneShare(dataset, assignment) > 0.5, 'witness-small-cells', message),
    ],
    solution: {
      ...found,
      usage: summarizeRequests(dataset, assignment).sets,
      sets: listed.map((set) => names[set]),
      lines: listed.map((_, row) => lineOf(row)),
    },
  };
}

function verifyMatch(
  { frame, settings: { pruning } }: Context<Own>,
  dataset: Dataset,
  params: VerifyParams,
  given: Pick<Common, Given>,
  budget: BudgetOptions,
): Omit<MatchResult, keyof Effort> {
  const { maxFailures = 100 } = params;
  const { features } = given;
  const { verdict, witnesses, failures, search } = verify(dataset, { pruning, maxFailures, ...budget });
  return {
    verdict,
    ...given,
    privacy: 'match',
    witnesses,
    notices: [...dataset.notices, ...memoryNotices(witnesses)],
    search,
    failures: failures.map((failure) => {
      const set = failure.features.map((name) => features.indexOf(name));
      const evidence = ({ row, phi }: RowPower): Evidence => ({
        ...rowPlace(frame, dataset, row),
        phi,
        values: valuesAt(dataset, set, row),
      });
      return failure.clause === 1
        ? { ...failure, lower: evidence(failure.lower), higher: evidence(failure.higher) }
        : { ...failure, at: evidence(failure.at) };
    }),
  };
}

function memoryNotices(witnesses: Witness[]): Notice[] {
  const [first, ...others] = witnesses.filter(({ alone }) => alone > 0.5);
  if (!first) return [];
  const message = say`Under ${quotedColumns(first.features)}, ${percent(first.alone, 0)} of people are alone in their cell${others.length > 0 ? `, and most are under ${others.length} more of the witnesses` : ''}. That accuracy is memory of these rows, and says little about the next person.`;
  return [{ code: 'witness-small-cells', message }];
}
