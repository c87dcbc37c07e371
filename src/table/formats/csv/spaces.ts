const [TAB, LF, CR, SPACE, QUOTE] = [9, 10, 13, 32, 34];

/**
 * Turns runs of spaces into tabs, a chunk at a time. Each run that follows a value keeps its length and starts with
 * the one tab, so offsets stay true and the rest is padding. A quoted value ends with its line at the latest.
 */
export function spacesToTabs(): (chunk: Buffer) => Buffer {
  let state: 'between' | 'value' | 'quoted' | 'closed' = 'between';
  return (chunk) => {
    const bytes = Buffer.from(chunk);
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === LF || byte === CR) state = 'between';
      else if (state === 'quoted') state = byte === QUOTE ? 'closed' : state;
      else if (byte === SPACE || byte === TAB) {
        bytes[at] = state === 'between' ? SPACE : TAB;
        state = 'between';
      } else state = byte === QUOTE && state !== 'value' ? 'quoted' : 'value';
    }
    return bytes;
  };
}
