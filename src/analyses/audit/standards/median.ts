import type { Cohort } from '../../../cohort/cohort';
import type { TableInput } from '../../../cohort/input';
import { selectPeople } from '../../../cohort/people';
import { holdsScores, scoresOf } from '../../../cohort/predictions';
import { resolveRoles } from '../../../cohort/roles';
import { UserError } from '../../../common/errors';
import { flagHint, quotedColumn, say } from '../../../common/message';
import { quantilePositions } from '../../../stats/quantiles';

export interface Median {
  median: number;
  /** The lowest score above it, which as a cut-off selects exactly those above the median. */
  threshold: number;
}

/** Of everyone with a score, whether or not their category is known. Nothing, unless scores have no cut-off. */
export async function medianScore(input: TableInput): Promise<Median | undefined> {
  const { frame, settings } = input;
  if (settings.threshold !== undefined || settings.predicted?.length || settings.below) return undefined;
  const { prediction, label, count, columns } = await resolveRoles(input);
  if (prediction === undefined) return undefined;
  const column = columns.categories(prediction);
  if (!holdsScores(column, label === undefined ? undefined : columns.categories(label))) return undefined;

  const { rows, counts } = selectPeople(frame, columns, count, { prediction });
  const scores = scoresOf(frame, column);
  const people = new Map<number, number>();
  rows.forEach((row, at) => people.set(scores[row], (people.get(scores[row]) ?? 0) + (counts?.[at] ?? 1)));
  const ascending = Float64Array.from(people.keys()).sort();
  const weights = ascending.map((score) => people.get(score)!);
  const [lower, upper] = (['lower', 'upper'] as const).map(
    (side) => ascending[quantilePositions(weights, 2, side)[0]],
  );
  const threshold = ascending.find((score) => score > lower);
  if (threshold !== undefined) return { median: Number(((lower + upper) / 2).toPrecision(15)), threshold };
  throw new UserError(
    'none-above-median',
    say`Nobody’s ${quotedColumn(column.name)} is above the median, ${lower}, so there are no scoring rates to compare.`,
    say`Give the score from which people were selected${flagHint('threshold')}.`,
  );
}

/** The rule counts those above the median, whichever outcome people want. */
export function aboveMedian(cohort: Cohort, { median }: Median): Cohort {
  const names: [string, string] = [`${median} or less`, `above ${median}`];
  return { ...cohort, models: [{ ...cohort.models[0], names }], favourable: 1 };
}
