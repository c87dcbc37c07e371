import { canonicalNumber } from '../table/values/numbers';

/** Shares as people type them: "women=0.3, men=0.7", "women 30%; men 70%" or just "30, 70". */
export function parseShares(text: string): Record<string, number> | undefined {
  const entries = text.split(text.includes(';') ? ';' : ',').map((entry, at) => {
    const [, name, number = '', mark] = /^\s*(?:(.*?)\s*[=:\s]\s*)?([\d.,]+)\s*(%?)\s*$/.exec(entry) ?? [];
    return {
      name: name || `group ${at + 1}`,
      mark,
      share: Number(canonicalNumber(number.replace(',', '.'), '.')),
    };
  });
  const scale = entries.some(({ mark, share }) => mark || share > 1) ? 100 : 1;
  const shares = Object.fromEntries(entries.map(({ name, share }) => [name, share / scale]));
  const areShares = Object.values(shares).every((share) => share > 0 && share < 1);
  return areShares && Object.keys(shares).length === entries.length ? shares : undefined;
}
