/** Where one person's report to one question is kept. */
export interface Memory {
  /** Such as `localStorage`. It must answer at once, and not with a promise. */
  storage: { getItem(key: string): string | null | undefined; setItem(key: string, value: string): void };
  /** Names the person and the question. It must not depend on the answer. */
  key: string;
}

/** Drawing anew over what cannot be used would spend ε unasked, so that is the caller's choice. */
export function remembered(
  memory: Memory,
  design: object,
  isReport: (text: string) => boolean,
  draw: () => string,
): string {
  if (!memory?.storage || typeof memory.key !== 'string' || !memory.key)
    throw new TypeError('The memory needs a storage, and a key that names the person and the question.');
  const { storage, key } = memory;
  const kept = storage.getItem(key) ?? null;
  if (kept === null) {
    const report = draw();
    const entry = JSON.stringify({ design, report });
    storage.setItem(key, entry);
    if (storage.getItem(key) === entry) return report;
    throw new Error('The storage did not keep the report.');
  }
  const entry = parsed(kept);
  const report = entry?.report;
  if (
    typeof report === 'string' &&
    isReport(report) &&
    JSON.stringify(entry?.design) === JSON.stringify(design)
  )
    return report;
  throw new Error('What is kept under this key is no report of this design. Removing it spends ε again.');
}

function parsed(text: string): { design?: unknown; report?: unknown } | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
