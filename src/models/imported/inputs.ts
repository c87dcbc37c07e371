import { UserError } from '../../common/errors';
import { flagHint, type Message, quotedColumn, quotedValue, quotedValues, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { plural } from '../../common/words';
import type { TableInput } from '../../roles/column';
import { missingColumns } from '../../roles/model';
import { loadColumns, type LoadedColumns } from '../../table/columns';
import type { Frame } from '../../table/frame';
import type { Categories } from '../../table/values/categories';
import { rejectDoubt } from '../../table/values/number-columns';
import { peopleByCategory } from '../../table/values/variable';
import {
  type Cell,
  cellOfSpelling,
  dummyFinderOf,
  finderOf,
  isMissing,
  type Taken,
  takerOf,
} from './input-values';
import type { InputColumn, InputValue, LibraryInput, LibraryModel } from './library-model';
import type { Match } from './matching';
import { askAboutScales, misfitOf } from './scales';

/** A column of the table, and the inputs that are made of it: one, or a dummy for each of its values. */
export interface Source {
  field: number;
  /** Positions among the model's inputs. */
  inputs: number[];
  isAmount: boolean;
  /** A value for each of `inputs`. */
  take(cell: Cell): { values: InputValue[]; fault?: Taken['fault'] };
}

export interface Inputs {
  loaded: LoadedColumns;
  sources: Source[];
  /** Parallel to the model's inputs. */
  columns: InputColumn[];
  notices: Notice[];
}

const isAmount = ({ takes, categories, isCoded, codes }: LibraryInput): boolean =>
  takes === 'number' && !categories && !isCoded && !codes;

const SMALL_WHOLE = /^\s*-?\d{0,2}(\.0)?\s*$/;

/** The fields that may never be needed as text. Small whole numbers may be codes, whose text would take another pass over the file. */
export function amountsOf(
  { inputs, untiedCategories }: LibraryModel,
  matches: Match[],
  frame: Frame,
): number[] {
  const first = frame.firstRows?.();
  const mayBeCodes = (field: number): boolean => !!first?.every((row) => SMALL_WHOLE.test(row[field] ?? ''));
  return matches.flatMap(({ field, dummyOf }, at) =>
    dummyOf === undefined &&
    !untiedCategories &&
    isAmount(inputs[at]) &&
    !inputs[at].take &&
    !mayBeCodes(field)
      ? field
      : [],
  );
}

/** Reads the table's columns as the model takes them: as they are written, and never as an audit merges or bins them. */
export async function readInputs(
  table: TableInput,
  model: LibraryModel,
  matches: Match[],
  amounts: number[],
): Promise<Inputs> {
  const fields = [...new Set(matches.map(({ field }) => field))];
  const loaded = await loadColumns(table, fields, ...amounts);
  const inputs = withCategoriesTied(model, (at) => loaded.categories(matches[at].field));
  const columns = new Array<InputColumn>(inputs.length);
  const notices: Notice[] = [];
  const sources = fields.map((field, done) => {
    table.monitor({ stage: 'Reading the model’s inputs', fraction: done / fields.length });
    const own = [...matches.keys()].filter((at) => matches[at].field === field);
    const [input, dummies] = [inputs[own[0]], own.flatMap((at) => matches[at].dummyOf ?? [])];
    const source =
      dummies.length > 0
        ? dummySource(table.frame, loaded.categories(field), own, dummies)
        : plainSource(field, own[0], input);
    const numbers = source.isAmount && !input.isWhole && !input.take ? loaded.numbers(field) : undefined;
    if (numbers && !(input.refusesMissing && numbers.some(Number.isNaN))) {
      columns[own[0]] = { values: numbers };
      return source;
    }
    const column = loaded.categories(field);
    if (source.isAmount) rejectDoubt(column);
    const taken = column.column.spellings.map((_, at) => source.take(cellOfSpelling(column, at)));
    const faults = taken.map(({ fault }) => fault);
    rejectFaults(table.frame, column, faults, input);
    const unheld = dummies.flatMap((value, each) =>
      taken.some(({ values }) => values[each]) || isMissing({ text: value })
        ? []
        : { ...inputs[own[each]], name: `${column.name}_${value}` },
    );
    rejectLookalikes(table.frame, unheld);
    notices.push(
      ...unheldNotices(column, unheld),
      ...unseenNotices(column, faults),
      ...(source.isAmount && !input.take ? percentNotices(column) : codeNotices(column, input)),
    );
    own.forEach((at, each) => {
      const values = taken.map((cell) => cell.values[each]);
      columns[at] = {
        values: inputs[at].takes === 'text' ? (values as string[]) : Float64Array.from(values as number[]),
        codes: column.column.codes,
      };
    });
    return source;
  });
  const misfits = sources.flatMap(({ field, inputs: [at], isAmount }) => {
    const { cuts } = inputs[at];
    return (
      (isAmount && cuts && misfitOf(table.frame.names[field], cuts, columns[at].values as Float64Array)) || []
    );
  });
  askAboutScales(misfits, table.settings);
  return { loaded, sources, columns, notices };
}

function plainSource(field: number, at: number, input: LibraryInput): Source {
  const taker = takerOf(input);
  const take: Source['take'] = (cell) => {
    const { value, fault } = taker(cell);
    return { values: [value], fault };
  };
  return { field, inputs: [at], isAmount: isAmount(input), take };
}

/** One value without a dummy is the one that drop_first leaves out. Of several, nothing says which were trained on. */
function dummySource(frame: Frame, column: Categories, inputs: number[], dummies: string[]): Source {
  const loosely = dummyFinderOf(dummies);
  const cells = column.column.spellings.map((_, at) => cellOfSpelling(column, at));
  // Beside "a", an "A" may be a slip, or the value that was left out. Where no other value was, pandas' reading holds.
  const written = new Set(cells.map(({ text }) => text));
  const isNoneLeftOut = cells.every((cell) => isMissing(cell) || loosely(cell) !== undefined);
  const isTwin = (cell: Cell): boolean => {
    const dummy = isNoneLeftOut && !isMissing(cell) ? dummies[loosely(cell) ?? -1] : undefined;
    return dummy !== undefined && dummy !== cell.text && written.has(dummy);
  };
  const find = (cell: Cell): number | undefined => (isTwin(cell) ? undefined : loosely(cell));
  const without = new Set(
    cells.flatMap((cell) => (find(cell) === undefined && !isMissing(cell) ? column.keyOf(cell.text) : [])),
  );
  // An input such as income_log only looks like a dummy.
  if (without.size > 1 && cells.every((cell) => isMissing(cell) || find(cell) === undefined)) {
    const names = dummies.map((value) => `${column.name}_${value}`);
    throw missingColumns(names, frame);
  }
  const take: Source['take'] = (cell) => {
    const one = find(cell);
    const isUnseen = one === undefined && !isMissing(cell) && (without.size > 1 || isTwin(cell));
    return { values: inputs.map((_, at) => Number(at === one)), fault: isUnseen ? 'unseen' : undefined };
  };
  return { field: column.field, inputs, isAmount: false, take };
}

/** Each list goes to the next input that must take one, or before that to one whose column holds its values. */
function withCategoriesTied(
  { inputs, untiedCategories: lists }: LibraryModel,
  columnOf: (input: number) => Categories,
): LibraryInput[] {
  if (!lists) return inputs;
  const holds = (at: number, list: string[]): boolean => {
    const [column, find] = [columnOf(at), finderOf(list)];
    const cells = column.column.spellings.map((_, each) => cellOfSpelling(column, each));
    const filled = cells.filter((cell) => !isMissing(cell));
    return 2 * filled.filter((cell) => find(cell) !== undefined).length > filled.length;
  };
  const tie = (order: number[], left: string[][]): Map<number, string[]> => {
    const tied = new Map<number, string[]>();
    let coded = order.filter((at) => inputs[at].isCoded).length;
    for (const at of order) {
      const list = left.at(tied.size);
      const spare = left.length - tied.size - coded;
      const takes = (own: string[]): boolean =>
        inputs[at].isCoded
          ? spare >= 0 || holds(at, own)
          : (spare > 0 || !columnOf(at).numbers) && holds(at, own);
      if (list && takes(list)) tied.set(at, list);
      if (inputs[at].isCoded) coded--;
    }
    return tied;
  };
  const order = [...inputs.keys()];
  const [forwards, backwards] = [tie(order, lists), tie(order.toReversed(), lists.toReversed())];
  if (forwards.size === lists.length && order.every((at) => forwards.get(at) === backwards.get(at)))
    return inputs.map((input, at) => (forwards.has(at) ? { ...input, categories: forwards.get(at) } : input));
  throw new UserError(
    'unsupported-model',
    'The model lists the categories of its inputs without saying whose they are, and this table’s values do not show it.',
    'Use a table with the values that it was trained on, or train it with no ordered categories.',
  );
}

function rejectFaults(frame: Frame, column: Categories, faults: Taken['fault'][], input: LibraryInput): void {
  const { spellings, codes } = column.column;
  const name = quotedColumn(column.name);
  const at = faults.findIndex((fault) => fault && fault !== 'unseen');
  const refuse = (message: Message, remedy: Message, spelling: number): never => {
    throw new UserError('bad-value', message, remedy, frame.placeOf(codes.indexOf(spelling), column.field));
  };
  if (faults[at] === 'empty')
    refuse(
      say`${name} is empty here, and the model takes no missing value for it.`,
      'Fill it in, or remove the row.',
      at,
    );
  if (at >= 0) {
    const wanted = faults[at] === 'not-whole' ? 'a whole number' : 'a number';
    refuse(
      say`${quotedValue(spellings[at])} in ${name} is not ${wanted}, which the model takes there.`,
      column.numbers || column.values.some((value) => Number.isFinite(Number(value || NaN)))
        ? say`Correct it, or count it as empty${flagHint('missing')}.`
        : 'Its file keeps no names for that column’s values, so it needs the numbers that it was trained on. Save the table from Python after your encoder has run, with the label and the groups beside it.',
      at,
    );
  }
  const unseen = input.refusesUnseen ? faults.indexOf('unseen') : -1;
  if (unseen >= 0)
    refuse(
      say`The model never saw ${quotedValue(spellings[unseen])} in ${name}, and cannot score a value that it never saw.`,
      say`Remove the row, or write one that it knows: ${quotedValues(input.categories ?? input.codes!.map(String), 4)}.`,
      unseen,
    );
  const filled = [...faults.keys()].filter((each) => !isMissing(cellOfSpelling(column, each)));
  if (input.isRead && input.categories && filled.length > 1 && filled.every((each) => faults[each]))
    refuse(
      say`The model knows none of the values in ${name}, such as ${quotedValue(spellings[filled[0]])}.`,
      say`Write them as it was trained on them: ${quotedValues(input.categories, 4)}.`,
      filled[0],
    );
}

/** Beside the dummies of region, region_population is a column that the table lacks. */
function rejectLookalikes(frame: Frame, unheld: LibraryInput[]): void {
  const names = unheld.flatMap(({ name, hasManyValues, isCoded }) =>
    (hasManyValues ?? isCoded) ? name! : [],
  );
  if (names.length > 0) throw missingColumns(names, frame);
}

/** Nothing tells a flag that the table lacks from the dummy of a value that nobody here has. */
function unheldNotices({ name }: Categories, unheld: LibraryInput[]): Notice[] {
  const some = unheld.flatMap((input) => (input.isRead ? input.name!.slice(name.length + 1) : []));
  return noticeIf(
    some.length > 0,
    'unheld-dummies',
    say`The model takes a 0 or 1 for ${quotedValues(some, 4)} in ${quotedColumn(name)}, which no row holds. If ${some.length > 1 ? 'one of those' : 'that'} is a column of its own, add it.`,
  );
}

function unseenNotices({ name, column }: Categories, faults: Taken['fault'][]): Notice[] {
  if (!faults.includes('unseen')) return [];
  const rows = peopleByCategory({ name, categories: column.spellings, codes: column.codes });
  const unseen = [...faults.keys()].filter((at) => faults[at]).sort((a, b) => rows[b] - rows[a]);
  const total = unseen.reduce((sum, at) => sum + rows[at], 0);
  const values = unseen.map((at) => column.spellings[at]);
  const message = say`The model does not know ${quotedValues(values, 4)} in ${quotedColumn(name)} (${plural(total, 'row')}), and scores ${values.length > 1 ? 'them' : 'it'} as it does any value that it never saw.`;
  return [{ code: 'unseen-values', message }];
}

const percentNotices = ({ name, unit }: Categories): Notice[] =>
  noticeIf(
    unit === '%',
    'percent-input',
    say`${quotedColumn(name)} is in percent, and the model is given 50 for 50%. If it was trained on fractions, write those.`,
  );

const codeNotices = ({ name }: Categories, { isCoded, categories, codes, isRead }: LibraryInput): Notice[] =>
  noticeIf(
    isRead && isCoded && !categories && !codes,
    'coded-input',
    say`The model keeps no categories for ${quotedColumn(name)}, so its numbers are taken for the codes of training. Those of a pandas category run 0, 1, 2 in its order.`,
  );
