import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, quotedColumns, say } from '../../common/message';
import { grouped, plural } from '../../common/words';
import { missingColumns } from '../../roles/model';
import type { Frame } from '../../table/frame';
import { bareName, findField, lookUpField } from '../../table/names';
import type { LibraryModel } from './library-model';

/** Where one of a model's inputs comes from. */
export interface Match {
  field: number;
  /** Where it is one of pandas' dummies, such as sex_male: the value for which it is 1, as the model spells it. */
  dummyOf?: string;
}

/** LightGBM writes a space as an underscore, and skl2onnx all else that is no letter or digit. */
export const underscored = (name: string): string => name.replace(/[^\p{L}\p{N}]/gu, '_').toLowerCase();

/** One for each input. `listed` are the columns in the model's order, where the user gave them. */
export function matchInputs(model: LibraryModel, name: string, frame: Frame, listed?: string[]): Match[] {
  const { inputs } = model;
  if (listed && listed.length !== inputs.length) {
    throw new UserError(
      'unnamed-inputs',
      `${name} takes ${plural(inputs.length, 'input')}, and ${grouped(listed.length)} ${listed.length === 1 ? 'is' : 'are'} listed.`,
      say`List a column for each, in the order of training${flagHint('inputs')}.`,
    );
  }
  if (!listed && inputs.some((input) => input.name === undefined)) {
    throw new UserError(
      'unnamed-inputs',
      `${name} does not name its ${plural(inputs.length, 'input')}.`,
      say`List their columns, in the order of training${flagHint('inputs', 'A,B,…')}.`,
    );
  }
  const names = listed ?? inputs.map((input) => input.name!);
  const keys = frame.names.map((each) => underscored(bareName(each)));
  const plain = names.map((each) => columnNamed(each, frame, keys));
  const matches = names.map((each, at) =>
    plain[at] >= 0 ? { field: plain[at] } : inputs[at].categories ? undefined : dummyNamed(each, keys, plain),
  );
  const absent = names.filter((_, at) => !matches[at]);
  if (listed && absent.length > 0) findField(frame, absent[0], 'inputs');
  if (absent.length > 0) throw missingColumns(absent, frame);
  rejectRepeats(matches as Match[], frame, !!listed);
  return matches as Match[];
}

function columnNamed(name: string, frame: Frame, keys: string[]): number {
  const field = lookUpField(frame, name);
  if (field >= 0) return field;
  // skl2onnx also puts an underscore before a digit.
  const wanted = [underscored(name), underscored(name).replace(/^_(?=\d)/, '')];
  const found = [...keys.keys()].filter((each) => wanted.includes(keys[each]));
  if (found.length <= 1) return found.at(0) ?? -1;
  const rivals = found.map((each) => frame.names[each]);
  throw new UserError(
    'unnamed-inputs',
    say`The model’s input ${quotedColumn(name)} could be any of ${quotedColumns(rivals)}.`,
    say`List its columns, in the order of training${flagHint('inputs')}.`,
  );
}

/** get_dummies takes the column's place, so one that the model reads as it is has no dummies: income_log is none. */
function dummyNamed(name: string, keys: string[], plain: number[]): Match | undefined {
  const key = underscored(name);
  const [field] = [...keys.keys()]
    .filter((each) => key.startsWith(`${keys[each]}_`) && !plain.includes(each))
    .sort((a, b) => keys[b].length - keys[a].length);
  return field === undefined ? undefined : { field, dummyOf: name.slice(keys[field].length + 1) };
}

function rejectRepeats(matches: Match[], { names }: Frame, isListed: boolean): void {
  const fields = matches.flatMap(({ field, dummyOf }) => (dummyOf === undefined ? field : []));
  const seen = new Set<number>();
  const twice = fields.find((field) => seen.has(field) || !seen.add(field));
  if (twice === undefined) return;
  throw new UserError(
    'unnamed-inputs',
    say`${quotedColumn(names[twice])} ${isListed ? 'is listed' : 'fits the name of'} ${isListed ? 'twice' : 'two of the model’s inputs'}.`,
    say`List a column for each input, in the order of training${flagHint('inputs')}.`,
  );
}
