/** Bytes that are no Protocol Buffers message. */
export class Malformed extends Error {}

const [VARINT, FIXED_64, DELIMITED, FIXED_32] = [0, 1, 2, 5];
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Steps through a message's fields and builds nothing, since a forest has tens of millions of them. */
export class Fields {
  /** The current field's number. */
  number = 0;
  private wireType = 0;
  private start = 0;
  private end = 0;

  constructor(private readonly message: Uint8Array) {}

  next(): boolean {
    if (this.end === this.message.length) return false;
    const tag = this.varint();
    this.number = Math.floor(tag / 8);
    this.wireType = tag % 8;
    const length = this.wireType === DELIMITED ? this.varint() : 0;
    this.start = this.end;
    if (this.wireType === VARINT) this.varint();
    else if (this.wireType === DELIMITED) this.end += length;
    else if (this.wireType === FIXED_32) this.end += 4;
    else if (this.wireType === FIXED_64) this.end += 8;
    else throw new Malformed();
    // A reader that wraps a larger tag round would see another field than this one does.
    if (this.number === 0 || tag >= 2 ** 32 || this.end > this.message.length) throw new Malformed();
    return true;
  }

  /** With no tag or length, so that one number reads as a packed list of one. */
  get value(): Uint8Array {
    return this.message.subarray(this.start, this.end);
  }

  private varint(): number {
    for (let value = 0, scale = 1; scale < 2 ** 70 && this.end < this.message.length; scale *= 128) {
      const byte = this.message[this.end++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new Malformed();
  }
}

/** No list that is read here is longer in a real model, and a longer one could fill the heap. */
const MOST_ENTRIES = 500_000;

export class TooLong extends Error {}

export function valuesOf(message: Uint8Array | undefined, number: number): Uint8Array[] {
  const values: Uint8Array[] = [];
  for (const fields = new Fields(message ?? new Uint8Array()); fields.next();)
    if (fields.number === number && values.push(fields.value) > MOST_ENTRIES) throw new TooLong();
  return values;
}

/** No writer repeats such a field, and readers would differ on what that means. */
export function valueOf(message: Uint8Array | undefined, number: number): Uint8Array | undefined {
  const values = valuesOf(message, number);
  if (values.length > 1) throw new Malformed();
  return values[0];
}

export const decoded = (value?: Uint8Array): string => decoder.decode(value);

export const textOf = (message: Uint8Array | undefined, number: number): string =>
  decoded(valueOf(message, number));

export const textsOf = (message: Uint8Array | undefined, number: number): string[] =>
  valuesOf(message, number).map(decoded);

/** For a list of whole numbers that is too long to hold. Each is given as far as a double has room for it. */
export function eachIntegerOf(message: Uint8Array, number: number, visit: (value: number) => void): void {
  let [value, scale] = [0, 1];
  for (const fields = new Fields(message); fields.next();)
    for (const byte of fields.number === number ? fields.value : []) {
      value += (byte & 127) * scale;
      scale *= 128;
      if (byte >= 128) continue;
      visit(value);
      [value, scale] = [0, 1];
    }
}

export function integersOf(message: Uint8Array | undefined, number: number): number[] {
  const integers: number[] = [];
  let [value, shift] = [0n, 0n];
  for (const packed of valuesOf(message, number))
    for (const byte of packed) {
      value |= BigInt(byte & 127) << shift;
      shift += 7n;
      if (shift > 70n) throw new Malformed();
      if (byte >= 128) continue;
      if (integers.push(Number(BigInt.asIntN(64, value))) > MOST_ENTRIES) throw new TooLong();
      [value, shift] = [0n, 0n];
    }
  return integers;
}

type FixedWidth = typeof Float32Array | typeof Float64Array | typeof Int32Array | typeof BigInt64Array;

export function fixedOf(message: Uint8Array | undefined, number: number, Type: FixedWidth): number[] {
  const bytes = joinedBytes(valuesOf(message, number));
  if (bytes.length % Type.BYTES_PER_ELEMENT !== 0) throw new Malformed();
  if (bytes.length / Type.BYTES_PER_ELEMENT > MOST_ENTRIES) throw new TooLong();
  return Array.from<number | bigint, number>(new Type(bytes.buffer), Number);
}

/** The first few of a list that may be too long to hold. */
export function firstFloatsOf(message: Uint8Array, number: number, most: number): Float32Array {
  const parts: Uint8Array[] = [];
  let left = Float32Array.BYTES_PER_ELEMENT * most;
  for (const fields = new Fields(message); left > 0 && parts.length < most && fields.next();)
    if (fields.number === number) left -= parts[parts.push(fields.value.subarray(0, left)) - 1].length;
  const { buffer, length } = joinedBytes(parts);
  return new Float32Array(buffer, 0, Math.floor(length / Float32Array.BYTES_PER_ELEMENT));
}

export function joinedBytes(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

const varintBytes = (value: number): number[] =>
  value < 128 ? [value] : [(value % 128) + 128, ...varintBytes(Math.floor(value / 128))];

/** A field as it is written, in parts to be joined. */
export function field(number: number, value: number | string | Uint8Array): Uint8Array[] {
  if (typeof value === 'number') return [Uint8Array.from([8 * number + VARINT, value].flatMap(varintBytes))];
  const bytes = typeof value === 'string' ? new TextEncoder().encode(value) : value;
  return [Uint8Array.from([8 * number + DELIMITED, bytes.length].flatMap(varintBytes)), bytes];
}
