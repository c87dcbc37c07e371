import { setTimeout as sleep } from 'node:timers/promises';

export const STEP_TIMEOUT = 60_000;

/** For the waits inside an attempt: short, so that the next attempt comes soon. */
export const BRIEFLY = { timeout: 2_000 };

/**
 * Repeats `attempt` until it stops throwing. `goal` completes the sentence "Could not ...". It is for VS Code's own
 * controls alone: a second try at one of ours would hide a fault.
 */
export async function retry(goal, attempt) {
  const deadline = Date.now() + STEP_TIMEOUT;
  for (;;) {
    try {
      return await attempt();
    } catch (cause) {
      if (Date.now() > deadline) throw new Error(`Could not ${goal}.`, { cause });
      await sleep(100);
    }
  }
}
