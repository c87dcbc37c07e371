import { DEFAULTS } from '../common/defaults';
import type { Notice } from '../common/notice';
import { percent, quotedList } from '../common/words';
import type { Failure, Pruning, RowPower, Verification, Witness } from '../tradeoff/verification';
import { verify } from '../tradeoff/verify';
import type { JobContext } from './context';
import { datasetOf, rowPlace, valuesAt } from './dataset';

export interface VerifyParams {
  pruning?: Pruning;
  /** In place of the settings' budget, to go on with an undecided search. */
  budget?: number;
  maxFailures?: number;
}

/** A row that proves something, with its values for the set in question. */
export interface Evidence extends RowPower {
  line: number;
  values: string[];
}

export interface VerifyResult extends Omit<Verification, 'failures'> {
  rows: number;
  label: string;
  features: string[];
  failures: Failure<Evidence>[];
  budget: number;
  notices: Notice[];
}

export function verifyTable(context: JobContext, params: VerifyParams): VerifyResult {
  const { table, settings, monitor } = context;
  const { pruning = 'full', maxFailures = 100, budget = settings.budget ?? DEFAULTS.budget } = params;
  const dataset = datasetOf(context);
  const { verdict, witnesses, failures, search } = verify(dataset, {
    pruning,
    budgetSeconds: budget,
    maxFailures,
    monitor,
  });
  const features = dataset.features.map(({ name }) => name);
  return {
    verdict,
    rows: dataset.total,
    label: dataset.label.name,
    features,
    witnesses,
    notices: [...dataset.notices, ...memoryNotices(witnesses)],
    budget,
    search,
    failures: failures.map((failure) => {
      const set = failure.features.map((name) => features.indexOf(name));
      const evidence = ({ row, phi }: RowPower): Evidence => ({
        ...rowPlace(table, dataset, row),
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
  return [
    {
      code: 'witness-small-cells',
      message: `Under ${quotedList(first.features)}, ${percent(first.alone, 0)} of people are alone in their cell${others.length > 0 ? `, and most are under ${others.length} more of the witnesses` : ''}. That accuracy is memory of these rows, and says little about the next person.`,
    },
  ];
}
