import { type Place, UserError } from '../common/errors';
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
    throw new UserError(error.code, error.message, error.remedy, move(error.place), error.answers);
  }
}

/** Runs work on one of the several files of a table, so that a refusal says which. */
export async function within<Value>(part: string, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const { code, message, remedy, place, answers } = error;
    throw place?.line && !place.file
      ? new UserError(code, message, remedy, placeIn(part, place), answers)
      : new UserError(code, `In ${part}: ${message}`, remedy, undefined, answers);
  }
}

export function placeIn(part: string, place: Place): Place {
  return { ...place, part: place.part ? `${part}/${place.part}` : part };
}

export function noticesIn(part: string, notices: Notice[]): Notice[] {
  return notices.map(({ code, message }) => ({ code, message: `In ${part}: ${message}` }));
}

/** In a table that has no lines. */
export const placeOfRow = (row: number, field?: number): Place => ({ line: row + 1, field, isRow: true });
