import { UserError } from '../../common/errors';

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
