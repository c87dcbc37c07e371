import { UserError } from './errors';
import { hint, say } from './message';

const PAGE_BYTES = 2 ** 16;

/** Hears first of a failed allocation, since work that is only worth trying ignores the error. */
export const addressSpace: { onExhausted?(): void; onReserved?(memory: WebAssembly.Memory): void } = {};

const modules = new Map<string, WebAssembly.Module>();

/** One of wasm/build, which the build writes in base64. Each is compiled once in a thread. */
export function compiledModule(code: string): WebAssembly.Module {
  if (!modules.has(code)) modules.set(code, new WebAssembly.Module(Buffer.from(code, 'base64')));
  return modules.get(code)!;
}

/** A WebAssembly memory of so many bytes, which may grow to `most`. */
export function createMemory(bytes: number, most = bytes, shared = false): WebAssembly.Memory {
  const pages = (length: number): number => Math.ceil(length / PAGE_BYTES);
  try {
    const memory = new WebAssembly.Memory({ initial: pages(bytes), maximum: pages(most), shared });
    addressSpace.onReserved?.(memory);
    return memory;
  } catch (error) {
    throw error instanceof RangeError ? outOfAddresses() : error;
  }
}

/** Reports that a memory could not be reserved, and gives the error to throw. */
export function outOfAddresses(): UserError {
  addressSpace.onExhausted?.();
  return new UserError(
    'no-address-space',
    'Node could not reserve memory. It reserves far more than it uses, and a limit such as ulimit -v counts it all.',
    say`Raise that limit, or have Node reserve less${hint('--disable-wasm-trap-handler in NODE_OPTIONS')}.`,
  );
}
