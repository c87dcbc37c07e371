// The questionnaire's file (docs/forms.md). Stored ones must open for good, so a new meaning needs a new version.
import { isChance } from './chance';
import { sum } from './sum';

export const QUESTIONNAIRE_FORMAT = 'fair-audit-questionnaire';

export interface Questionnaire {
  format: typeof QUESTIONNAIRE_FORMAT;
  version: 1;
  /** The column that it predicts. */
  label: string;
  /** What it can decide. */
  classes: string[];
  measured?: Measured;
  caseSensitive: boolean;
  /** In the order in which they are asked. */
  questions: Question[];
  /** How many of the first questions everyone is asked. */
  kept: number;
  /** The first that fits decides. */
  rules: StopRule[];
  /** The mean of their chances decides where no rule fits. With none, the last rule fits everyone. */
  models: Forest[];
}

export type Question = {
  column: string;
  /** The mark that is tried first in a number that is given as text. */
  decimal?: ',';
  /** Answers that stand for others. The empty one is a skip. */
  recode?: [given: string, meant: string][];
  /** Whether hardly anyone in the table skipped it, so that a skip is an answer that it never saw. */
  needsAnswer?: true;
} & (
  | {
      kind: 'number';
      /** Where nearly everyone's lay. */ range: { low: number; high: number };
      unit?: string;
    }
  | {
      kind: 'choice';
      choices: string[];
      /** Whether two spellings of one number are one answer. */
      isNumeric?: boolean;
      /** The choice that a number falls under: that of the first entry that holds it. */
      bins?: { from?: number; below?: number; equals?: number; choice: number | null }[];
    }
);

/** Questions and choices go by their positions, and the choice −1 is a skip. */
export type Condition = { question: number } & (
  { from?: number; below?: number; orSkipped: boolean } | { among: number[] } | { except: number[] }
);

export interface StopRule {
  when: Condition[];
  /** Of each class. The first of the likeliest is the decision. */
  chances: number[];
}

/** The trees add to the scores in turn. One score is the log-odds of the second class, and several go through softmax. */
export interface Forest {
  base: number[];
  trees: Tree[];
}

/** Someone with no number, or with none of the choices, gets `share` of the first side's score and the rest of the second's. */
export type Tree =
  number | [question: number, belowOrAmong: number | number[], ifSo: Tree, ifNot: Tree, share?: number];

export interface Figures {
  accuracy: { estimate: number; low: number; high: number };
  /** The mean number of questions. */
  asked: number;
}

/** `nextStep` reads none of it. */
export interface Measured extends Figures {
  /** Against asking everything. It is measured afresh, so its upper end may pass what was allowed. */
  loss: Figures['accuracy'] & { metric: 'accuracy' | 'auc'; allowed: number };
  method: 'held-out' | 'cross-validation';
  how: string;
  people: number;
  confidence: number;
  /** Whether accuracy is agreement with a model. */
  isAgreement: boolean;
  /** Of the answers in the table that it was made from, by which an audit knows that table. */
  checksum?: { columns: string[]; value: number };
  groups: (Figures & { column: string; group: string })[];
}

// Nothing is known yet of what a file holds.
type Unchecked = Record<string, unknown>;

const isText = (value: unknown): boolean => typeof value === 'string';
const isFlag = (value: unknown): boolean => typeof value === 'boolean';
const isNumber = Number.isFinite;
const areNumbersIfAny = (...values: unknown[]): boolean =>
  values.every((value) => value === undefined || isNumber(value));
const isPosition = (value: unknown, length: number, least = 0): boolean =>
  Number.isInteger(value) && (value as number) >= least && (value as number) < length;
const isListOf = <Item = Unchecked>(list: unknown, isItem: (item: Item) => unknown): boolean =>
  Array.isArray(list) && list.every((item: Item) => item !== null && item !== undefined && isItem(item));
const areDistinct = (list: unknown[]): boolean => new Set(list).size === list.length;

function isQuestion(question: Question): boolean {
  const { column, decimal = ',', recode = [] } = question;
  const isPair = (pair: unknown[]): boolean => isListOf(pair, isText) && pair.length === 2;
  if (!isText(column) || (decimal as string) !== ',' || !isListOf(recode, isPair)) return false;
  if (question.kind === 'number') {
    const { low, high } = Object(question.range) as Unchecked;
    return isNumber(low) && isNumber(high) && isText(question.unit ?? '');
  }
  const { kind, choices, isNumeric = false, bins = [] } = question;
  return (
    (kind as string) === 'choice' &&
    isListOf(choices, isText) &&
    isFlag(isNumeric) &&
    isListOf(
      bins,
      ({ from, below, equals, choice }) =>
        areNumbersIfAny(from, below, equals) && (choice === null || isPosition(choice, choices.length)),
    )
  );
}

/** Throws unless every answer leads to a decision that the file itself gives. */
export function checkQuestionnaire(file: Questionnaire): void {
  const { format, version } = Object(file) as Unchecked;
  if (format !== QUESTIONNAIRE_FORMAT) throw new Error('This is no questionnaire. Give its parsed JSON.');
  if (typeof version === 'number' && version > 1)
    throw new Error(`A questionnaire of version ${version} needs a newer release of fair-audit.`);
  const { classes, questions, kept, rules, models } = file;
  const need = (key: keyof Questionnaire, isSound: boolean): void => {
    if (!isSound) throw new Error(`This questionnaire is damaged, in "${key}".`);
  };
  const isOfNumber = (at: unknown): boolean =>
    isPosition(at, questions.length) && questions[at as number].kind === 'number';
  const areChoicesOf = (at: unknown, list: unknown): boolean => {
    const question = isPosition(at, questions.length) && questions[at as number];
    return (
      !!question &&
      question.kind === 'choice' &&
      isListOf(list, (choice) => isPosition(choice, question.choices.length, -1))
    );
  };
  const isCondition = ({ question, from, below, orSkipped, among, except }: Unchecked): boolean =>
    among === undefined && except === undefined
      ? isOfNumber(question) && isFlag(orSkipped) && areNumbersIfAny(from, below) && isNumber(from ?? below)
      : areChoicesOf(question, among === undefined ? except : among);
  const isTree = (tree: unknown): boolean =>
    Array.isArray(tree)
      ? (isNumber(tree[1]) ? isOfNumber(tree[0]) : areChoicesOf(tree[0], tree[1])) &&
        isChance(tree[4] ?? 0) &&
        isTree(tree[2]) &&
        isTree(tree[3])
      : isNumber(tree);
  const isRule = ({ when, chances }: StopRule): boolean =>
    isListOf(when, isCondition) &&
    isListOf(chances, isChance) &&
    chances.length === classes.length &&
    Math.abs(sum(chances) - 1) < 0.01;
  const isForest = ({ base, trees }: Forest): boolean =>
    isListOf(base, isNumber) &&
    (base.length === classes.length || (base.length === 1 && classes.length === 2)) &&
    isListOf(trees, isTree) &&
    trees.length % base.length === 0;

  need('version', version === 1);
  need('label', isText(file.label));
  need('classes', isListOf(classes, isText) && classes.length > 1 && areDistinct(classes));
  need('caseSensitive', isFlag(file.caseSensitive));
  need('questions', isListOf(questions, isQuestion) && areDistinct(questions.map(({ column }) => column)));
  need('kept', isPosition(kept, questions.length + 1));
  need('models', isListOf(models, isForest));
  need('rules', isListOf(rules, isRule) && (models.length > 0 || rules.at(-1)?.when.length === 0));
}
