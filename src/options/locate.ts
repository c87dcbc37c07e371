import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import type { Place } from '../common/errors';
import type { Position, TextRange } from '../table/frame';

/** Where a settings file gives a name under a key, or under "columns": as a value, in a list, or as a key. */
export function rangeInSettings(
  content = '',
  { key, name }: NonNullable<Place['given']>,
): TextRange | undefined {
  const text = content.replace(/^\uFEFF/, '');
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const items = [key, 'columns'].flatMap((each) => {
    const value = tree && findNodeAtLocation(tree, [each]);
    return value?.children?.map((child): Node => child.children?.[0] ?? child) ?? value ?? [];
  });
  const node = items.find((item) => item.value === name);
  const positionOf = (offset: number): Position => {
    const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
    return { line: lines.length - 1, character: lines.at(-1)!.length };
  };
  return node && { start: positionOf(node.offset), end: positionOf(node.offset + node.length) };
}
