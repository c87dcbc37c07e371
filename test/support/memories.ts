import { addressSpace } from '../../src/common/wasm';

const MOST_LEFT_BEHIND = 64;

let made = 0;
addressSpace.onReserved = () => void made++;

/**
 * A process has room for about 124 WebAssembly memories, and a thread that runs out can free only its own. So those
 * that earlier tests left behind must not crowd out the threads of a later one.
 */
export function freeMemories(): void {
  if (made <= MOST_LEFT_BEHIND) return;
  globalThis.gc();
  made = 0;
}
