import { NO_CHOICE, readerOf } from './answers';
import {
  checkQuestionnaire,
  type Condition,
  type Forest,
  type Questionnaire,
  type Tree,
} from './questionnaire';

export interface Progress {
  /** How many questions have been answered or skipped, and how many there are. */
  asked: number;
  of: number;
  /** The columns whose answers were none of the choices, no number, or a skip where the table had none. */
  unknown: string[];
}

export type Ask = Progress & { ask: string } & (
    | { kind: 'choice'; choices: string[] }
    | { kind: 'number'; range: { low: number; high: number }; unit?: string }
  );

export interface Decision extends Progress {
  decision: string;
  /** The models' estimate that it is right. There is none once an answer is `unknown`, since they learnt from no such person. */
  chance?: number;
}

export type Step = Ask | Decision;

const players = new WeakMap<Questionnaire, Player>();

/**
 * The next question, or the decision. `answers` are by column, and the empty text skips a question. It throws if the
 * questionnaire is damaged, or of a newer version.
 */
export function nextStep(questionnaire: Questionnaire, answers: Record<string, string | number>): Step {
  const player = players.get(questionnaire) ?? new Player(questionnaire);
  players.set(questionnaire, player);
  if (Object.prototype.toString.call(answers) !== '[object Object]')
    throw new TypeError('Give the answers as an object, by column.');
  const { questions, classes } = questionnaire;
  const unknown: string[] = [];
  const { asked, next, chances } = player.play((at) => {
    const { column } = questions[at];
    const answer = Object.hasOwn(answers, column) ? answers[column] : undefined;
    if (answer === undefined) return undefined;
    if (Object(answer) === answer)
      throw new TypeError(`The answer for "${column}" must be a text or a number.`);
    const { value, isUnknown } = player.readers[at](typeof answer === 'number' ? answer : `${answer ?? ''}`);
    if (isUnknown) unknown.push(column);
    return value;
  });
  const progress = { asked: asked.length, of: questions.length, unknown };
  if (chances) {
    const decided = decisionOf(chances);
    return {
      decision: classes[decided],
      ...(unknown.length === 0 && { chance: chances[decided] }),
      ...progress,
    };
  }
  const question = questions[next];
  const ask = question.column;
  if (question.kind === 'choice') return { ask, kind: 'choice', choices: [...question.choices], ...progress };
  const { range, unit } = question;
  return { ask, kind: 'number', range: { ...range }, ...(unit && { unit }), ...progress };
}

export const decisionOf = (chances: number[]): number => chances.indexOf(Math.max(...chances));

/** The questions that were asked, and then each class's chance, or the question that has no answer yet. */
export type Played = { asked: number[] } & (
  { chances: number[]; next?: undefined } | { chances?: undefined; next: number }
);

/** All of `nextStep` but the answers' names. Whatever measures or audits a questionnaire decides by this. */
export class Player {
  readonly readers: ReturnType<typeof readerOf>[];
  private readonly readByModels: Set<number>;
  private readonly rules: { byQuestion: (Condition[] | undefined)[]; chances: number[] }[];

  constructor(private readonly questionnaire: Questionnaire) {
    checkQuestionnaire(questionnaire);
    const { questions, caseSensitive, rules, models } = questionnaire;
    this.readers = questions.map((question) => readerOf(question, caseSensitive));
    this.readByModels = questionsReadBy(models);
    this.rules = rules.map(({ when, chances }) => {
      const byQuestion: Condition[][] = [];
      for (const condition of when) (byQuestion[condition.question] ??= []).push(condition);
      return { byQuestion, chances };
    });
  }

  /** Goes down the order, past any question that neither a model nor a rule that may still fit would read. */
  play(valueOf: (question: number) => number | undefined): Played {
    const { questions, kept, models, classes } = this.questionnaire;
    const asked: number[] = [];
    const values = new Array<number>(questions.length);
    let open = this.rules;
    for (let at = 0; ; at++) {
      // A rule that fits already hides all that come after it.
      const fitting = open.findIndex(({ byQuestion }) => byQuestion.length <= at);
      if (fitting === 0 && at >= kept) return { asked, chances: open[0].chances };
      if (at === questions.length) return { asked, chances: chancesBy(models, values, classes.length) };
      if (fitting >= 0) open = open.slice(0, fitting + 1);
      const isRead =
        (fitting < 0 && this.readByModels.has(at)) || open.some(({ byQuestion }) => byQuestion[at]);
      if (!isRead && at >= kept) continue;
      const value = valueOf(at);
      if (value === undefined) return { asked, next: at };
      asked.push(at);
      values[at] = value;
      const fits = (condition: Condition): boolean => holds(condition, value);
      open = open.filter(({ byQuestion }) => byQuestion[at]?.every(fits) ?? true);
    }
  }
}

function holds(condition: Condition, value: number): boolean {
  if ('among' in condition) return condition.among.includes(value);
  if ('except' in condition) return !condition.except.includes(value);
  const { from = -Infinity, below = Infinity, orSkipped } = condition;
  return Number.isNaN(value) ? orSkipped : value >= from && value < below;
}

function questionsReadBy(models: Forest[]): Set<number> {
  const read = new Set<number>();
  const visit = (tree: Tree): void => {
    if (typeof tree === 'number') return;
    read.add(tree[0]);
    visit(tree[2]);
    visit(tree[3]);
  };
  for (const { trees } of models) trees.forEach(visit);
  return read;
}

function scoreOf(tree: Tree, values: number[]): number {
  while (typeof tree !== 'number') {
    const value = values[tree[0]];
    const cut = tree[1];
    const isNumber = typeof cut === 'number';
    const share = (isNumber ? Number.isNaN(value) : value === NO_CHOICE) && tree[4];
    if (share) return share * scoreOf(tree[2], values) + (1 - share) * scoreOf(tree[3], values);
    tree = (isNumber ? value < cut : cut.includes(value)) ? tree[2] : tree[3];
  }
  return tree;
}

function chancesBy(models: Forest[], values: number[], classes: number): number[] {
  const chances = new Array<number>(classes).fill(0);
  for (const { base, trees } of models) {
    const scores = [...base];
    for (let at = 0; at < trees.length; at++) scores[at % base.length] += scoreOf(trees[at], values);
    if (base.length < classes) scores.unshift(0);
    const most = Math.max(...scores);
    const odds = scores.map((score) => Math.exp(score - most));
    const total = odds.reduce((a, b) => a + b);
    odds.forEach((own, at) => (chances[at] += own / total / models.length));
  }
  return chances;
}
