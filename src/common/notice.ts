import type { Answer } from './errors';

/** Something that was guessed, left out or deserves caution. The code is stable; the wording is not. */
export interface Notice {
  code: string;
  message: string;
  /** Where the user can settle it. */
  answers?: Answer[];
}

export function noticeIf(applies: unknown, code: string, message: string): Notice[] {
  return applies ? [{ code, message }] : [];
}

/** Each analysis measures a leak with its own bins, so two notices may differ only in that figure. */
export function isSameNotice(a: Notice, b: Notice): boolean {
  const gist = ({ code, message }: Notice): string =>
    code === 'label-leak' ? message.replace(/\S+% of people/, '') : message;
  return gist(a) === gist(b);
}
