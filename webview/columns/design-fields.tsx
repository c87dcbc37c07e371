import type { VNode } from 'preact';
import { epsilonWords } from '../../src/analyses/audit/wording';
import { toProblem } from '../../src/common/errors';
import { editorText } from '../../src/common/message';
import type { Declaration, DesignName } from '../../src/options/declaration';
import { matrixRows } from '../../src/collect/designs';
import { mechanismOf } from '../../src/roles/designs';
import { NumberField, PERCENTAGE, POINTS } from '../fields';
import type { Choice } from '../toolkit';

export const DESIGN_CHOICES: Choice<DesignName>[] = [
  ['forced-response', 'forced response: some are dictated'],
  ['unrelated-question', 'partly to an unrelated question'],
  ['warner', 'Warner’s: some are the opposite'],
  ['unary', 'unary: a noisy bit for each answer'],
  ['matrix', 'mixed up with chances that I give'],
];

/** A matrix of more answers than this is better typed in the settings file. */
const MOST_ANSWERS = 8;

interface Props {
  design: DesignName;
  /** It may be incomplete. */
  draft: Declaration;
  answers: string[];
  onChange(draft: Declaration): void;
}

/** Its ε, or why it has none yet. */
export function outcomeOf(draft: Declaration, answers: string[]): { isSound: boolean; text: string } {
  try {
    return { isSound: true, text: `That gives ${epsilonWords(mechanismOf(draft, answers).epsilon)}.` };
  } catch (error) {
    return { isSound: false, text: `${editorText(toProblem(error).message)} Nothing changes until then.` };
  }
}

/** Asks for a design's chances in the terms of the survey. */
export function DesignFields({ design, draft, answers, onChange }: Props): VNode {
  const chance = (label: string, key: 'direct' | 'ownBit' | 'otherBit'): VNode => (
    <NumberField
      key={key}
      label={`${label} (%)`}
      value={draft[key]}
      kind={key === 'direct' ? PERCENTAGE : POINTS}
      onChange={(value) => onChange({ ...draft, [key]: value ?? undefined })}
    />
  );
  const byAnswer = (label: (answer: string) => string, key: 'forced' | 'unrelated'): VNode[] =>
    answers.slice(0, 3 * MOST_ANSWERS).map((answer) => {
      const entries = Object.entries(draft[key] ?? {});
      const isOurs = ([name]: [string, number]): boolean => name.toLowerCase() === answer.toLowerCase();
      const others = entries.filter((entry) => !isOurs(entry));
      return (
        <NumberField
          key={key + answer}
          label={`${label(answer)} (%)`}
          value={entries.find(isOurs)?.[1]}
          kind={POINTS}
          onChange={(value) =>
            onChange({
              ...draft,
              [key]: Object.fromEntries(value === null ? others : [...others, [answer, value]]),
            })
          }
        />
      );
    });
  const matrix = (): VNode[] => {
    const given = matrixRows(draft.matrix ?? [], answers.length);
    const rows = answers.map((_, truth) => answers.map((_, report) => given[truth]?.[report] ?? 0));
    return answers
      .slice(0, MOST_ANSWERS)
      .flatMap((truth, row) =>
        answers
          .slice(0, MOST_ANSWERS)
          .map((report, at) => (
            <NumberField
              key={`${row} ${at}`}
              label={`Truly ${truth}, reports ${report} (%)`}
              value={rows[row][at]}
              kind={POINTS}
              onChange={(value) =>
                onChange({ categories: answers, matrix: rows.with(row, rows[row].with(at, value ?? 0)) })
              }
            />
          )),
      );
  };
  const fields: Record<DesignName, () => VNode[]> = {
    'forced-response': () => byAnswer((answer) => `Told to say ${answer}`, 'forced'),
    'unrelated-question': () => [
      chance('Asked the real question', 'direct'),
      ...byAnswer((answer) => `Say ${answer} to the other one`, 'unrelated'),
    ],
    warner: () => [chance('Given the statement, not its opposite', 'direct')],
    unary: () => [chance('A person’s own bit is set', 'ownBit'), chance('Any other bit is set', 'otherBit')],
    matrix,
  };
  return (
    <>
      {fields[design]()}
      <span role="status">{outcomeOf(draft, answers).text}</span>
    </>
  );
}
