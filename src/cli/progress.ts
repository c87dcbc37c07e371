import { type Monitor, unwatched } from '../common/progress';
import { isTerminal } from './output';

const REDRAW_EVERY_MS = 250;
const CLEAR_LINE = '\r\x1b[K';

/** Progress is for people, so it is shown only on a terminal. */
export function progressLine(): Monitor {
  if (!isTerminal('stderr')) return unwatched;
  let nextDraw = performance.now() + REDRAW_EVERY_MS;
  return ({ stage, fraction }) => {
    if (performance.now() < nextDraw) return;
    nextDraw = performance.now() + REDRAW_EVERY_MS;
    process.stderr.write(
      `${CLEAR_LINE}${stage}${fraction === undefined ? '' : ` ${Math.floor(fraction * 100)}%`}`,
    );
  };
}

export function clearProgress(): void {
  if (isTerminal('stderr')) process.stderr.write(CLEAR_LINE);
}
