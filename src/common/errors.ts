import type { ErrorCode } from './error-codes';
import { publicForm, type Worded } from './map-messages';
import { flagHint, joined, type Medium, type Message, say, textOf } from './message';
import { capitalized } from './words';

/** Where in the user's files something is. */
export interface Place {
  /** The table, unless this says otherwise. */
  file?: 'settings' | 'model' | 'classifier';
  /** Counted from 1, as editors show it. */
  line: number;
  /** The field's position in its record, counted from 0. */
  field?: number;
  /** Whether the table has no lines, so that `line` counts its rows. Its names are row 0. */
  isRow?: true;
  /** Where the fault is a name that the table lacks: the option that gave it. */
  given?: { key: string; name: string };
  /** In a sheet, such as B7. */
  cell?: string;
  /** Where the table is several files: the joined one, or a part in a folder. With line 0, it is that whole file. */
  part?: string;
}

/** An answer to a refusal that is really a question, as the settings that it sets. */
export interface Answer {
  title: Message;
  /** What tells it from the other answers, such as a column's values. */
  detail?: Message;
  settings: object;
  /** The same as flags, or options of the library, where those differ from the settings. */
  options?: object;
}

/** Something that only the user can settle. */
export interface Question {
  about:
    | 'label'
    | 'prediction'
    | 'protected'
    | 'count'
    | 'weight'
    | 'person'
    | 'feature'
    | 'favourable'
    | 'controls'
    | 'drop'
    | 'epsilon'
    | 'decimal'
    | 'dateOrder';
  /** The column whose values the candidates are, where they are no columns. */
  column?: string;
  text: Message;
  /** The likeliest comes first. */
  candidates: string[];
  /** As a rule one for each candidate, in their order, and then any that rejects them all. */
  answers: Answer[];
  /** No result depends on it. */
  isOffer?: true;
}

/** A failure as plain JSON, fit to cross a thread or a webview boundary. */
export interface Problem {
  code: ErrorCode;
  message: Message;
  remedy: Message;
  place?: Place;
  answers?: Answer[];
  question?: Question;
}

/** Kept beside the errors, so that the library's users see only strings on one. */
const problems = new WeakMap<UserError, Problem>();

/** An error that the user can fix: its cause, what to do about it, and where it is. */
export class UserError extends Error {
  readonly remedy: string;
  readonly answers?: Worded<Answer>[];
  readonly question?: Worded<Question>;

  constructor(
    readonly code: ErrorCode,
    message: Message,
    remedy: Message,
    readonly place?: Place,
    answers?: Answer[],
    question?: Question,
  ) {
    super(textOf(message));
    this.remedy = textOf(remedy);
    this.answers = publicForm(answers);
    this.question = publicForm(question);
    problems.set(this, { code, message, remedy, place, answers, question });
  }
}

export const answerText = ({ title, detail }: Answer): Message => (detail ? say`${title}: ${detail}` : title);

/** For a job that must not go on until the question is answered. */
export function asking(question: Question, code: ErrorCode = 'open-question'): UserError {
  const { about, text, answers } = question;
  const remedy = say`Say which${about === 'feature' || about === 'drop' ? '' : flagHint(about)}. ${joined(answers.map(answerText), '; ')}.`;
  return new UserError(code, text, remedy, undefined, answers, question);
}

/** With its parts, which an error's own `message` and `remedy` have lost. Build other sentences from this. */
export function toProblem(error: unknown): Problem {
  if (error instanceof UserError) return problems.get(error)!;
  return {
    code: 'internal',
    message: `Fair Audit failed: ${error instanceof Error ? error.message : String(error)}.`,
    remedy: 'Try again. If it fails again, please report it with the steps that led here.',
  };
}

export function placeName({ line, isRow, cell, part, file }: Place): string {
  const within = file ? `the ${file} file` : part;
  return `${cell ? `cell ${cell}` : `${isRow ? 'row' : 'line'} ${line}`}${within ? ` of ${within}` : ''}`;
}

export const causeAndRemedy = ({ message, remedy }: Problem): Message => say`${message} ${remedy}`;

export function describeProblem(problem: Problem, medium?: Medium): string {
  const text = textOf(causeAndRemedy(problem), medium);
  if (!problem.place?.line) return text;
  return `${capitalized(placeName(problem.place))}: ${text}`;
}

/** For work that is worth trying, where something else will report a fault in the user's input. */
export function unlessRefused<Value>(work: () => Promise<Value>): Promise<Value | undefined>;
export function unlessRefused<Value>(work: () => Value): Value | undefined;
export function unlessRefused(work: () => unknown): unknown {
  const ignore = (error: unknown): undefined => {
    if (!(error instanceof UserError)) throw error;
  };
  try {
    const value = work();
    return value instanceof Promise ? value.catch(ignore) : value;
  } catch (error) {
    return ignore(error);
  }
}
