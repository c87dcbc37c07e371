import { LIMITS, tooLarge } from '../../limits';
import type { Archive, XmlVisitor } from './archive';

/** Gathers a string from its runs of styled text. The reading aids of Japanese are no part of it. */
export class RichText implements XmlVisitor {
  private gathered = '';
  private isText = false;
  private isAid = false;

  open(name: string): void {
    if (name === 'rPh') this.isAid = true;
    this.isText = name === 't' && !this.isAid;
  }

  text(text: string): void {
    if (this.isText) this.gathered += text;
  }

  close(name: string): void {
    if (name === 'rPh') this.isAid = false;
    this.isText = false;
  }

  take(): string {
    const text = this.gathered;
    this.gathered = '';
    return unescaped(text);
  }
}

/** A character that XML cannot hold is written as _x000D_. */
export function unescaped(text: string): string {
  if (text.length > LIMITS.cellBytes) throw tooLarge('A value is longer than 1 MB');
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

export async function sharedStrings(archive: Archive, path: string): Promise<string[]> {
  const [strings, rich] = [[] as string[], new RichText()];
  await archive.visit(path, {
    open: (name) => rich.open(name),
    text: (text) => rich.text(text),
    close: (name) => (name === 'si' ? strings.push(rich.take()) : rich.close(name)),
  });
  return strings;
}
