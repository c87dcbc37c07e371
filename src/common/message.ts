import { listItems, quoted } from './words';

/** The command line, the library and reports name flags. The editor has controls in their place. */
export type Medium = 'command-line' | 'editor';

/** A text from the table's cells, or a name made of such. Lint keeps it out of a sentence unless it is in a part. */
export type CellValue = string & { readonly isCellValue?: true };

/** A value, a group or a stratum. */
export interface Category {
  name: string;
  /** Its column. Those of an intersection are joined as its values are. */
  of?: string;
  /** How many of them the figures beside it are taken over, where the result says. */
  people?: number;
  /** Everyday words that stand in the name's place, and give it away as well: "who died". */
  called?: string;
}

/** Those whom a figure tells of: the people of a category, or so many people. */
export type Subject = Category | number;

/** A block, a cell or a chart's mark that tells of people whom it does not name. */
export interface Resting {
  restsOn?: Subject[];
}

export type MessagePart =
  | { column: string }
  /** From the table's cells, or a group's name. What few people hold is hidden in whatever is shared. */
  | { value: string }
  /** An option that the sentence is about. */
  | { option: string }
  /** How to do on the command line what the sentence has just said. A panel has a control for it. */
  | { hint: string }
  | { perMedium: Record<Medium, string> }
  /** A measurement in which two notices may differ, and still be the same notice. */
  | { figure: string }
  /** Lines to copy and run. They end their message, and the editor sets them apart. */
  | { code: string }
  /** The same as a value, with no quotes: the name of a row or of a chart's mark. */
  | { category: Category }
  /** Words that tell of these people, and what is shared in their place if any of those are few. */
  | { resting: { on: Subject[]; text: Message; otherwise: Message } };

/** Text comes first, if only "", and then a part. That tells it from every other array, in types and in JSON. */
export type Parts = [string, MessagePart, ...(string | MessagePart)[]];

/** A sentence in parts. Each renderer decides what the parts become, and no code reads the sentence back. */
export type Message = string | Parts;

/** A template whose holes may be messages. With no part in it, it is a plain string. */
export function say(texts: TemplateStringsArray, ...holes: (Message | number)[]): Message {
  const filled = holes.map((hole) => (typeof hole === 'number' ? String(hole) : hole));
  return joined(texts.flatMap((text, at) => [text, filled[at] ?? '']));
}

export function joined(messages: readonly Message[], separator = ''): Message {
  return messageOf(messages.flatMap((message, at) => (at > 0 ? [separator, ...piecesOf(message)] : message)));
}

const piecesOf = (message: Message): (string | MessagePart)[] =>
  typeof message === 'string' ? [message] : message;

/** Neighbouring texts are merged, so that equal messages are equal arrays, and an empty one is "". */
function messageOf(pieces: (string | MessagePart)[]): Message {
  const merged: (string | MessagePart)[] = [''];
  for (const piece of pieces) {
    const last = merged.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') merged[merged.length - 1] = last + piece;
    else if (piece !== '') merged.push(piece);
  }
  return (merged.length === 1 ? merged[0] : merged) as Message;
}

export const quotedColumn = (column: string): Message => ['', { column }];
export const quotedValue = (value: string): Message => ['', { value }];
/** "--max-loss", or in the editor "the max loss". */
export const optionName = (option: string): Message => ['', { option }];
export const perMedium = (texts: Record<Medium, string>): Message => ['', { perMedium: texts }];
export const figure = (text: string): Message => ['', { figure: text }];

export const codeLines = (code: string): Message => ['', { code }];

export const RARE_VALUE = '(a rare value)';

export const resting = (on: Subject[], text: Message, otherwise: Message): Message => [
  '',
  { resting: { on, text, otherwise } },
];

/** " (audit --model)" for `hint('audit --model')`. It brings its own space and brackets. */
export const hint = (text: string): Message => ['', { hint: text }];

/** " (--blank other)" for `flagHint('blank', 'other')`. */
export function flagHint(option: string, argument?: string): Message {
  return hint(argument === undefined ? flagName(option) : `${flagName(option)} ${argument}`);
}

/** For an option that has no flag: ` (setting "recode")`. */
export const settingHint = (key: string): Message => hint(`setting "${key}"`);

/** Where a name came from. A panel has no keys to tell of. */
export const givenFor = (key: string): Message =>
  perMedium({ 'command-line': `, which was given for "${key}"`, editor: '' });

/** "a, b and c". It is "" where there are none. */
export function listOf(items: readonly Message[], most?: number): Message {
  return joined(listItems(items, most));
}

export function quotedColumns(names: readonly string[], most?: number): Message {
  return listOf(names.map(quotedColumn), most);
}

export function quotedValues(values: readonly string[], most?: number): Message {
  return listOf(values.map(quotedValue), most);
}

const spelt = (key: string, between: string): string =>
  key.replace(/[A-Z]/g, (letter) => between + letter.toLowerCase());

/** --max-loss for maxLoss. */
export const flagName = (option: string): string => `--${spelt(option, '-')}`;

export function textOf(message: Message, medium: Medium = 'command-line'): string {
  return piecesOf(message).reduce<string>(
    (text, piece) => text + (typeof piece === 'string' ? piece : partText(piece, medium, text === '')),
    '',
  );
}

export const editorText = (message: Message): string => textOf(message, 'editor');

function partText(part: MessagePart, medium: Medium, isFirst: boolean): string {
  if ('column' in part) return quoted(part.column);
  if ('value' in part) return quoted(part.value);
  if ('figure' in part) return part.figure;
  if ('code' in part) return medium === 'editor' ? '' : `\n\n${part.code.replace(/^(?=.)/gm, '  ')}`;
  if ('category' in part) return part.category.called ?? part.category.name;
  if ('resting' in part) return textOf(part.resting.text, medium);
  if ('perMedium' in part) return part.perMedium[medium];
  if ('hint' in part) return medium === 'editor' ? '' : ` (${part.hint})`;
  return medium === 'editor'
    ? `${isFirst ? 'The' : 'the'} ${spelt(part.option, ' ')}`
    : flagName(part.option);
}

export function partsOf(message: Message): MessagePart[] {
  return piecesOf(message).flatMap((piece) =>
    typeof piece === 'string' ? [] : 'resting' in piece ? partsOf(piece.resting.text) : piece,
  );
}

export const codeIn = (message: Message): string | undefined =>
  partsOf(message).find((part) => 'code' in part)?.code;

export function mapParts(message: Message, change: (part: MessagePart) => Message): Message {
  return joined(piecesOf(message).map((piece) => (typeof piece === 'string' ? piece : change(piece))));
}

const KINDS = ['column', 'value', 'option', 'hint', 'perMedium', 'figure', 'code', 'category', 'resting'];

export function isParts(data: unknown): data is Parts {
  if (!Array.isArray(data) || typeof data[0] !== 'string' || typeof data[1] !== 'object') return false;
  const keys = Object.keys(data[1] ?? {});
  return keys.length === 1 && KINDS.includes(keys[0]);
}
