import { type Place, toProblem, UserError } from '../common/errors';
import { say } from '../common/message';
import type { Notice } from '../common/notice';

/** Runs work whose refusals name places as it sees them, and names them as the user does. */
export async function placing<Value>(
  move: (place: Place) => Place,
  work: () => Value | Promise<Value>,
): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof UserError && error.place)) throw error;
    const { code, message, remedy, answers } = toProblem(error);
    throw new UserError(code, message, remedy, move(error.place), answers);
  }
}

/** Runs work on one of the several files of a table, so that a refusal says which. */
export async function within<Value>(part: string, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const { code, message, remedy, place, answers } = toProblem(error);
    throw place?.line && !place.file
      ? new UserError(code, message, remedy, placeIn(part, place), answers)
      : new UserError(
          code,
          say`In ${part}: ${message}`,
          remedy,
          placeIn(part, { line: 0, part: place?.part }),
          answers,
        );
  }
}

export function placeIn(part: string, place: Place): Place {
  return { ...place, part: place.part ? `${part}/${place.part}` : part };
}

export function noticesIn(part: string, notices: Notice[]): Notice[] {
  return notices.map(({ code, message }) => ({ code, message: say`In ${part}: ${message}` }));
}

/** In a table that has no lines. */
export const placeOfRow = (row: number, field?: number): Place => ({ line: row + 1, field, isRow: true });
