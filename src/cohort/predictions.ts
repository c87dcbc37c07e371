import { UserError } from '../common/errors';
import { flagHint, hint, quotedColumn, quotedValue, say } from '../common/message';
import type { Notice } from '../common/notice';
import { type Categories, categoryAt, firstPlaceOf } from '../data/categories';
import type { Columns } from '../data/columns';
import { type Frame, HEADER } from '../data/frame';
import type { Channel } from '../stats/channels/channel';
import type { Label } from './cohort';
import type { TableInput } from './input';
import { rejectPrivatized, withChannel } from './outcome-channel';
import { askAboutBlanks, filled } from './outcome-column';
import { type Binary, binaryOf, bitsOf, readOutcome, valueOf } from './outcomes';
import { pairedByData, pairedWithLabel } from './pairing';
import type { People } from './people';

/** Whether the column holds scores, which need a cut-off, rather than decisions. */
export function holdsScores(column: Categories, label?: Categories): boolean {
  const numbers = column.numbers?.filter(Number.isFinite);
  if (!numbers || (label && isSpeltLike(column, label))) return false;
  return numbers.length > 2 || !numbers.every(Number.isInteger);
}

function isSpeltLike(column: Categories, label: Categories): boolean {
  const labels = new Set(label.values.map(label.keyOf));
  return filled(column).every((value) => labels.has(label.keyOf(value)));
}

/** What a model decided for each person of a cohort. */
export interface Decisions {
  name: string;
  /** What 0 and 1 stand for, in the user's words. */
  names: [string, string];
  /** Of a 1. They are fractions only for a randomized model. */
  chances: Uint8Array | Float64Array;
  /** Where they are privatized: how the true 0 and 1 became these. */
  channel?: Channel;
  /** Where they were read from a column's values, and not from a score or a model. */
  values?: Binary;
  /** For a two-step model: the chance of a final 1 by base prediction, which `chances` then holds, and report. */
  postProcessing?: number[][];
  /** For cut-offs that read a privatized report: everyone's chance of a 1, were they truly in each group. */
  chancesByGroup?: Float64Array[];
  notices: Notice[];
}

export function readDecisions(
  input: TableInput,
  columns: Columns,
  field: number,
  people: People,
  label?: Label,
): Decisions {
  const { frame, settings } = input;
  if (settings.threshold !== undefined) {
    rejectPrivatized(input, field, 'it is read as a score with a cut-off');
    return cutOff(frame, columns, field, people, settings.threshold, settings.below);
  }
  const read = binaryPrediction(input, columns.categories(field), people, label);
  const values = label && !settings.predicted?.length ? pairedByData(input, read, label, people) : read;
  const { column, names, channel, notices } = withChannel(input, values, people);
  return { name: column.name, names, chances: bitsOf(values, people), channel, values, notices };
}

function binaryPrediction(input: TableInput, column: Categories, people: People, label?: Binary): Binary {
  const { frame, settings } = input;
  const { predicted } = settings;
  askAboutBlanks(frame, column, settings);
  if (settings.below)
    throw new UserError(
      'score-without-threshold',
      say`Low scores are to predict 1${flagHint('below')}, but no cut-off is set.`,
      say`Give one${flagHint('threshold')}.`,
    );
  if (predicted?.length)
    return binaryOf(
      column,
      predicted.map((value) => valueOf(column, value, 'predicted')),
    );
  if (holdsScores(column, label?.column)) {
    throw new UserError(
      'score-without-threshold',
      say`${quotedColumn(column.name)} holds scores, and no cut-off is set.`,
      say`Give the score from which the model predicts 1${hint('--threshold, with --below if low scores do')}.`,
      frame.placeOf(HEADER, column.field),
    );
  }
  if (!label) return readOutcome(input, column, people);
  const isOurOwn = filled(column).every((value) => label.names.includes(value));
  if (isOurOwn || isSpeltLike(column, label.column))
    return {
      ...binaryOf(
        column,
        label.column.values.filter((_, at) => label.sides[at] === 1).concat(label.names[1]),
      ),
      names: label.names,
    };
  return pairedWithLabel(frame, column, label);
}

/** Each row's score, NaN where it is empty. */
export function scoresOf(frame: Frame, column: Categories, hasCutOff = true): Float64Array {
  const scores = column.values.map((value, category) =>
    value === '' ? NaN : (column.numbers?.[category] ?? Number(column.keyOf(value))),
  );
  const odd = column.values.findIndex((value, category) => value !== '' && Number.isNaN(scores[category]));
  if (odd >= 0) {
    throw new UserError(
      'not-numbers',
      hasCutOff
        ? say`${quotedColumn(column.name)} has a cut-off, but ${quotedValue(column.values[odd])} is not a score.`
        : say`In ${quotedColumn(column.name)}, ${quotedValue(column.values[odd])} is not a number.`,
      say`Correct it, count it as empty${flagHint('missing')}, or ${hasCutOff ? 'remove the cut-off' : 'choose another column'}.`,
      firstPlaceOf(frame, column, odd),
    );
  }
  const byRow = new Float64Array(frame.rows);
  for (let row = 0; row < byRow.length; row++) byRow[row] = scores[categoryAt(column, row)];
  return byRow;
}

export function cutOff(
  frame: Frame,
  columns: Columns,
  field: number,
  { rows }: People,
  threshold: number,
  below = false,
): Decisions {
  const name = frame.names[field];
  const scores = columns.numbers(field) ?? scoresOf(frame, columns.categories(field));
  const chances = new Uint8Array(rows.length);
  for (let at = 0; at < rows.length; at++) chances[at] = Number(scores[rows[at]] >= threshold !== below);
  const isOneSided = !chances.includes(0) || !chances.includes(1);
  if (isOneSided && (threshold <= 0 || threshold > 1) && scores.every((score) => !score || score === 1)) {
    throw new UserError(
      'bad-threshold',
      say`${quotedColumn(name)} holds only 0 and 1, so a cut-off of ${threshold} treats everyone alike.`,
      'Remove the cut-off, which may be in the settings file.',
      frame.placeOf(HEADER, field),
    );
  }
  const [under, over] = [`under ${threshold}`, `${threshold} or more`];
  const message = say`All scores in ${quotedColumn(name)} are on one side of the cut-off, ${threshold}.`;
  const notices = isOneSided ? [{ code: 'one-sided-threshold', message }] : [];
  return { name, names: below ? [over, under] : [under, over], chances, notices };
}
