import { applyEdits, modify } from 'jsonc-parser';
import * as v from 'valibot';
import { parseJsonFile } from '../common/json-file';
import type { SettingsChange } from './changes';
import { TEXT } from './kinds';
import { schemaOf } from './option';
import { SETTINGS, type Settings } from './options';

const SETTINGS_VERSION = 1;

/** Keys of version 1 that no longer mean anything. A file that holds them still opens. */
const DROPPED = ['minimizeLearner', 'target', 'minCell'];

const ABOUT_THE_FILE = {
  $schema: v.optional(TEXT.schema),
  version: v.pipe(
    v.literal(SETTINGS_VERSION, String(SETTINGS_VERSION)),
    v.description('The format of this file.'),
  ),
};

export const SettingsFileSchema = schemaOf(SETTINGS, ABOUT_THE_FILE);
const StoredSchema = schemaOf(SETTINGS, {
  ...ABOUT_THE_FILE,
  ...v.entriesFromList(DROPPED, v.optional(v.unknown())),
});

export function parseSettings(text: string | undefined): Settings {
  if (!text?.trim()) return {};
  const stored = parseJsonFile(text, {
    file: 'settings',
    version: SETTINGS_VERSION,
    schema: StoredSchema,
    remedy: 'Correct the settings file, or delete it to start again.',
  });
  return Object.fromEntries(Object.entries(stored).filter(([key]) => key in SETTINGS));
}

/** The file's new text, with the user's layout and comments kept. A damaged or newer file is refused. */
export function changeSettings(text: string | undefined, change: SettingsChange): string {
  parseSettings(text);
  let result = text?.trim() ? text.replace(/^\uFEFF/, '') : `{\n  "version": ${SETTINGS_VERSION}\n}\n`;
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  for (const [key, value] of Object.entries(change)) {
    result = applyEdits(result, modify(result, [key], value ?? undefined, { formattingOptions }));
  }
  parseSettings(result);
  return result;
}

/** For controls and hints, which carry on while the jobs report a damaged file. */
export function readableSettings(text: string | undefined): Settings {
  try {
    return parseSettings(text);
  } catch {
    return {};
  }
}
