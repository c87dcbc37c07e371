import { UserError } from '../../common/errors';
import { quotedColumns, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import type { Monitor } from '../../common/progress';
import type { Frame, NestedColumns } from '../frame';
import { nextCopy } from '../names';
import { asWritten, type Categorical } from '../stored-columns';
import { ColumnBuilder } from './cells';
import { parseJson } from './json/text';

/** A frame's `nested`, from the names that they have in the file. `flat` are the frame's own, which none may share. */
export function nestedColumns(written: string[], flat: string[], original: Frame['original']): NestedColumns {
  const taken = new Set(flat);
  const names = written.map((name) => (taken.has(name) ? nextCopy(name, taken, 2) : (taken.add(name), name)));
  async function load(places: number[], monitor?: Monitor): Promise<Categorical[]> {
    const wanted = places.map((place) => names[place]);
    const columns = await original(wanted, monitor);
    return wanted.map((name) => {
      const { spellings, codes, holds } = columns.find((column) => column.name === name)!;
      const texts = spellings.map(
        (text) => text && JSON.stringify((holds === 'json' ? parseJson(text) : undefined) ?? text),
      );
      const builder = new ColumnBuilder(codes.length);
      for (const code of codes) builder.add(texts[code]);
      return asWritten(builder.finish());
    });
  }
  return { names, load };
}

export function nestedNotices(names: string[]): Notice[] {
  const message = say`Did not use ${quotedColumns(names)}: a column of lists or objects must be flattened first.`;
  return noticeIf(names.length > 0, 'nested-column', message);
}

export function allNested(names: string[]): UserError {
  return new UserError(
    'nested-columns',
    say`Every column holds lists or objects: ${quotedColumns(names)}.`,
    'Write one flat record for each person. In pandas, that is to_json(orient="records").',
  );
}
