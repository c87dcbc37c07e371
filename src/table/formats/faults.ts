import type { ErrorCode } from '../../common/error-codes';
import { type Place, UserError } from '../../common/errors';
import { flagHint, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { plural } from '../../common/words';

export function fileChanged(): UserError {
  return new UserError('file-changed', 'The file changed while it was being read.', 'Run the audit again.');
}

/** What a library threw on reading a file, as the user's problem. */
export function damaged(what: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const cause =
    error instanceof Error ? (error.cause instanceof Error ? error.cause : error).message : String(error);
  return new UserError(
    'damaged-file',
    `This ${what} is cut off or damaged (${cause}).`,
    'Export or copy it again.',
  );
}

/** The rows that were passed over, and the line of the first. */
export interface SkippedRows {
  rows: number;
  line?: number;
}

/** A row that cannot be read, though the others may be. */
export function badRow(code: ErrorCode, message: string, remedy: string, place: Place): UserError {
  return new UserError(
    code,
    message,
    say`${remedy} Or leave out such rows${flagHint('skipBadRows')}.`,
    place,
    [{ title: 'Skip bad rows', settings: { skipBadRows: true } }],
  );
}

export function skip(skipped: SkippedRows, line: number): void {
  skipped.rows++;
  skipped.line ??= line;
}

export function skippedNotices({ rows, line }: SkippedRows): Notice[] {
  const message = `Left out ${plural(rows, 'row')} that could not be read, the first on line ${line}.`;
  return noticeIf(rows > 0, 'bad-rows-skipped', message);
}
