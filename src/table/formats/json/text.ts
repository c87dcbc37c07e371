import { exactText, spellingOf } from '../cells';

const NEEDS_MENDING = /:\s*-?\d{16}|NaN/;
/** A pattern for a whole string would overflow the stack on a long one, and take minutes on one that is not closed. */
const TOKEN = /(?:\\.){1,999}|"|\bNaN\b|:\s*(-?\d{16,})(?![\d.eE])/g;

/** Ids past 2^53 would be rounded into each other, so they are read as text. Python writes an empty number as NaN. */
export function parseJson(text: string): unknown {
  let isInString = false;
  const mended = (token: string, digits?: string): string => {
    if (token === '"') isInString = !isInString;
    if (isInString) return token;
    return digits ? `:"${digits}"` : token === 'NaN' ? 'null' : token;
  };
  const exact = NEEDS_MENDING.test(text) ? text.replace(TOKEN, mended) : text;
  try {
    return JSON.parse(exact);
  } catch {
    return undefined;
  }
}

/** JSON as it was written, or a number with more digits than a double has. */
export class RawJson {
  constructor(readonly text: string) {}

  toString(): string {
    return this.text;
  }
}

/** Numbers keep all their digits. What JSON has no word for, such as NaN, a date or bytes, is text in it. */
export function jsonText(value: unknown): string {
  if (value instanceof RawJson) return value.text;
  if (value instanceof Date) return JSON.stringify(spellingOf(value));
  if (value instanceof Uint8Array) return `"${Buffer.from(value).toString('hex')}"`;
  if (typeof value === 'bigint' || Number.isFinite(value)) return exactText(value as number);
  if (typeof value === 'number') return `"${value}"`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  if (Symbol.iterator in value && !(value instanceof Map))
    return `[${Array.from(value as Iterable<unknown>, jsonText).join(',')}]`;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return `{${entries.map(([key, part]) => `${JSON.stringify(String(key))}:${jsonText(part)}`).join(',')}}`;
}
