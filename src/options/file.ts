import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import * as v from 'valibot';
import type { Place } from '../common/errors';
import { parseJsonFile } from '../common/json-file';
import type { Position, TextRange } from '../table/frame';
import { applyChange, type SettingsChange, type Subjects } from './changes';
import { JsonEditor } from './json-editor';
import { TEXT } from './kinds';
import { migrated, RETIRED, VERSION_1 } from './migration';
import { schemaOf } from './option';
import { FACTS_BY_COLUMN, type GivenSettings, ROLE_FACTS, SETTINGS, type Settings } from './settings';

const SETTINGS_VERSION = 2;

const head = (version: number): v.ObjectEntries => ({
  $schema: v.optional(TEXT.schema),
  version: v.pipe(v.literal(version, `1 or ${SETTINGS_VERSION}`), v.description('The format of this file.')),
});

export const SettingsFileSchema = schemaOf(SETTINGS, head(SETTINGS_VERSION));
export const Version1Schema = schemaOf(VERSION_1, head(1));

function parseFile(text: string): GivenSettings & { version?: number } {
  return parseJsonFile(text, {
    file: 'settings',
    version: SETTINGS_VERSION,
    schema: v.lazy((value) =>
      (value as { version?: number })?.version === 1 ? Version1Schema : SettingsFileSchema,
    ),
    remedy: 'Correct the settings file, or delete it to start again.',
  });
}

export function parseSettings(text: string | undefined): Settings {
  return text?.trim() ? migrated(parseFile(text)) : {};
}

/** For controls and hints, which carry on while the jobs report a damaged file. */
export function readableSettings(text: string | undefined): Settings {
  try {
    return parseSettings(text);
  } catch {
    return {};
  }
}

/**
 * The file's new text, of the current version, with the user's layout and comments kept. A damaged or newer file is
 * refused.
 */
export function changeSettings(
  text: string | undefined,
  change: SettingsChange,
  subjects: Subjects = {},
): string {
  const start = text?.trim() ? text.replace(/^\uFEFF/, '') : `{\n  "version": ${SETTINGS_VERSION}\n}\n`;
  const written = parseFile(start);
  const editor = new JsonEditor(start);
  editor.set(['version'], SETTINGS_VERSION);
  for (const key of Object.keys(RETIRED)) editor.move([key]);
  for (const [key, { fact }] of Object.entries(FACTS_BY_COLUMN)) {
    for (const column of Object.keys(written[key as keyof typeof FACTS_BY_COLUMN] ?? {})) {
      editor.passComments([key], [key, column]);
      editor.move([key, column], ['columns', column, fact]);
    }
    editor.move([key]);
  }
  for (const [fact, columns] of Object.entries(subjects))
    if (columns.length > 0) editor.move([fact], ...columns.map((column) => ['columns', column, fact]));
  const before = parseSettings(editor.text());
  writeDifference(editor, [], before, applyChange(before, change));
  parseSettings(editor.text());
  return editor.text();
}

/** Only what differs is touched: a setting, or one fact about one column. */
function writeDifference(editor: JsonEditor, path: string[], before: object, after: object): void {
  const [old, wanted] = [before, after].map((each) => new Map<string, object>(Object.entries(each)));
  for (const key of new Set([...old.keys(), ...wanted.keys()])) {
    const at = [...path, key];
    const holdsFacts = at[0] === 'columns' && at.length < 3;
    if (!wanted.has(key)) editor.move(at);
    else if (holdsFacts && old.has(key)) writeDifference(editor, at, old.get(key)!, wanted.get(key)!);
    else if (JSON.stringify(old.get(key)) !== JSON.stringify(wanted.get(key)))
      editor.set(at, wanted.get(key));
  }
}

export function hasFactsAtTop(text: string | undefined): boolean {
  return Object.keys(readableSettings(text)).some((key) => key in ROLE_FACTS);
}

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
