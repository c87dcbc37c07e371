import { getFormatFromId } from 'numfmt';
import { UserError } from '../../../common/errors';
import type { Bytes } from '../source';
import { rangeOf } from './addresses';
import { Archive, type Attributes, isOn } from './archive';
import { meaningUnder } from './number-formats';
import { type Lookups, type Sheet, SheetReader } from './sheet-reader';
import { sharedStrings } from './strings';

const BOOK = 'xl/workbook.xml';

/** A sheet of cells. Chart sheets and dialog sheets are none. */
export interface Tab {
  name: string;
  isHidden: boolean;
  /** `isEnough` stops the reading early. */
  read(isEnough?: (sheet: Sheet) => boolean): Promise<Sheet>;
}

interface Relation {
  /** The last word of its type, which the strict and the usual schema share. */
  kind: string;
  path: string;
}

export async function readTabs(source: Bytes): Promise<Tab[]> {
  const archive = await Archive.open(source);
  if (!archive.has(BOOK))
    throw new UserError(
      'unknown-format',
      'This is a zip archive, but no .xlsx workbook.',
      'Unpack it, or save it as .xlsx.',
    );
  await archive.check();
  const elements = await archive.elements(BOOK, 'workbookPr', 'calcPr', 'sheet');
  const says = (flag: string): boolean => elements.some(([, attributes]) => isOn(attributes[flag]));
  const relations = await relationsOf(archive, BOOK);
  const [strings, styles] = ['sharedStrings', 'styles'].map(
    (wanted) => [...relations.values()].find(({ kind }) => kind === wanted)?.path,
  );
  const lookups: Lookups = {
    strings: strings && archive.has(strings) ? await sharedStrings(archive, strings) : [],
    meanings: styles ? await meaningsOfStyles(archive, styles, says('date1904')) : [],
    awaitsCalculation: says('fullCalcOnLoad'),
  };
  return elements.flatMap(([tag, attributes]) => {
    // A sheet of macros may have no part.
    if (tag !== 'sheet' || idOf(attributes) === '') return [];
    const { kind, path } = related(relations, attributes);
    if (kind !== 'worksheet') return [];
    const { name = '', state = 'visible' } = attributes;
    const read: Tab['read'] = (isEnough) => readSheet(archive, path, new SheetReader(lookups, isEnough));
    return [{ name, isHidden: state !== 'visible', read }];
  });
}

async function readSheet(archive: Archive, path: string, reader: SheetReader): Promise<Sheet> {
  await archive.visit(path, reader);
  const sheet = reader.finish();
  if (reader.tables.length === 0) return sheet;
  const relations = await relationsOf(archive, path);
  for (const table of new Set(reader.tables.map((attributes) => related(relations, attributes).path))) {
    for (const [, { ref, totalsRowCount }] of await archive.elements(table, 'table')) {
      const range = rangeOf(ref);
      if (range && isOn(totalsRowCount)) sheet.tableTotals.push(range);
    }
  }
  return sheet;
}

async function relationsOf(archive: Archive, part: string): Promise<Map<string | undefined, Relation>> {
  const name = part.lastIndexOf('/') + 1;
  const elements = await archive.elements(
    `${part.slice(0, name)}_rels/${part.slice(name)}.rels`,
    'Relationship',
  );
  const pathOf = (target: string): string => decodeURI(new URL(target, `file:///${part}`).pathname.slice(1));
  return new Map(
    elements
      .filter(([, { TargetMode }]) => TargetMode !== 'External')
      .map(([, { Id, Type = '', Target = '' }]) => [
        Id,
        { kind: Type.slice(Type.lastIndexOf('/') + 1), path: pathOf(Target) },
      ]),
  );
}

const idOf = (attributes: Attributes): string | undefined =>
  Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];

function related(relations: Map<string | undefined, Relation>, attributes: Attributes): Relation {
  const relation = relations.get(idOf(attributes));
  if (!relation) throw new Error('one of its parts is missing');
  return relation;
}

async function meaningsOfStyles(
  archive: Archive,
  path: string,
  is1904: boolean,
): Promise<Lookups['meanings']> {
  const patterns = new Map<number, string>();
  const ids: number[] = [];
  // Named styles and conditional formats have elements of the same names.
  let list = '';
  await archive.visit(path, {
    open(name, { numFmtId = '0', formatCode = '' }) {
      if (name === 'numFmts' || name === 'cellXfs') list = name;
      if (name === 'numFmt' && list === 'numFmts') patterns.set(Number(numFmtId), formatCode);
      if (name === 'xf' && list === 'cellXfs') ids.push(Number(numFmtId));
    },
    close(name) {
      if (name === list) list = '';
    },
  });
  const meanings = new Map(
    [...new Set(ids)].map((id) => [id, meaningUnder(patterns.get(id) ?? getFormatFromId(id), is1904)]),
  );
  return ids.map((id) => meanings.get(id)!);
}
