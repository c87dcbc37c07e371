/** Up to XFD. */
export const MOST_COLUMNS = 2 ** 14;

/** Rows are counted from 1, as a sheet shows them, and columns from 0. Both ends are inside. */
export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** Of an address such as B7. */
export function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) column = 26 * column + (address.charCodeAt(at) & 31);
  if (column === 0 || column > MOST_COLUMNS) throw new Error('a cell has no proper address');
  return column - 1;
}

export function columnLetters(column: number): string {
  return (
    (column < 26 ? '' : columnLetters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26))
  );
}

/** Of B7, or B7:D9. */
export function rangeOf(text = ''): Range | undefined {
  const parts = /^([A-Z]{1,3})(\d{1,8})(?::([A-Z]{1,3})(\d{1,8}))?$/i.exec(text.replaceAll('$', ''));
  if (!parts) return undefined;
  const [, left, top, right = left, bottom = top] = parts;
  return { top: Number(top), left: columnOf(left), bottom: Number(bottom), right: columnOf(right) };
}
