import { type Uri, workspace } from 'vscode';
import { UserError } from '../../common/errors';
import { plural } from '../../common/words';
import type { ModelOutline } from '../../runtime/model-outline';
import { isTableName, TABLE_ENDINGS } from '../../table/formats/file-names';
import { headOf, knownFiles } from '../known-files';
import { showProblem } from '../messages';
import {
  hasEnding,
  inputsNamedIn,
  looksLikeClassifier,
  MODEL_ENDINGS,
  SHARED_ENDINGS,
  startsLikeModel,
} from '../model-files';
import { pathFrom } from '../other-files';
import type { Picked } from '../panels/protocol';
import {
  baseName,
  distinct,
  filesBeside,
  findTables,
  folderOf,
  globOfEnding,
  isSame,
  itemOf,
  NOT_SEARCHED,
} from '../tables';
import { outcomeWithProgress, type Workers } from '../workers';
import { filesOfKind, notePicked, pickAmong, readAsSeen } from './pick-file';

/** Files whose first bytes are read while the user waits for a list. */
const MOST_READ = 300;

/** Offers the models beside the table and in the workspace, and after them any `others`. */
export async function pickModelFile(table: Uri, others?: Uri[]): Promise<Uri | undefined> {
  // A table may lie outside the workspace, as a sample does.
  const beside = await filesBeside(table);
  const unsure = beside.filter(({ path }) => hasEnding(path, SHARED_ENDINGS)).slice(0, MOST_READ);
  const heads = await Promise.all(unsure.map(headOf));
  const models = distinct([
    ...unsure.filter((_, at) => startsLikeModel(heads[at])),
    ...beside.filter(({ path }) => hasEnding(path, MODEL_ENDINGS)),
    ...knownFiles('models'),
    ...(await workspace.findFiles(globOfEnding('onnx'), NOT_SEARCHED, 200)),
    ...(others ?? []),
  ]);
  const title = `Choose a model: LightGBM, XGBoost, ONNX, Fair Audit’s own or a questionnaire${others ? ', or a classifier file' : ''}`;
  const filters = { Models: [...MODEL_ENDINGS, ...SHARED_ENDINGS], 'All files': ['*'] };
  return pickAmong(models.map(itemOf), title, filters, table);
}

/** For a panel. A file that is no model is refused here, so that the table's settings never name it. */
export async function pickModel(
  workers: Workers,
  table: Uri,
  orClassifier: boolean,
): Promise<Picked | undefined> {
  const file = await pickModelFile(table, orClassifier ? await filesOfKind('classifier', table) : undefined);
  if (!file) return undefined;
  const head = await headOf(file);
  if (orClassifier && !startsLikeModel(head) && looksLikeClassifier(file.path, head)) {
    notePicked(table, 'classifier', file);
    return readAsSeen(file);
  }
  requireOnDisk(table);
  return (await outlineOf(workers, file)) && { model: pathFrom(table, file) };
}

export function requireOnDisk(file: Uri): void {
  if (file.scheme !== 'file')
    throw new UserError(
      'cannot-read',
      'A model and its table must both be files on disk.',
      'Copy them to a folder there.',
    );
}

/** What a model's file holds. Where it cannot be read, the user is told why. */
export async function outlineOf(workers: Workers, model: Uri): Promise<ModelOutline | undefined> {
  requireOnDisk(model);
  const title = `Reading ${baseName(model)}`;
  const outcome = await outcomeWithProgress(workers, title, {}, 'modelOutline', { path: model.fsPath });
  if (outcome.type === 'problem') showProblem(outcome.problem);
  return outcome.type === 'result' ? outcome.result : undefined;
}

/** Offers first the tables that name a model's inputs, and then those that stand beside it. */
export async function pickTableFor(model: Uri, inputs: string[]): Promise<Uri | undefined> {
  const isBeside = (uri: Uri): boolean => isSame(folderOf(uri), folderOf(model));
  const beside = (await filesBeside(model)).filter(({ path }) => isTableName(path));
  const tables = distinct([...beside, ...(await findTables()), ...knownFiles('jsonTables')]);
  const heads = await Promise.all(tables.slice(0, MOST_READ).map(headOf));
  const items = tables.map((uri, at) => {
    const named = inputsNamedIn(heads[at] ?? '', inputs);
    const count = named === inputs.length ? 'all' : `${named} of`;
    const detail = named > 0 ? `Has ${count} the model’s ${plural(inputs.length, 'input')}` : undefined;
    // A shared name or two, such as age, is no sign.
    const rank = (2 * named > inputs.length ? 2 * named : 0) + Number(isBeside(uri));
    return { ...itemOf(uri), detail, rank };
  });
  items.sort((a, b) => b.rank - a.rank || a.label.localeCompare(b.label));
  const title = `Which table of people should ${baseName(model)} be run on?`;
  return pickAmong(items, title, { Tables: TABLE_ENDINGS }, model);
}
