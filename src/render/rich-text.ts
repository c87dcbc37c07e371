import { isParts, joined, type Message, textOf } from '../common/message';

/** What a click does in a panel. Elsewhere, linked text is plain. */
export type Action =
  | { kind: 'reveal'; line: number }
  | { kind: 'show-set'; set: string[]; isBinned: boolean }
  | { kind: 'choose'; index: number };

export type Link = { text: string; action: Action };

/** `exact` is the fraction behind a rounded figure: on hover in a page, and in its place where nothing hovers. */
export type Phrase =
  | Message
  | {
      text: Message;
      strong?: boolean;
      exact?: string;
      /** What a term of the field means, for a page to show on hover. */
      meaning?: string;
      action?: Action;
    };

export type RichText = Phrase | Phrase[];

export const strong = (text: Message): Phrase => ({ text, strong: true });

export function phrasesOf(text: RichText): Exclude<Phrase, Message>[] {
  // A message in parts is an array too, but is one phrase.
  const phrases = Array.isArray(text) && !isParts(text) ? text : [text];
  return phrases.map((phrase) => (typeof phrase === 'string' || isParts(phrase) ? { text: phrase } : phrase));
}

/** Without its emphasis and links. */
function plainMessage(text: RichText): Message {
  return joined(phrasesOf(text).map((phrase) => phrase.exact ?? phrase.text));
}

export const plainText = (text: RichText): string => textOf(plainMessage(text));

/** Control characters and direction overrides in a user's text could repaint or reorder the terminal. */
export function inertLines(text: string): string {
  return text.replace(
    // eslint-disable-next-line no-control-regex -- \p{Cc} loads Unicode's tables at every start
    /[\0-\t\v-\x1F\x7F-\x9F\u202A-\u202E\u2066-\u2069]/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The same, where a line break must not pass either. */
export const inert = (text: string): string => inertLines(text).replaceAll('\n', '\\u000a');
