import type { Question } from './questionnaire';
import { foldCase, isPlaceholder, quantityOf, typedQuantity } from './spellings';

/** What the rules see of an answer: its number, NaN if it has none; or its position among the choices. */
export interface Read {
  value: number;
  isUnknown: boolean;
}

export const SKIPPED = -1;
export const NO_CHOICE = -2;

/** Reads the answers to one question as the table's cells were read. */
export function readerOf(question: Question, caseSensitive: boolean): (answer: string | number) => Read {
  const { decimal = '.', recode = [], needsAnswer = false } = question;
  const { choices = [], isNumeric = false, bins = undefined } = question.kind === 'choice' ? question : {};
  const fold = (text: string): string => foldCase(text.trim(), caseSensitive);
  /** By its text, and then by its number. A text that is folded never begins with a space. */
  const finderOf = (values: string[], byNumber: boolean) => {
    const positions = new Map<string, number>();
    values.forEach((value, at) => {
      const quantity = byNumber && typedQuantity(value.trim(), decimal);
      if (quantity) positions.set(` ${quantity.number}`, at);
      positions.set(fold(value), at);
    });
    return (text: string, number?: string): number | undefined =>
      positions.get(fold(text)) ?? positions.get(` ${number}`);
  };
  const findChoice = finderOf(choices, isNumeric);
  const findRecoded = finderOf(
    recode.map(([given]) => given),
    isNumeric || question.kind === 'number',
  );
  const numberIn = (answer: string | number): string | undefined => {
    if (typeof answer === 'number') return Number.isFinite(answer) ? String(answer) : undefined;
    const text = answer.trim().replace(/^'(?=[+-])/, '');
    const quantity = quantityOf(text, decimal) ?? typedQuantity(text, decimal);
    // Five euros are not five dollars.
    const isOtherUnit =
      question.kind === 'number' && question.unit && quantity?.unit && quantity.unit !== question.unit;
    return isOtherUnit ? undefined : quantity?.number;
  };

  return (answer) => {
    let [text, number] = [Number.isNaN(answer) ? '' : String(answer).trim(), numberIn(answer)];
    const recoded = findRecoded(text, number);
    if (recoded !== undefined) number = typedQuantity((text = recode[recoded][1].trim()))?.number;
    const size = Number(number);
    if (question.kind === 'number')
      return { value: size, isUnknown: number === undefined && (needsAnswer || !isPlaceholder(text)) };
    const bin = bins?.find(
      ({ from = -Infinity, below = Infinity, equals = size }) =>
        size >= from && size < below && size === equals,
    );
    const choice =
      text === '' && !needsAnswer ? SKIPPED : (findChoice(text, number) ?? bin?.choice ?? NO_CHOICE);
    return { value: choice, isUnknown: choice === NO_CHOICE };
  };
}
