/** VS Code draws many spaces as no-break spaces. */
export const tidy = (text) => text.replace(/\s+/g, ' ').trim();

export const textsOf = async (locator) => (await locator.allTextContents()).map(tidy);

/** A pattern for a whole label, however its spaces are drawn. A pattern is returned as it is. */
export function exactly(label) {
  if (label instanceof RegExp) return label;
  const escaped = label.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  return new RegExp(`^\\s*${escaped.replace(/ /g, '\\s')}\\s*$`);
}
