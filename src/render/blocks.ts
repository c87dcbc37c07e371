import { answerText, type Question } from '../common/errors';
import type { Message, Resting } from '../common/message';
import { isSameNotice, type Notice } from '../common/notice';
import type { Chart } from './chart';
import { type Phrase, phrasesOf, type RichText } from './rich-text';
import type { Table } from './table';

/**
 * A result in words, tables and charts. It is written once and drawn by the panels and the terminal
 * alike. All text is plain: each renderer words the messages, and escapes them, for its own medium.
 */
export type Block = Content &
  Resting & {
    /** A rule asks for it as it stands, so it is shared whole. */
    isRequired?: boolean;
    /** It leaves the answer as it is, so a panel folds all such into one line. */
    isFinePrint?: boolean;
  };

type Content =
  | {
      kind: 'verdict';
      tone: Tone;
      title: Message;
      text: RichText;
      /** What the verdict is against. It comes last, and a panel may put a control in its place. */
      limit?: string;
    }
  | { kind: 'question'; question: Question }
  | { kind: 'heading'; text: Message }
  | { kind: 'paragraph'; text: RichText; aside?: boolean }
  | { kind: 'list'; items: RichText[] }
  | Table
  | { kind: 'code'; text: string }
  | { kind: 'chart'; chart: Chart }
  | { kind: 'folded'; summary: Message; blocks: Block[] }
  | { kind: 'notices'; notices: Notice[] };

export type Banner = Extract<Content, { kind: 'verdict' }>;

export type Tone = 'good' | 'bad' | 'unsure' | 'info';
export const TONE_MARKS: Record<Tone, string> = { good: '✓', bad: '✕', unsure: '?', info: '●' };

export const heading = (text: Message): Block => ({ kind: 'heading', text });
export const paragraph = (...text: Phrase[]): Block => ({ kind: 'paragraph', text });
export const aside = (...text: Phrase[]): Block => ({ kind: 'paragraph', text, aside: true });
export const list = (...items: RichText[]): Block => ({ kind: 'list', items });
export const chart = (chart: Chart): Block => ({ kind: 'chart', chart });

export function banner(tone: Tone, title: Message, text: RichText): Banner {
  return { kind: 'verdict', tone, title, text };
}

/** All that follows a banner's title, for a medium that has no controls. */
export const bannerText = ({ text, limit }: Banner): RichText => [
  ...phrasesOf(text),
  limit ? ` ${limit}` : '',
];

/** One line that opens onto more. The terminal shows the line alone, so it must stand by itself. */
export function folded(summary: Message, ...blocks: Block[]): Block {
  return { kind: 'folded', summary, blocks };
}

export const finePrint = (...blocks: Block[]): Block[] =>
  blocks.map((block) => ({ ...block, isFinePrint: true }));

/** The questions that a result depends on, to stand above it. */
export function questionBlocks(questions: Question[]): Block[] {
  return questions.filter(({ isOffer }) => !isOffer).map((question) => ({ kind: 'question', question }));
}

/** For a medium that has no buttons. */
export function questionAsText({ text, answers }: Question): Block[] {
  return [paragraph(text), list(...answers.map(answerText))];
}

/** The blocks whose conditions hold. */
export function present(...blocks: (Block | false | null | undefined)[]): Block[] {
  return blocks.filter((block) => !!block);
}

export function notices(all: Notice[]): Block[] {
  return all.length > 0 ? [{ kind: 'notices', notices: all }] : [];
}

/** For a document that joins several results of one table: a notice is given where it first stands. */
export function withNoticesOnce(blocks: Block[]): Block[] {
  const said: Notice[] = [];
  const isNew = (notice: Notice): boolean =>
    !said.some((other) => isSameNotice(other, notice)) && said.push(notice) > 0;
  return blocks.flatMap((block) => (block.kind === 'notices' ? notices(block.notices.filter(isNew)) : block));
}
