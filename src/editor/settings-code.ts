/** Setting up the schema and its parser would be a quarter of activation, so it waits until a table needs them. */
export const loadSettingsCode = (): Promise<typeof import('../options/file')> => import('../options/file');
