import { UserError } from '../common/errors';
import { type Message, quotedColumn, quotedColumns, say } from '../common/message';
import type { Columns } from '../data/columns';
import { asWritten, type Column } from '../data/frame';
import { probabilityMechanism } from '../stats/channels/probabilities';
import type { GroupPart } from './crossing';
import type { TableInput } from './input';
import type { People } from './people';
import { numberIn, rowNumbers } from './row-numbers';
import { fieldsOf } from './spread-fields';
import { productField, productFields } from './sums';
import type { Weighted } from './survey-weights';

/** Probabilities that were rounded one by one may miss their total by this share of it. */
export const SUM_TOLERANCE = 0.03 + 1e-9;

const isWhole = (total: number): boolean =>
  Math.abs(total - 1) <= SUM_TOLERANCE || Math.abs(total / 100 - 1) <= SUM_TOLERANCE;

/** A row with none is a person who did not report. */
export function readProbabilities(input: TableInput, columns: Columns, people: People & Weighted): GroupPart {
  const { frame, settings } = input;
  const { rows, counts, surveyWeights } = people;
  const fields = fieldsOf(frame, settings, 'groupProbabilities');
  const names = fields.map((field) => frame.names[field]);
  const width = fields.length;
  const given = fields.map((field) => rowNumbers(columns, field, people));
  const [shares, first] = [new Float64Array(rows.length * width), new Uint16Array(rows.length)];
  const refuse = (message: Message, at: number, field: number): never => {
    const remedy =
      'Each row’s probabilities must add up to 1, or to 100. Name every group’s column, and leave them all empty where they are not known.';
    throw new UserError('bad-probabilities', message, remedy, frame.placeOf(rows[at], field));
  };
  for (let at = 0; at < rows.length; at++) {
    let total = 0;
    let filled = 0;
    for (let group = 0; group < width; group++) {
      const value = given[group][at];
      if (Number.isNaN(value)) continue;
      if (value < 0 || value === Infinity)
        refuse(
          say`The probability in ${quotedColumn(names[group])} is ${value < 0 ? 'negative' : 'not a number'}.`,
          at,
          fields[group],
        );
      total += shares[at * width + group] = value;
      filled++;
    }
    if (filled === 0) first[at] = width;
    else if (isWhole(total)) for (let group = 0; group < width; group++) shares[at * width + group] /= total;
    else
      refuse(
        say`The probabilities in ${quotedColumns(names)} add up to ${Number(total.toPrecision(4))}.`,
        at,
        fields[0],
      );
  }

  const productsBy = (...weight: string[]): Float64Array => {
    const typed = settings.groupProbabilities!;
    const pairs = typed.flatMap((a) =>
      typed.map((b) => rowNumbers(columns, productField(frame, [...weight, a, b]), people)),
    );
    return new Float64Array(rows.length * pairs.length).map(
      (_, at) => pairs[at % pairs.length][Math.floor(at / pairs.length)] || 0,
    );
  };
  const once = productFields(frame, settings).length > 0 ? productsBy() : undefined;
  const products = once && settings.weight !== undefined ? productsBy(settings.weight) : once;
  const massOf = (at: number): number => (counts ? counts[at] : 1) * (surveyWeights ? surveyWeights[at] : 1);
  return {
    names,
    reports: { first, width, shares, products },
    response: probabilityMechanism(shares, width, massOf, once),
    notices: [],
  };
}

const ROWS_TRIED = 200;

/** The first run of adjacent columns whose numbers sum to 1, or to 100, in the first rows. They are only ever offered. */
export async function likelyProbabilities({ frame, monitor }: TableInput): Promise<string[] | undefined> {
  const loaded = await frame.load([...frame.names.keys()], monitor);
  const rows = Array.from({ length: Math.min(frame.rows, ROWS_TRIED) }, (_, row) => row);
  const numbersOf = (column: Column): number[] => {
    if (column.kind === 'numeric') return rows.map((row) => column.values[row]);
    const { spellings, codes } = asWritten(column);
    return rows.map((row) => numberIn(spellings[codes[row]]));
  };
  const columns = loaded.map(numbersOf);
  const mayBeOne = (values: number[]): boolean =>
    values.every((value) => !(value < 0 || value > 100)) &&
    values.some((value) => value > 0 && value !== 1 && value < 100);
  for (let start = 0; start < columns.length; start++) {
    let best: number | undefined;
    let [totals, leastMiss] = [rows.map(() => 0), Infinity];
    for (let end = start; end < columns.length && mayBeOne(columns[end]); end++) {
      totals = totals.map((total, row) => total + (columns[end][row] || 0));
      const filled = totals.filter((total) => total > 0);
      if (end === start || !filled.every(isWhole)) continue;
      // A small last group fits within the tolerance too, and belongs if it brings the sums closer.
      const miss = filled.reduce((sum, total) => sum + Math.abs((total > 2 ? total / 100 : total) - 1), 0);
      if (miss < leastMiss) [best, leastMiss] = [end, miss];
    }
    if (best !== undefined) return frame.names.slice(start, best + 1);
  }
  return undefined;
}
