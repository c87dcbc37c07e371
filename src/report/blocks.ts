import type { Notice } from '../common/notice';
import type { Action } from './action';
import type { Chart } from './chart';

/**
 * A result in words, tables and charts. It is written once and drawn by the panels and the terminal
 * alike. All strings are plain text: each renderer escapes them for its own medium.
 */
export type Block =
  | { kind: 'verdict'; tone: Tone; title: string; text: Text }
  | { kind: 'heading'; text: string }
  | { kind: 'paragraph'; text: Text; aside?: boolean }
  | { kind: 'list'; items: Text[] }
  | { kind: 'table'; caption: string; columns: TableColumn[]; rows: Text[][]; isPersonal?: boolean }
  | { kind: 'code'; text: string }
  | { kind: 'chart'; chart: Chart }
  | { kind: 'cards'; cards: Card[] }
  | { kind: 'notices'; notices: Notice[] };

export interface Card {
  title: string;
  badge: string;
  blocks: Block[];
}

export type Tone = 'good' | 'bad' | 'unsure';
export const TONE_MARKS: Record<Tone, string> = { good: '✓', bad: '✕', unsure: '?' };

export interface TableColumn {
  title: string;
  numeric?: boolean;
}

export type Span = string | { text: string; strong?: boolean; action?: Action; isPersonal?: boolean };
export type Text = Span | Span[];

export const heading = (text: string): Block => ({ kind: 'heading', text });
export const paragraph = (...text: Span[]): Block => ({ kind: 'paragraph', text });
export const aside = (...text: Span[]): Block => ({ kind: 'paragraph', text, aside: true });
export const list = (...items: Text[]): Block => ({ kind: 'list', items });
export const strong = (text: string): Span => ({ text, strong: true });
export const numeric = (title: string): TableColumn => ({ title, numeric: true });

export function table(
  caption: string,
  columns: (string | TableColumn)[],
  rows: Text[][],
): Extract<Block, { kind: 'table' }> {
  return {
    kind: 'table',
    caption,
    columns: columns.map((title) => (typeof title === 'string' ? { title } : title)),
    rows,
  };
}

/** A table with a line for each person, which a report leaves out unless it is asked for. */
export function personalTable(...parts: Parameters<typeof table>): Block {
  return { ...table(...parts), isPersonal: true };
}

export function notices(all: Notice[]): Block[] {
  return all.length > 0 ? [{ kind: 'notices', notices: all }] : [];
}

export function spansOf(text: Text): Exclude<Span, string>[] {
  return [text].flat().map((span) => (typeof span === 'string' ? { text: span } : span));
}

export function plainText(text: Text): string {
  return spansOf(text)
    .map((span) => span.text)
    .join('');
}
