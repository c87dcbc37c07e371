import { Dictionary } from './dictionary';

/** A dictionary's code for each of another encoder's. */
@unmanaged
export class Translation {
  private size: usize = 0;
  private room: usize = 64;
  private codes: usize = heap.alloc(64 * sizeof<u32>());

  /** Takes the other's next values, each with a NUL after it. */
  extend(dictionary: Dictionary, start: usize, length: usize): void {
    for (let from = start, at = start; at < start + length; at++) {
      if (load<u8>(at) !== 0) continue;
      if (this.size === this.room) this.codes = heap.realloc(this.codes, (this.room *= 2) * sizeof<u32>());
      store<u32>(this.codes + sizeof<u32>() * this.size++, dictionary.code(from, at - from));
      from = at + 1;
    }
  }

  /** Codes take so many bytes each. They are read and written as four, so both sides need slack. */
  apply(from: usize, fromBytes: u32, into: usize, intoBytes: u32, rows: u32): void {
    const mask = u32.MAX_VALUE >> (32 - 8 * fromBytes);
    const codes = this.codes;
    for (const end = from + rows * fromBytes; from < end; from += fromBytes, into += intoBytes)
      store<u32>(into, load<u32>(codes + sizeof<u32>() * (load<u32>(from) & mask)));
  }
}
