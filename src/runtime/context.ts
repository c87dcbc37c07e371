import type { Context, Files } from '../analyses/analysis';
import type { Monitor } from '../common/progress';
import { applyChange } from '../options/changes';
import { REPORT_FLAGS } from '../options/flags';
import type { Options } from '../options/option';
import { chosenSettings, optionsFrom, shadowedBy } from '../options/resolve';
import type { Settings } from '../options/settings';
import type { Source } from '../table/formats/source';
import { readTextFile } from './files';
import { checkNewFiles } from './new-file-names';
import type { OpenTable, TableHandle } from './open-table';

/** Resolves the options, and only then opens the table, since they say how to read it. */
export async function contextOf<Own extends Options>(
  handle: TableHandle,
  own: Own,
  given: object,
  monitor: Monitor,
): Promise<Context<Own>> {
  const models =
    'model' in own && (handle.saved.model ?? (given as Settings).model) && (await import('./model'));
  let settings = chosenSettings(models ? models.savedUnder(handle, given) : handle.saved, own, given);
  const options = optionsFrom(settings, { ...own, includeRows: REPORT_FLAGS.includeRows });
  // The table is read by the settings that a job's own options shadow, but for the model: its facts are of the one in use.
  for (const key of shadowedBy(own).filter((each) => each !== 'model'))
    settings = applyChange(settings, { [key]: handle.saved[key] });
  checkNewFiles(own, given);
  let table = (await handle.open?.(settings))!;
  if (table && (settings.join ?? settings.on) !== undefined) {
    const { withJoin } = await import('./join');
    table = await withJoin(table, settings, (given as Settings).join === undefined ? handle.path : undefined);
    const declared = table.joined!.columns;
    settings = applyChange({ ...settings, columns: declared }, { columns: settings.columns });
  }
  return {
    frame: table?.frame,
    settings,
    options,
    given,
    monitor,
    files: {
      ...filesOf(table, monitor, handle.path),
      model: async (file) =>
        (await import('./model')).openModel(file, { handle, given, frame: table.frame, settings }),
    },
  };
}

/** Most runs write nothing and hash nothing, so that code is loaded on demand. */
function filesOf(table: OpenTable, monitor: Monitor, source?: string): Omit<Files, 'model'> {
  return {
    read: (file) => (typeof file === 'string' ? readTextFile(file) : file.text),
    sha256: () => sha256(table.source),
    joined: table?.joined && { path: table.joined.path, sha256: () => sha256(table.joined!.source) },
    writeText: async (path, text) =>
      (await import('./new-files')).writeNewFiles([{ path, pieces: [text] }], source),
    writeTable: async (path, written, like = {}) =>
      (await import('./write')).writeTable(path, written, like, monitor, source),
  };
}

async function sha256(source: Source): Promise<string> {
  const hash = (await import('node:crypto')).createHash('sha256');
  for (const chunk of source.chunks()) hash.update(chunk);
  return hash.digest('hex');
}
