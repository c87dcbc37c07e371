/** A field as written, without the spaces around it or just inside its quotes. */
export function trimField(field: string): string {
  const bare = field.trim();
  return /^"[^]*"$/.test(bare) ? `"${bare.slice(1, -1).trim()}"` : bare;
}

/**
 * The rows that may hold a stray space. Spaces that most rows have are the file's style: after each separator, or
 * on both sides where columns are lined up.
 */
export function linesWithStraySpaces(
  text: string,
  delimiter: string,
  rows: Uint32Array,
  recordAt: (line: number) => string,
): { lines: number[]; allowsLeading: boolean } {
  const trailing = ` "?(?:[${delimiter}]|$)`;
  for (const allowsLeading of [false, true]) {
    const stray = new RegExp(allowsLeading ? trailing : `(?:^|[${delimiter}])"? |${trailing}`, 'm');
    if (!stray.test(text)) break;
    const lines = rows.filter((line) => stray.test(recordAt(line)));
    if (lines.length <= rows.length / 2) return { lines: [...lines], allowsLeading };
  }
  return { lines: [], allowsLeading: true };
}
