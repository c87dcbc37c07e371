import * as v from 'valibot';
import { decisionOf, Player } from '../../collect/next-step';
import type { Question, Questionnaire } from '../../collect/questionnaire';
import { UserError } from '../../common/errors';
import { parseJsonFile } from '../../common/json-file';
import type { Cell } from './input-values';
import { type LibraryInput, type LibraryModel, scoresPerRow, UNDER_HALF } from './library-model';

const REMEDY = 'Use an intact copy, or write the questionnaire again.';
/** Users may edit or delete the figures, and no decision rests on them. */
const CHECKSUM = v.fallback(
  v.optional(v.object({ columns: v.array(v.string()), value: v.number() })),
  undefined,
);

/** A cell as a form's answer. Only its table knows which number "1,234" is. */
export const answerIn = (question: Question, { text, number = NaN }: Cell): string | number =>
  Number.isFinite(number) && (question.kind === 'number' || question.bins) ? number : text;

/** A questionnaire as a model. Each row fills in the form, and gets the chances with which it ends. */
export function readQuestionnaire(text: string): LibraryModel {
  const schema = v.custom<Questionnaire>(() => true);
  const questionnaire = parseJsonFile(text, { file: 'model', version: 1, schema, remedy: REMEDY });
  const player = playerOf(questionnaire);
  const { questions, classes, measured } = questionnaire;
  // One that imitates a model has that model's decisions for its label, and no column.
  const learnt = !measured?.isAgreement && {
    label: questionnaire.label,
    checksum: v.parse(CHECKSUM, measured?.checksum),
  };
  const output = {
    kind: 'chances',
    classes: classes.length,
    names: classes,
    ...learnt,
    isSettled: true,
  } as const;
  const width = scoresPerRow(output);
  return {
    library: 'Fair Audit',
    inputs: questions.map((question, at): LibraryInput => ({
      name: question.column,
      takes: 'number',
      categories: question.kind === 'choice' ? question.choices : undefined,
      isRead: true,
      take(cell) {
        const { value, isUnknown } = player.readers[at](answerIn(question, cell));
        return { value, fault: isUnknown && cell.text !== '' ? 'unseen' : undefined };
      },
    })),
    output,
    scorerOf: async (columns) => async (rows, fills) => {
      const scores = new Float64Array(rows.length * width);
      rows.forEach((row, at) => {
        const chances = player.play((question) => {
          const { values, codes } = columns[question];
          return (fills?.get(question) ?? values[codes![row]]) as number;
        }).chances!;
        if (width > 1) scores.set(chances, at * width);
        else
          scores[at] =
            decisionOf(chances) === 1 ? Math.max(chances[1], 0.5) : Math.min(chances[1], UNDER_HALF);
      });
      return scores;
    },
  };
}

function playerOf(questionnaire: Questionnaire): Player {
  try {
    return new Player(questionnaire);
  } catch (error) {
    throw new UserError('bad-model', (error as Error).message, REMEDY);
  }
}
