import { UserError } from './errors';

/** Runs work that makes a WebAssembly memory, and words its failure for the user. */
export function reservingAddresses<Value>(work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new UserError(
      'no-address-space',
      'Node could not reserve memory. It reserves far more than it uses, and a limit such as ulimit -v counts it all.',
      'Raise that limit, or set NODE_OPTIONS=--disable-wasm-trap-handler.',
    );
  }
}
