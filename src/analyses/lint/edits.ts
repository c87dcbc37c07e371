import type { Place } from '../../common/errors';
import type { Message } from '../../common/message';
import { grouped } from '../../common/words';
import type { TableText, TextEdit } from '../../table/frame';
import type { Fix } from './findings';

/** Past this many, a fault is how the file was made, and the edits would slow every keystroke. */
const MOST_EDITS = 20_000;

export function setCell(text: TableText, at: Place, value: string): TextEdit {
  return { range: text.rangeOf(at), text: text.quote(value) };
}

export function removeRow(text: TableText, line: number): TextEdit {
  const { start, end } = text.rangeOf({ line });
  return {
    range: { start: { ...start, character: 0 }, end: { line: end.line + 1, character: 0 } },
    text: '',
  };
}

/** One fix of all the cases, where the table has a text to edit. */
export function fixOf<Case>(
  text: TableText | undefined,
  title: Message,
  cases: Case[],
  edit: (text: TableText, each: Case) => TextEdit,
): Fix[] {
  if (!text || cases.length > MOST_EDITS) return [];
  return [{ kind: 'edit', title, edits: cases.map((each) => edit(text, each)) }];
}

/** Gives each case a fix of its own, and one that they all share. */
export function oneOrAll<Case>(
  text: TableText | undefined,
  titles: { one: string; all(count: string): string },
  cases: Case[],
  edit: (text: TableText, each: Case) => TextEdit,
): (each: Case) => Fix[] {
  const all = cases.length > 1 ? fixOf(text, titles.all(grouped(cases.length)), cases, edit) : [];
  return (each) => [...fixOf(text, titles.one, [each], edit), ...all];
}
