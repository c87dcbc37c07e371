import { type Context, createContext, runInContext } from 'node:vm';

let context: Context | undefined;

/**
 * Undefined where the work took too long: only `vm` can stop a loop in its own thread. It starts again, with longer,
 * if its time went by while the process hardly ran, as on a busy machine or after Ctrl-Z.
 */
export function withinTime<Value>(
  limit: number,
  work: () => Value,
  timeout = limit,
): { value: Value } | undefined {
  const before = process.cpuUsage();
  try {
    return {
      value: runInContext('work()', Object.assign((context ??= createContext()), { work }), { timeout }),
    };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 < limit / 4 ? withinTime(limit, work, 2 * timeout) : undefined;
  } finally {
    delete context!.work;
  }
}
