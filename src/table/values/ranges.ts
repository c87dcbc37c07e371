/** The numbers from one end up to, and not including, the other. */
export interface NumberRange {
  from: number;
  under: number;
}

/** As a bin is named: <30, 30 to <40 or >=40. */
export function rangeName({ from, under }: NumberRange): string {
  if (from === -Infinity) return under === Infinity ? 'any' : `<${under}`;
  return under === Infinity ? `>=${from}` : `${from} to <${under}`;
}

export function rangeInWords({ from, under }: NumberRange): string {
  if (under === Infinity) return `${from} or more`;
  return from === -Infinity ? `under ${under}` : `${from} to under ${under}`;
}

const NUMBER = String.raw`(-?[\d.]+(?:e[-+]?\d+)?)`;
const WRITTEN = new RegExp(`^(?:>=${NUMBER}|(?:${NUMBER} to )?<${NUMBER}|any)( except .*)?$`);

/** A range as the user types it, or as a cell of a query's result holds it, where it may except some numbers. */
export function readRange(text: string): (NumberRange & { hasExceptions: boolean }) | undefined {
  const [found, least, from, under, exceptions] = WRITTEN.exec(text) ?? [];
  if (!found) return undefined;
  return {
    from: Number(least ?? from ?? -Infinity),
    under: Number(under ?? Infinity),
    hasExceptions: !!exceptions,
  };
}

/** Intervals closed on the left, cut at `edges`, and values that each have a bin of their own. */
export interface Bins {
  edges: number[];
  own: number[];
}
