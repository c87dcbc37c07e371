import { toJsonSchema } from '@valibot/to-json-schema';
import { SettingsFileSchema, Version1Schema } from './file';

/** Gives the settings file completion and errors in the editor. The build writes it to dist. */
export function settingsJsonSchema(): object {
  return {
    title: 'Fair Audit settings',
    type: 'object',
    // These two are VS Code's own: without them it marks as errors what the reader accepts.
    allowComments: true,
    allowTrailingCommas: true,
    if: { properties: { version: { const: 1 } }, required: ['version'] },
    then: toJsonSchema(Version1Schema),
    else: toJsonSchema(SettingsFileSchema),
  };
}
