import { UserError } from '../common/errors';

/** For the jobs behind a panel's controls, which must answer even where an audit would not. */
export function unlessRefused<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
