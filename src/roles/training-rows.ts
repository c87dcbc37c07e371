// Whether a given model has learnt from the very people whom it is judged on.
import { sum } from '../common/arithmetic';
import { type Notice, noticeIf } from '../common/notice';
import { percent } from '../common/words';
import { decisionsFrom } from '../table/compose/model-frame';
import type { ModelOutput } from '../table/frame';
import { matchesChecksum } from './checksum';
import type { Column } from './column';
import { codesOf, ENOUGH_ROWS, FEW, shapeOf } from './shapes';

/** A model that makes under this share of the mistakes of one answer for everyone may have memorized the rows. */
const FEW_MISTAKES = 0.2;

export function trainingRowNotices(
  model: ModelOutput,
  columns: Column[],
  label?: Column,
  count?: Column,
): Notice[] {
  const { name, checksum } = model;
  // A file with a checksum leaves nothing to guess.
  if (checksum)
    return noticeIf(
      matchesChecksum(
        checksum.value,
        checksum.fields.map((field) => columns[field]),
        count,
        true,
      ),
      'trained-on-these-rows',
      `${name} was made from these very rows, so it is right more often here than it would be on new people.`,
    );
  const accuracy = label && model.classes > 0 ? memorizedAccuracy(model, label) : undefined;
  if (accuracy === undefined) return [];
  const message = `${name} is right for ${percent(accuracy)} of these rows, so it may have been trained on them. If so, its gaps and what it needs can be quite different for new people: use rows that it has not seen.`;
  return [{ code: 'trained-on-these-rows', message }];
}

/** Each class counts as the outcome that most of its rows have, so no names are needed. */
function memorizedAccuracy(model: ModelOutput, label: Column): number | undefined {
  if (label.basis === 'open' || shapeOf(label).distinct > Math.max(FEW, model.classes)) return undefined;
  const { codes, size, blank } = codesOf(label);
  const scores = model.scores();
  const decisions = decisionsFrom(scores, scores.length / codes.length, model.cutOff ?? 0.5);
  const byClass = Array.from({ length: model.classes }, () => new Float64Array(size));
  const overall = new Float64Array(size);
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] === blank) continue;
    byClass[decisions[row]][codes[row]]++;
    overall[codes[row]]++;
  }
  const mistakesIn = (rows: Float64Array): number => sum(rows) - Math.max(...rows);
  const [own, blind] = [sum(byClass.map(mistakesIn)), mistakesIn(overall)];
  return blind >= ENOUGH_ROWS && own <= FEW_MISTAKES * blind ? 1 - own / sum(overall) : undefined;
}
