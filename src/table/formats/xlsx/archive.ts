import { crc32 } from 'node:zlib';
import { SaxesParser } from 'saxes';
import { type Entry, fromBufferPromise, type ZipFile } from 'yauzl';
import { LIMITS, tooLarge } from '../../limits';
import type { Bytes } from '../source';

/** A workbook's own elements lie under a dozen deep. */
const DEEPEST = 100;

export type Attributes = Partial<Record<string, string>>;

/** Elements are named without their prefix, which each writer chooses for itself. */
export interface XmlVisitor {
  open(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
  /** Whether the rest need not be read. */
  isDone?(): boolean;
}

export const isOn = (flag?: string): boolean => flag === '1' || flag === 'true';

/** The XML parts of a zip file. Letter case does not tell their names apart. */
export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  static async open(source: Bytes): Promise<Archive> {
    if (source.size > LIMITS.workbookBytes) throw tooLarge('The workbook is larger than 250 MB');
    const zip = await fromBufferPromise(source.slice(0, source.size), { lazyEntries: true });
    const entries = new Map<string, Entry>();
    for await (const entry of zip.eachEntry()) {
      const name = entry.fileName.toLowerCase();
      if (entries.has(name)) throw new Error(`it holds ${name} twice`);
      entries.set(name, entry);
    }
    return new Archive(zip, entries);
  }

  has(name: string): boolean {
    return this.entries.has(name.toLowerCase());
  }

  /** Unpacking takes a fraction of the time of parsing, so damage is found first. yauzl holds each part to its stated size. */
  async check(): Promise<void> {
    const entries = [...this.entries.values()];
    if (entries.reduce((size, entry) => size + entry.uncompressedSize, 0) > LIMITS.workbookBytes)
      throw tooLarge('The workbook unpacks to more than 250 MB');
    for (const entry of entries) {
      let checksum = 0;
      for await (const chunk of await this.zip.openReadStreamPromise(entry))
        checksum = crc32(chunk, checksum);
      if (checksum !== entry.crc32) throw new Error(`the checksum of ${entry.fileName} is wrong`);
    }
  }

  async visit(name: string, visitor: XmlVisitor): Promise<void> {
    const entry = this.entries.get(name.toLowerCase());
    if (!entry) throw new Error(`${name} is missing`);
    const parser = new SaxesParser({ fileName: name });
    const local = (tag: string): string => tag.slice(tag.indexOf(':') + 1);
    let [depth, sinceTag] = [0, 0];
    parser.on('opentag', (tag) => {
      if (++depth > DEEPEST) throw new Error(`${name} is nested too deeply`);
      sinceTag = 0;
      visitor.open(local(tag.name), tag.attributes as Attributes);
    });
    parser.on('closetag', (tag) => {
      depth--;
      visitor.close?.(local(tag.name));
    });
    for (const event of ['text', 'cdata'] as const) parser.on(event, (text) => visitor.text?.(text));
    const decoder = new TextDecoder('utf-8', { fatal: true });
    for await (const chunk of await this.zip.openReadStreamPromise(entry)) {
      if ((sinceTag += chunk.length) > LIMITS.recordBytes) throw tooLarge('A value is longer than 1 MB');
      parser.write(decoder.decode(chunk, { stream: true }));
      if (visitor.isDone?.()) return;
    }
    parser.close();
  }

  /** The attributes of each element with one of these names, in their order. */
  async elements(name: string, ...wanted: string[]): Promise<[string, Attributes][]> {
    const found: [string, Attributes][] = [];
    await this.visit(name, {
      open: (tag, attributes) => wanted.includes(tag) && found.push([tag, attributes]),
    });
    return found;
  }
}
