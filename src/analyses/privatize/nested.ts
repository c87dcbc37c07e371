import { codedColumn } from '../../table/coded-table';
import type { Categorical } from '../../table/stored-columns';

/** The commonest parts among so many different values are the ones that are judged. */
const MOST_PARTS = 200;
const VALUES_SAMPLED = 10_000;

/** A column of lists or objects as flat ones: itself as text, and each of its fields. */
export function leavesOf(name: string, column: Categorical): { name: string; values: Categorical }[] {
  const { spellings, codes } = column;
  const step = Math.ceil(spellings.length / VALUES_SAMPLED);
  const uses = new Map<string, number>();
  for (let code = 0; code < spellings.length; code += step)
    for (const path of leavesIn(name, spellings[code]).keys()) uses.set(path, (uses.get(path) ?? 0) + 1);
  const paths = [...uses.keys()].sort((a, b) => uses.get(b)! - uses.get(a)!).slice(0, MOST_PARTS);
  const cells = spellings.map((text) => {
    const leaves = leavesIn(name, text);
    return paths.map((path) => leaves.get(path) ?? '');
  });
  const parts = paths.map((path, at) => ({
    // A field is known for a person's name by its own.
    name: path.split('\n').at(-1)!,
    values: {
      kind: 'categorical' as const,
      isDistinct: true,
      ...codedColumn(codes.length, (row) => cells[codes[row]][at]),
    },
  }));
  return [{ name: '', values: column }, ...parts];
}

/** Each plain value in a cell, by its path. */
function leavesIn(name: string, json: string): Map<string, string> {
  const leaves = new Map<string, string>();
  function visit(value: unknown, path: string): void {
    if (typeof value !== 'object') leaves.set(path, String(value as string));
    else if (Array.isArray(value)) value.forEach((item, at) => visit(item, `${at} ${path}`));
    else for (const [key, item] of Object.entries(value ?? {})) visit(item, `${path}\n${key}`);
  }
  if (json) visit(JSON.parse(json), `\n${name}`);
  return leaves;
}
