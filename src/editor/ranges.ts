import { Range } from 'vscode';
import type { Span } from '../table/locate';

export function rangeOf({ start, end }: Span): Range {
  return new Range(start.line, start.character, end.line, end.character);
}
