import { UserError } from '../common/errors';
import { quotedColumn, say } from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import { grouped, plural } from '../common/words';
import type { Columns } from '../data/columns';
import { HEADER } from '../data/frame';
import { optionalField } from '../data/names';
import type { Settings } from '../settings/options';
import type { TableInput } from './input';
import { rowNumbers } from './row-numbers';
import type { People } from './people';
import { productField, productFields } from './sums';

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

export function readWeights({ frame, settings }: TableInput, columns: Columns, people: People): Weighted {
  const field = optionalField(frame, settings, 'weight');
  if (field === undefined) return {};
  const column = frame.names[field];
  const read = (from: number): Float64Array => {
    const weights = rowNumbers(columns, from, people);
    const at = weights.findIndex((weight) => !(weight >= 0 && weight < Infinity));
    if (at < 0) return weights;
    const what = Number.isNaN(weights[at]) ? 'empty' : weights[at] < 0 ? 'negative' : 'not a number';
    throw new UserError(
      'bad-weight',
      say`The survey weight in ${quotedColumn(frame.names[from])} is ${what}.`,
      'Give every row a number from 0 up. A weight of 0 leaves the row out.',
      frame.placeOf(people.rows[at], from),
    );
  };
  const meanOf = (values: Float64Array): number =>
    values.reduce((mean, value, at) => mean + value * ((people.counts?.[at] ?? 1) / people.total), 0);
  const weights = read(field);
  const mean = meanOf(weights);
  if (mean === 0) {
    const place = frame.placeOf(HEADER, field);
    throw new UserError(
      'bad-weight',
      say`Every weight in ${quotedColumn(column)} is 0.`,
      'Choose another column.',
      place,
    );
  }
  const surveyWeights = weights.map((weight) => weight / mean);
  const squaredWeights =
    productFields(frame, settings).length > 0
      ? read(productField(frame, [settings.weight!, settings.weight!])).map((square) => square / mean ** 2)
      : undefined;
  const effectiveRows = people.total / meanOf(squaredWeights ?? surveyWeights.map((weight) => weight ** 2));
  return { surveyWeights, squaredWeights, weighting: { column, effectiveRows } };
}

export function weightNotices({ weighting, total }: Weighted & Pick<People, 'total'>): Notice[] {
  if (!weighting) return [];
  const message = say`Weighted by ${quotedColumn(weighting.column)}: these ${plural(total, 'person', 'people')} have an effective sample size of ${grouped(weighting.effectiveRows)}. Clusters and design strata are not modelled, so a clustered sample is less sure than this.`;
  return [{ code: 'weighted', message }];
}

export function ignoredWeightNotices({ weight }: Settings): Notice[] {
  const message = say`This cannot honour the survey weights in ${quotedColumn(weight ?? '')}: its figures describe these rows, each person counted once.`;
  return noticeIf(weight !== undefined, 'weights-ignored', message);
}
