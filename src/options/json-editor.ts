import {
  applyEdits,
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  modify,
  type Node,
  parseTree,
  visit,
} from 'jsonc-parser';

/** A comment stands above a value, after it on its line, or last inside it. */
interface Remark {
  text: string;
  path: JSONPath;
  side: 'above' | 'after' | 'inside';
}

const formattingOptions = { insertSpaces: true, tabSize: 2 };

/** Edits JSON that has comments. jsonc-parser would drop those beside a change, so they are held apart meanwhile. */
export class JsonEditor {
  private bare: string;
  private readonly remarks: Remark[] = [];

  constructor(text: string) {
    const cuts: { offset: number; length: number; content: '' }[] = [];
    const open: JSONPath[] = [];
    let [waiting, last] = [[] as string[], { path: [] as JSONPath, line: -1 }];
    const meet = (path: JSONPath, side: Remark['side'], line = -1): void => {
      this.remarks.push(...waiting.map((comment) => ({ text: comment, path, side })));
      [waiting, last] = [[], { path, line }];
    };
    const begin = (...[, , , , pathOf]: [number, number, number, number, () => JSONPath]): void => {
      open.push(pathOf());
      meet(pathOf(), 'above');
    };
    const end = (...[, , line]: number[]): void => meet(open.pop()!, 'inside', line);
    visit(text, {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: (...[, , , line, , pathOf]) => meet(pathOf(), 'above', line),
      onComment: (offset, length, line) => {
        const comment = text.slice(offset, offset + length);
        const leadsIn = /^[ \t]*"/.test(text.slice(offset + length));
        if (line === last.line && !leadsIn)
          this.remarks.push({ text: comment, path: last.path, side: 'after' });
        else waiting.push(comment);
        const from = text.slice(0, offset).trimEnd().length;
        cuts.push({ offset: from, length: offset + length - from, content: '' });
      },
    });
    meet([], 'after');
    this.bare = applyEdits(text, cuts).trimStart();
  }

  set(path: JSONPath, value: unknown): void {
    this.bare = applyEdits(this.bare, modify(this.bare, path, value, { formattingOptions }));
  }

  /** Has the comments above one value stand above another. */
  passComments(from: JSONPath, to: JSONPath): void {
    for (const remark of this.remarks)
      if (remark.side === 'above' && JSON.stringify(remark.path) === JSON.stringify(from)) remark.path = to;
  }

  /** Copies a value to each of these places, and removes it. Its comments go to the first, or else stay behind. */
  move(from: JSONPath, ...to: JSONPath[]): void {
    const node = nodeAt(this.bare, from);
    if (!node) return;
    for (const path of to) this.set(path, getNodeValue(node));
    this.set(from, undefined);
    for (const remark of to.length > 0 ? this.remarks : [])
      if (from.every((step, at) => step === remark.path[at]))
        remark.path = [...to[0], ...remark.path.slice(from.length)];
  }

  text(): string {
    const lineBreak = this.bare.includes('\r\n') ? '\r\n' : '\n';
    return this.remarks.reduce((text, remark) => withRemark(text, remark, lineBreak), this.bare);
  }
}

const nodeAt = (text: string, path: JSONPath): Node | undefined =>
  findNodeAtLocation(parseTree(text, [], { allowTrailingComma: true })!, path);

function withRemark(text: string, remark: Remark, lineBreak: string): string {
  const node = nodeAt(text, remark.path);
  if (!node || (remark.side === 'inside' && !node.children))
    return withRemark(text, { ...remark, path: remark.path.slice(0, -1), side: 'inside' }, lineBreak);
  const insert = (at: number, content: string): string => text.slice(0, at) + content + text.slice(at);
  const end = node.offset + node.length;
  if (remark.side === 'after') return insert(end + text.slice(end).search(/[\r\n]|$/), ` ${remark.text}`);
  const start = (node.parent?.type === 'property' ? node.parent : node).offset;
  const at = remark.side === 'above' ? start : end - 1;
  const indent = text.slice(0, at).match(/[ \t]*$/)![0];
  return insert(at, `${remark.side === 'inside' ? '  ' : ''}${remark.text}${lineBreak}${indent}`);
}
