// A task for the tests of common/parallel.ts.
import { isMainThread, threadId, workerData } from 'node:worker_threads';
import { serve } from '../../src/common/parallel';

export const squares = {
  name: 'squares',
  /** `calls` counts each part's. With `meets`, a round's first part waits until another thread has done its second. */
  start:
    ({ calls, meets = false, failing = [] }) =>
    (part) => {
      if (meets && part === 0) Atomics.wait(calls, 1, Atomics.load(calls, 0), 60_000);
      Atomics.add(calls, part, 1);
      Atomics.notify(calls, part);
      if (failing.includes(part)) throw new RangeError(`Part ${part}`);
      return { square: part * part, threadId };
    },
};

if (!isMainThread && workerData?.name === squares.name) serve([squares]);
