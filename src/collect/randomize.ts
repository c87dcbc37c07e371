import { isChance } from './chance';
import { type AnswerMechanism, designMechanism } from './designs';
import { drawReport } from './draw';
import { secureEntropy } from './entropy';
import { type Memory, remembered } from './memory';
import { foldCase, typedQuantity } from './spellings';
import { designOf, DESIGNS, type Terms } from './terms';

export interface Design extends Terms {
  /** Every answer that a person could give. */
  categories: readonly string[];
}

/** Past this, under one report in 400 million is swapped for any one other, and from 37 none is. */
const MOST_EPSILON = 20;

/**
 * The report to send in place of a person's answer. Each draw spends ε, so give a `memory`, and the first report is given again.
 * It throws rather than give a report that the design does not cover or that could not be kept. No error holds the answer.
 */
export function randomize(answer: string, design: Design, memory?: Memory): string {
  const mechanism = checkedMechanism(design);
  const { categories } = design;
  const category = categories.indexOf(answer);
  if (category < 0) throw new RangeError('The answer is not one of the categories.');
  const draw = (): string => drawReport(category, categories, mechanism, secureEntropy());
  if (memory === undefined) return draw();
  const isReport = (text: string): boolean =>
    mechanism.design === 'unary'
      ? text.length === categories.length && /^[01]+$/.test(text)
      : categories.includes(text);
  return remembered(memory, identityOf(mechanism, categories), isReport, draw);
}

/** An audit reads "Male" and "male" as one category, and "1" and "1.0". */
function keyOf(text: string): string {
  const quantity = typedQuantity(text.trim());
  return quantity ? quantity.number + quantity.unit : foldCase(text.trim());
}

export function checkedMechanism(design: Design): AnswerMechanism {
  const { categories, epsilon } = design;
  const keys = Array.isArray(categories)
    ? Array.from(categories, (each) => (typeof each === 'string' ? keyOf(each) : ''))
    : [];
  if (keys.length < 2 || keys.includes('') || new Set(keys).size < keys.length)
    throw new RangeError('The categories must be two or more texts, with none blank or repeated.');
  const name = designOf(design);
  if (name) checkChances(design);
  else if (typeof epsilon !== 'number' || !(epsilon > 0)) throw new RangeError('ε must be a number above 0.');
  const mechanism = name
    ? designMechanism(name, design, categories, keyOf)
    : { categories: categories.length, epsilon: epsilon! };
  if (mechanism.epsilon <= MOST_EPSILON) return mechanism;
  throw new RangeError(`This design would give answers away: its ε must be at most ${MOST_EPSILON}.`);
}

function checkChances({ design, direct, forced, unrelated, matrix, ownBit, otherBit }: Terms): void {
  if (design && !DESIGNS.includes(design)) throw new RangeError(`The designs are ${DESIGNS.join(', ')}.`);
  const chances = [direct, ownBit, otherBit, matrix, Object.values({ ...forced, ...unrelated })].flat(2);
  if (!chances.every((each) => each === undefined || isChance(each)))
    throw new RangeError('Each chance must be a number from 0 to 1.');
}

/** What an audit must know of a report. A form may list its choices in a new order each time, which matters only to bits. */
function identityOf(mechanism: AnswerMechanism, categories: readonly string[]): object {
  if (mechanism.design === 'unary')
    return { categories, ownBit: mechanism.ownBit, otherBit: mechanism.otherBit };
  const sorted = [...categories].sort();
  if (!mechanism.design) return { categories: sorted, epsilon: mechanism.epsilon };
  const order = sorted.map((name) => categories.indexOf(name));
  const matrix = order.map((truth) => order.map((report) => +mechanism.matrix[truth][report].toFixed(12)));
  return { categories: sorted, matrix };
}
