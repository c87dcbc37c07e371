import { fstatSync, writeSync } from 'node:fs';
import { describeProblem, type Problem, toProblem } from '../common/errors';
import { textOf } from '../common/message';
import { inert, inertLines } from '../render/rich-text';

export const EXIT = { passed: 0, failed: 1, badInput: 2, unsettled: 3 };

const DESCRIPTORS = { stdout: 1, stderr: 2 };
type Stream = keyof typeof DESCRIPTORS;

/** Node's streams take a tenth of a small audit to load, so only a terminal gets one. */
export const isTerminal = (to: Stream): boolean =>
  fstatSync(DESCRIPTORS[to]).isCharacterDevice() && process[to].isTTY;

/** A restarted command skips the writes that its first run made. */
export const writes = { count: 0, toSkip: 0 };

export function write(to: Stream, text: string): void {
  if (writes.count++ < writes.toSkip) return;
  if (isTerminal(to)) return void process[to].write(text);
  for (let rest = Buffer.from(text); rest.length > 0;) {
    try {
      rest = rest.subarray(writeSync(DESCRIPTORS[to], rest));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // A reader that has seen enough, such as `head`, closes the pipe. The exit code still stands.
      if (code === 'EPIPE' || code === 'EOF') return;
      if (code !== 'EAGAIN') process.exit(EXIT.badInput);
      // The pipe is full, and whoever shares it has made it non-blocking.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function printJson(value: unknown): void {
  write('stdout', `${inertLines(JSON.stringify(value, null, 2))}\n`);
}

export const printError = (error: unknown): void => printProblem(toProblem(error));

export function printProblem(problem: Problem, file?: string): void {
  const about = file === undefined ? '' : `${file}: `;
  const cause = inert(`fair-audit: ${about}${describeProblem({ ...problem, remedy: '' })}`);
  // That remedy may be lines of Python, and holds nothing of the user's.
  const remedy = (problem.code === 'unsupported-model' ? inertLines : inert)(textOf(problem.remedy));
  write('stderr', `${cause}${remedy}\n`);
}
