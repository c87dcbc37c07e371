import type { Answer } from './errors';
import { mapParts, type Message } from './message';

/** Something that was guessed, left out or deserves caution. The code is stable; the wording is not. */
export interface Notice {
  code: string;
  message: Message;
  /** Where the user can settle it. */
  answers?: Answer[];
}

export function noticeIf(applies: unknown, code: string, message: Message): Notice[] {
  return applies ? [{ code, message }] : [];
}

/** Each analysis measures a leak with its own bins, so two notices may differ only in a `figure`. */
export function isSameNotice(a: Notice, b: Notice): boolean {
  const gist = ({ message }: Notice): string =>
    JSON.stringify(mapParts(message, (part) => ('figure' in part ? '' : ['', part])));
  return a.code === b.code && gist(a) === gist(b);
}

/** For a result that has its questions above it, where these would repeat them. */
export const withoutAsked = (notices: Notice[]): Notice[] =>
  notices.filter(({ code }) => code !== 'count-unused' && code !== 'person-unused');
