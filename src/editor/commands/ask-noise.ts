import { type InputBoxOptions, InputBoxValidationSeverity, window } from 'vscode';
import { epsilonWords } from '../../analyses/audit/wording';
import { toProblem } from '../../common/errors';
import { editorText } from '../../common/message';
import type { Declaration } from '../../options/declaration';
import { canonicalNumber } from '../../table/values/numbers';

const readNumber = (text: string): number => Number(canonicalNumber(text.trim().replace(',', '.'), '.'));

/** `meaning` explains the value as it is typed. */
export async function askForEpsilon(
  options: InputBoxOptions,
  meaning?: (epsilon: number) => string,
): Promise<number | undefined> {
  const typed = await window.showInputBox({
    ...options,
    validateInput: (text) =>
      readNumber(text) > 0
        ? meaning && { message: meaning(readNumber(text)), severity: InputBoxValidationSeverity.Info }
        : 'ε must be a number above 0.',
  });
  return typed === undefined ? undefined : readNumber(typed);
}

interface Design {
  label: string;
  /** Each asks for a percentage. */
  questions: string[];
  declare(chances: number[]): Declaration;
}

function designsFor(answers: string[]): Design[] {
  const byAnswer = (chances: number[]): Record<string, number> =>
    Object.fromEntries(chances.map((chance, at) => [answers[at], chance]));
  return [
    {
      label: 'Forced response',
      questions: answers.map((answer) => `How many are told to say ${answer}?`),
      declare: (chances) => ({ forced: byAnswer(chances) }),
    },
    {
      label: 'An unrelated question',
      questions: [
        'How many are asked the real question?',
        ...answers.slice(0, -1).map((answer) => `How many say ${answer} to the other one?`),
      ],
      declare: ([direct, ...shares]) => ({ direct, unrelated: byAnswer(shares) }),
    },
    {
      label: 'Warner’s design',
      questions: ['How many are given the statement, and not its opposite?'],
      declare: ([direct]) => ({ design: 'warner', direct }),
    },
    {
      label: 'Unary encoding',
      questions: ['How often is a person’s own bit set?', 'How often is any other bit set?'],
      declare: ([ownBit, otherBit]) => ({ ownBit, otherBit }),
    },
  ];
}

/** The last question shows the ε that results, or why the design will not do. */
export async function askForDesign(title: string, answers: string[]): Promise<Declaration | undefined> {
  const design = await window.showQuickPick(designsFor(answers), { title, placeHolder: 'Which design?' });
  if (!design) return undefined;
  // Like the settings, it is too slow to load on activation.
  const { mechanismOf } = await import('../../roles/designs');
  const readChance = (text: string): number => readNumber(text.replace('%', '')) / 100;
  const chances: number[] = [];
  for (const question of design.questions) {
    const typed = await window.showInputBox({
      title,
      prompt: `${question} In percent.`,
      validateInput(text) {
        if (!(readChance(text) >= 0 && readChance(text) <= 1)) return 'Enter a number from 0 to 100.';
        if (chances.length < design.questions.length - 1) return undefined;
        try {
          const { epsilon } = mechanismOf(design.declare([...chances, readChance(text)]), answers);
          return {
            message: `That gives ${epsilonWords(epsilon)}.`,
            severity: InputBoxValidationSeverity.Info,
          };
        } catch (error) {
          return editorText(toProblem(error).message);
        }
      },
    });
    if (typed === undefined) return undefined;
    chances.push(readChance(typed));
  }
  return design.declare(chances);
}
