/** JSON as Python and XGBoost write it, made fit for `JSON.parse`, with a count of what parsing it would build. */
export interface MendedJson {
  text: string;
  /** Arrays and objects. */
  containers: number;
  values: number;
}

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE, POINT, ZERO, NINE, N, I] = Array.from('"\\,[{.09NI', (mark) =>
  mark.charCodeAt(0),
);
/** A whole number of more digits may have no double of its own. */
const EXACT_DIGITS = 15;
const LONG_NUMBER = /(?<=[[,]\s?)-?\d+(?=[,\]])/y;

/** NaN becomes null, Infinity a number that overflows, and a long whole number in a list its digits as text. */
export function mendedJson(text: string, mostValues: number): MendedJson {
  const pieces: string[] = [];
  let [copied, containers, values, digits] = [0, 0, 0, 0];
  const replace = (start: number, length: number, mended: string): number => {
    pieces.push(text.slice(copied, start), mended);
    values++;
    return (copied = start + length) - 1;
  };
  for (let at = 0; at < text.length && values <= mostValues; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= NINE) {
      if (++digits !== EXACT_DIGITS + 1 || text.charCodeAt(at - digits) === POINT) continue;
      const start = (LONG_NUMBER.lastIndex = at - EXACT_DIGITS - Number(text[at - digits] === '-'));
      const number = LONG_NUMBER.exec(text)?.[0];
      if (number) at = replace(start, number.length, `"${number}"`);
      continue;
    }
    digits = 0;
    if (code === COMMA) values++;
    else if (code === BRACKET || code === BRACE) containers++;
    else if (code === N && text.startsWith('NaN', at)) at = replace(at, 3, 'null');
    else if (code === I && text.startsWith('Infinity', at)) at = replace(at, 8, '1e999');
    else if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++)
        if (text.charCodeAt(at) === BACKSLASH) at++;
    }
  }
  return { text: pieces.join('') + text.slice(copied), containers, values };
}
