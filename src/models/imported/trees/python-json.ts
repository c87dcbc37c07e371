/** How much parsing may build. `objects` are the values that take memory of their own: arrays, objects and texts. */
export interface Allowance {
  values: number;
  objects: number;
}

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE, POINT, ZERO, NINE, N, I] = Array.from('"\\,[{.09NI', (mark) =>
  mark.charCodeAt(0),
);
/** A whole number of more digits may have no double of its own. */
const EXACT_DIGITS = 15;
const LONG_NUMBER = /(?<=[[,]\s?)-?\d+(?=[,\]])/y;

/**
 * Makes JSON as Python and XGBoost write it fit for `JSON.parse`: NaN becomes null, Infinity a number that overflows,
 * and a long whole number in a list its digits as text. Gives nothing where it holds more than is allowed.
 */
export function mendedJson(text: string, most: Allowance): string | undefined {
  const pieces: string[] = [];
  let [copied, objects, values, digits] = [0, 0, 0, 0];
  const replace = (start: number, length: number, mended: string): number => {
    pieces.push(text.slice(copied, start), mended);
    objects++;
    return (copied = start + length) - 1;
  };
  for (let at = 0; at < text.length; at++) {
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
    else if (code === BRACKET || code === BRACE) objects++;
    else if (code === N && text.startsWith('NaN', at)) at = replace(at, 3, 'null');
    else if (code === I && text.startsWith('Infinity', at)) at = replace(at, 8, '1e999');
    else if (code === QUOTE) {
      objects++;
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++)
        if (text.charCodeAt(at) === BACKSLASH) at++;
    }
    if (values > most.values || objects > most.objects) return undefined;
  }
  return pieces.join('') + text.slice(copied);
}
