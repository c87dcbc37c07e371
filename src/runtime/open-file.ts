import { unlessRefused } from '../common/errors';
import { CsvFrame } from '../table/formats/csv/csv-frame';
import { spliceRows } from '../table/formats/csv/splice';
import { openTable } from '../table/formats/formats';
import { memorySource } from '../table/formats/source';
import { LAYOUT, type Reading } from '../table/reading';
import { fileSource } from './files';
import { isFolder, openPath } from './open-path';
import { openBytes, type OpenTable } from './open-table';
import type { Content } from './protocol';

/** A file in the worker. Its table lasts from one job to the next, and lends its rows to the next edit's. */
export class OpenFile {
  private read?: { key: string; table: OpenTable };
  private lastEdit?: { text: Buffer; frame: CsvFrame };

  constructor(
    private readonly name: string,
    private content: Content,
  ) {}

  update(content: Content): void {
    this.content = content;
    this.read = undefined;
  }

  readonly open = async ({ header = true, ...rest }: Reading): Promise<OpenTable> => {
    const reading = { header, ...rest };
    const key = JSON.stringify(LAYOUT.map((setting) => reading[setting]));
    if (this.read?.key !== key) this.read = { key, table: await this.reopen(reading) };
    return this.read.table;
  };

  private async reopen({ encoding, ...reading }: Reading): Promise<OpenTable> {
    const { name, content, lastEdit } = this;
    this.lastEdit = undefined;
    if (content.kind !== 'text') {
      if (content.kind === 'path' && isFolder(content.path))
        return openPath(content.path, { ...reading, encoding: encoding ?? content.encoding });
      const source =
        content.kind === 'path' ? fileSource(content.path) : memorySource(Buffer.from(content.bytes));
      return openBytes(source, { ...reading, encoding: encoding ?? content.encoding }, name);
    }
    const given = content.text;
    const text =
      typeof given === 'string'
        ? Buffer.from(given)
        : Buffer.from(given.buffer, given.byteOffset, given.length);
    const source = memorySource(text);
    const frame = await openTable(source, reading, name);
    if (frame instanceof CsvFrame) {
      // A fault is left for the first job that reads the table to report.
      if (lastEdit?.frame.rows)
        await unlessRefused(() => frame.inherit(lastEdit.frame, lastEdit.text, text, spliceRows));
      this.lastEdit = { text, frame };
    }
    return { source, frame };
  }
}
