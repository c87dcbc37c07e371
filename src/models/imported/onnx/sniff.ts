/** Each field of a model that may follow its version, as its first byte. */
const NEXT_FIELDS = [0x12, 0x1a, 0x22, 0x28, 0x32, 0x3a, 0x42];

/** The format has no signature, but every writer starts with its version: field 1, a small number. */
export const looksLikeOnnx = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x08 && bytes[1] > 0 && bytes[1] < 0x40 && NEXT_FIELDS.includes(bytes[2]);
