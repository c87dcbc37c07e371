import { sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { quotedColumn, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { grouped, headcount } from '../../common/words';
import type { Column } from '../../roles/column';
import type { Roles } from '../../roles/roles';
import { type People, rowNumbers } from './people';
import type { Persons } from './persons';

export interface Weighting {
  column: string;
  /** Kish's (Σ d)² / Σ d²: so many people of equal weight would be as informative. */
  effectiveRows: number;
}

export interface Weighted {
  /** Never counts: a weight makes a row matter more, and no surer. Their mean over the people is 1. */
  surveyWeights?: Float64Array;
  /** In a table of sums, where a row's people differ in weight: the mean of their squares. */
  squaredWeights?: Float64Array;
  weighting?: Weighting;
}

export function readWeights({ weight: source, sums }: Roles, people: People): Weighted {
  if (!source) return {};
  const column = source.name;
  const read = (from: Column): Float64Array => {
    const weights = rowNumbers(from, people);
    const at = weights.findIndex((weight) => !(weight >= 0 && weight < Infinity));
    if (at < 0) return weights;
    const what = Number.isNaN(weights[at]) ? 'empty' : weights[at] < 0 ? 'negative' : 'not a number';
    throw new UserError(
      'bad-weight',
      say`The survey weight in ${quotedColumn(from.name)} is ${what}.`,
      'Give every row a number from 0 up. A weight of 0 leaves the row out.',
      from.placeOf(people.rows[at]),
    );
  };
  const meanOf = (values: Float64Array): number =>
    values.reduce((mean, value, at) => mean + value * ((people.counts?.[at] ?? 1) / people.total), 0);
  const weights = read(source);
  const mean = meanOf(weights);
  if (mean === 0) {
    const place = source.placeOf();
    throw new UserError(
      'bad-weight',
      say`Every weight in ${quotedColumn(column)} is 0.`,
      'Choose another column.',
      place,
    );
  }
  const surveyWeights = weights.map((weight) => weight / mean);
  const squaredWeights = sums && read(sums.productOf(source, source)).map((square) => square / mean ** 2);
  const effectiveRows = people.persons
    ? effectivePeople(people.persons, surveyWeights)
    : people.total / meanOf(squaredWeights ?? surveyWeights.map((weight) => weight ** 2));
  return { surveyWeights, squaredWeights, weighting: { column, effectiveRows } };
}

/** A person's weight is the mean of their rows'. */
function effectivePeople({ codes, count }: Persons, weights: Float64Array): number {
  const [totals, rows] = [new Float64Array(count), new Float64Array(count)];
  codes.forEach((person, row) => {
    totals[person] += weights[row];
    rows[person]++;
  });
  const own = totals.map((total, person) => total / rows[person]);
  return sum(own) ** 2 / sum(own.map((weight) => weight ** 2));
}

export function weightNotices({
  weighting,
  total,
  persons,
}: Weighted & Pick<People, 'total' | 'persons'>): Notice[] {
  if (!weighting) return [];
  const message = say`Weighted by ${quotedColumn(weighting.column)}: these ${headcount(persons?.count ?? total)} have an effective sample size of ${grouped(weighting.effectiveRows)}. Clusters and design strata are not modelled, so a clustered sample is less sure than this.`;
  return [{ code: 'weighted', message }];
}
