import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { cached } from '../common/cache';
import { toProblem, UserError } from '../common/errors';
import { optionName, say } from '../common/message';
import type { Model } from '../models/files/model';
import { formatOf } from '../models/imported/formats';
import type { LibraryModel } from '../models/imported/library-model';
import type { Predictor } from '../models/predictor';
import { underTheirColumns } from '../options/changes';
import type { FileOption } from '../options/kinds';
import type { Settings } from '../options/settings';
import type { TableInput } from '../roles/column';
import { readingAs } from '../roles/model';
import { decodeText } from '../table/formats/encodings';
import { readWhole, withFile } from './files';
import { pathBeside } from './open-path';
import type { TableHandle } from './open-table';

const MOST_MEGABYTES = 200;
const CUT_OFF = ['threshold', 'below', 'predicted'];

/** A model's file, read. One of ours may hold the library's model whose score it mends. */
export type ModelFile = { name: string; bytes: Uint8Array } & (
  { own: Model; library?: LibraryModel } | { own?: undefined; library: LibraryModel }
);

export const readModel = (file: FileOption): Promise<ModelFile> => inModelFile(() => parsedModel(file));

/** So that a fault such as a size past the limit is not taken for the table's. */
async function inModelFile<Value>(work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof UserError) || error.place) throw error;
    const { code, message, remedy } = toProblem(error);
    throw new UserError(code, message, remedy, { file: 'model', line: 0 });
  }
}

async function parsedModel(file: FileOption): Promise<ModelFile> {
  const name = basename(typeof file === 'string' ? file : file.name);
  const rejectLarge = (size: number): void => {
    if (size > MOST_MEGABYTES * 1e6)
      throw new UserError(
        'too-large',
        `${name} is larger than ${MOST_MEGABYTES} MB, which is past the limit.`,
        'Choose a smaller model.',
      );
  };
  if (typeof file === 'string') rejectLarge(statsOf(file)?.size ?? 0);
  const bytes = typeof file === 'string' ? readWhole(file) : Buffer.from(file.text);
  rejectLarge(bytes.length);
  const library = await readLibrary(bytes, name);
  if (library) return { name, bytes, library };
  const own = (await import('../models/files/model')).parseModel(decodeText(bytes, name));
  if (!own.scorer) return { name, bytes, own };
  const held = await readLibrary(Buffer.from(own.scorer.file, own.scorer.encoding), own.scorer.name);
  if (held) return { name, bytes, own, library: held };
  throw new UserError(
    'bad-model',
    `The model that ${name} mends is damaged.`,
    'Use an intact copy, or train again.',
  );
}

/** Nothing, for one of ours. */
async function readLibrary(bytes: Uint8Array, name: string): Promise<LibraryModel | undefined> {
  switch (formatOf(bytes, name)) {
    case 'lightgbm':
      return (await import('../models/imported/trees/lightgbm')).readLightGbm(decodeText(bytes, name), name);
    case 'xgboost':
      return (await import('../models/imported/trees/xgboost')).readXgBoost(decodeText(bytes, name), name);
    case 'onnx':
      return (await import('./onnx')).readOnnx(bytes, name);
    case 'questionnaire':
      return (await import('../models/imported/questionnaire')).readQuestionnaire(decodeText(bytes, name));
    case 'own':
      return undefined;
  }
}

/** A device has no size to check, and a read of one may never end. A pipe is read as a table's is. */
function statsOf(path: string): { size: number; mtimeMs: number } | undefined {
  const stats = path === '-' ? undefined : withFile('read', path, () => statSync(path));
  if (!stats?.isCharacterDevice() || path === '/dev/stdin') return stats;
  throw new UserError(
    'cannot-read',
    `Cannot read ${path}: it is a device.`,
    'Check the path, and try again.',
  );
}

/** The settings name files from the table's folder, and a flag from the working one. */
function pathOf(file: string, handle: TableHandle, given: Settings): string {
  return pathBeside(file, given.model === undefined || handle.isInEditor ? handle.path : undefined);
}

/**
 * The settings that hold for the model of this run. What they say of their own model holds however its path is spelt, and
 * a cut-off at their top that is another column's is never a model's.
 */
export function savedUnder(handle: TableHandle, given: Settings): Settings {
  if (given.prediction !== undefined) return handle.saved;
  const named = [handle.saved.prediction ?? []].flat();
  const saved = underTheirColumns(
    handle.saved,
    Object.fromEntries(CUT_OFF.filter((key) => key in handle.saved).map((key) => [key, named])),
  );
  const isSaved =
    given.model === undefined ||
    (typeof given.model === 'string' &&
      saved.model !== undefined &&
      resolve(pathOf(given.model, handle, given)) === resolve(pathBeside(saved.model, handle.path)));
  // Another model's file may have the same path from another folder.
  const model = isSaved
    ? (given.model ?? saved.model)
    : saved.model && resolve(pathBeside(saved.model, handle.path));
  const entries = Object.entries({ ...saved, model });
  return Object.fromEntries(
    entries.filter(([key, value]) => value !== undefined && (isSaved || !CUT_OFF.includes(key))),
  );
}

interface Opening extends Omit<TableInput, 'monitor'> {
  handle: TableHandle;
  given: Settings;
}

/** It is kept with the table, so that a panel reads and scores it once. */
export async function openModel(named: FileOption, { handle, given, ...table }: Opening): Promise<Predictor> {
  const file = typeof named === 'string' ? pathOf(named, handle, given) : named;
  const { size, mtimeMs } = (typeof file === 'string' && (await inModelFile(() => statsOf(file)))) || {};
  const read = await cached(table.frame, 'model file', [file, size, mtimeMs], () => readModel(file));
  const { inputs, asTrained, missing, decimal, caseSensitive } = table.settings;
  const unread =
    read.own &&
    (['threshold', 'below', 'inputs', 'classes'] as const).find(
      (key) => key in given && given[key] !== undefined,
    );
  if (unread)
    throw new UserError(
      'bad-flag',
      say`${optionName('model')} cannot be used with ${optionName(unread)} for a model that was trained here.`,
      'Leave it out: the model’s file says how it decides.',
    );
  return cached(read, 'predictor', [inputs, asTrained, missing, decimal, caseSensitive], () =>
    predictorOf(read, table),
  );
}

async function predictorOf(read: ModelFile, table: Omit<TableInput, 'monitor'>): Promise<Predictor> {
  const { name, bytes, own, library } = read;
  const { scoringOf } = await import('../models/imported/scoring');
  if (own) {
    const settings = { ...table.settings, ...readingAs(own.reading, table.settings) };
    const scoring =
      library &&
      scoringOf(
        { ...table, settings },
        { model: library, name: own.scorer!.name, listed: own.scorer!.inputs, isMended: true },
      );
    return (await import('../models/own-predictor')).ownPredictor(own, name, bytes, scoring);
  }
  const scoring = scoringOf(table, { model: library, name, listed: table.settings.inputs });
  return (await import('../models/imported/predictor')).importedPredictor(scoring, name, bytes);
}
