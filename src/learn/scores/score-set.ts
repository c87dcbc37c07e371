import { type Feature, withBins } from '../../cohort/bins';
import { readDataset } from '../../cohort/dataset';
import type { TableInput } from '../../cohort/input';
import { attributeOf, type People } from '../../cohort/people';
import { resolveRoles } from '../../cohort/roles';
import { sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, quotedValue, say } from '../../common/message';
import { noticeIf } from '../../common/notice';
import { loadColumns } from '../../data/columns';
import { HEADER } from '../../data/frame';
import { readGivenPredictions, type TrainingSet, withoutGroups } from '../training-set';

/** A table whose prediction column is a score. Its other columns serve only the methods that read no group. */
export async function readScoreSet(input: TableInput): Promise<TrainingSet> {
  const { frame, settings } = input;
  const field = (await resolveRoles(input)).prediction;
  if (field === undefined)
    throw new UserError(
      'no-prediction',
      'No column is named like a score.',
      say`Choose the column with the model’s scores${flagHint('prediction')}.`,
    );
  const column = (await loadColumns(input, [field])).categories(field);
  const notScores = (): UserError =>
    new UserError(
      'not-scores',
      say`Cut-offs need a score, and ${quotedColumn(column.name)} does not hold three or more different numbers and nothing else.`,
      say`Choose the column with the model’s scores${flagHint('prediction')}, or mend its decisions in two steps${flagHint('method', 'two-step')}.`,
      frame.placeOf(HEADER, field),
    );
  if (!column.numbers || column.numbers.filter(Number.isFinite).length < 3) throw notScores();

  // A cohort reads a score through a threshold, and any will do to find who has one.
  const { threshold } = settings;
  const set = await readGivenPredictions({
    ...input,
    settings: { ...settings, threshold: threshold ?? 0.5 },
  });
  const score = attributeOf(column, set);
  const scores = Float64Array.from(score.codes, (code) => score.numbers![code]);
  const isTold = threshold !== undefined || settings.below !== undefined;
  const below = isTold ? !!settings.below : fallsWithLabel(scores, set);
  const features = await otherFeatures(input, column.name, set.label.column.name, set);
  return {
    ...set,
    source: { kind: 'scores', score, scores, below, threshold, features },
    notices: [
      ...set.notices.filter(({ code }) => threshold !== undefined || code !== 'one-sided-threshold'),
      ...noticeIf(
        below && !isTold,
        'low-scores',
        say`Low values of ${quotedColumn(column.name)} go with ${quotedValue(set.label.names[1])}, so they are taken to predict it.`,
      ),
    ],
  };
}

/** By the side of the median, which no outlier can sway. */
function fallsWithLabel(scores: Float64Array, { label: { bits }, counts, total }: TrainingSet): boolean {
  const median = scores.toSorted()[scores.length >> 1];
  const rate = sum(scores.map((_, row) => bits[row] * (counts?.[row] ?? 1))) / total;
  return (
    sum(scores.map((score, row) => Math.sign(score - median) * (bits[row] - rate) * (counts?.[row] ?? 1))) < 0
  );
}

async function otherFeatures(
  input: TableInput,
  prediction: string,
  label: string,
  people: People,
): Promise<Feature[]> {
  const exclude = [...(input.settings.exclude ?? []), prediction];
  const settings = { ...input.settings, prediction, label, exclude };
  try {
    const { features, columns } = await readDataset(await withoutGroups({ ...input, settings }), 'numbers');
    return features.map(({ field, bins }) => {
      const attribute = attributeOf(columns.categories(field), people);
      return bins ? withBins(attribute, bins) : attribute;
    });
  } catch (error) {
    if (error instanceof UserError && error.code === 'no-features') return [];
    throw error;
  }
}
