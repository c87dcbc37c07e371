/** Control characters and direction overrides in a user's text could repaint or reorder the terminal. */
export function inertLines(text: string): string {
  return text.replace(
    // eslint-disable-next-line no-control-regex -- \p{Cc} loads Unicode's tables at every start
    /[\0-\t\v-\x1F\x7F-\x9F\u202A-\u202E\u2066-\u2069]/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The same, where a line break must not pass either. */
export const inert = (text: string): string => inertLines(text).replaceAll('\n', '\\u000a');
