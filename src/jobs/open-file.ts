import type { Settings } from '../table/settings-schema';
import { memorySource } from '../table/source';
import { Table } from '../table/table';
import { fileSource } from './files';
import type { Content } from './protocol';

/** A file in the worker. Its table lasts from one job to the next. */
export class OpenFile {
  private read?: { options: string; table: Table };

  constructor(private readonly content: Content) {}

  table({ header, delimiter, encoding }: Settings): Table {
    const { content } = this;
    const options = {
      header,
      delimiter,
      encoding: content.kind === 'text' ? undefined : (encoding ?? content.encoding),
    };
    if (this.read?.options !== JSON.stringify(options)) {
      const source =
        content.kind === 'path'
          ? fileSource(content.path)
          : memorySource(content.kind === 'text' ? Buffer.from(content.text) : Buffer.from(content.bytes));
      this.read = { options: JSON.stringify(options), table: new Table(source, options) };
    }
    return this.read.table;
  }
}
