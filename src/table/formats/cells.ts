import type { Monitor } from '../../common/progress';
import { KeyIndex } from '../compose/key-index';
import type { Frame } from '../frame';
import { type Categorical, numericColumn, type StoredColumn } from '../stored-columns';
import { allocateCodes, type Codes, lookUp } from '../values/variable';

/** A value in a format that has types. Null, undefined and NaN are empty. */
export type TypedCell = string | number | bigint | boolean | Date | null | undefined;

/** As pandas writes them, so that a copy in CSV reads the same: a date has no time of day. */
export function spellingOf(cell: TypedCell): string {
  if (cell instanceof Date)
    return (cell.toJSON() ?? '').replace(/T00:00:00\.000Z|\.000Z|Z/, '').replace('T', ' ');
  return cell === null || cell === undefined || Number.isNaN(cell) ? '' : String(cell).trim();
}

/** A cell with all that `spellingOf` passes over: its spaces, NaN, and the sign of zero. */
export function exactText(cell: TypedCell): string {
  return typeof cell === 'object' || cell === undefined
    ? spellingOf(cell)
    : Object.is(cell, -0)
      ? '-0'
      : String(cell);
}

/** A column that has so many values before half of its cells have repeated one is likely to have a value for each row. */
const MANY_VALUES = 2 ** 15;

/** Makes a column of so many cells. Scores and amounts stay numbers for as long as they all are. */
export class ColumnBuilder {
  private numbers?: Float64Array;
  private codes = allocateCodes(0, 0);
  /** Of each code. */
  private readonly keys: TypedCell[] = [];
  private readonly codeOf = new Map<TypedCell, number>();
  /** It takes over the texts from the map in a column of ids. */
  private texts?: KeyIndex;
  /** The cells that were last given together, which the next pages may share. */
  private dictionary?: { cells: ArrayLike<TypedCell>; areFinite?: boolean; codes?: Int32Array };
  private filled = 0;
  private mayBeAmounts = true;

  constructor(
    private readonly rows: number,
    holdsScores = false,
  ) {
    if (holdsScores) this.numbers = new Float64Array(rows);
    else this.codes = allocateCodes(rows, 0);
  }

  add(cell: TypedCell): void {
    if (this.numbers) {
      const value = cell ?? NaN;
      if (typeof value === 'number' && Math.abs(value) !== Infinity)
        return void (this.numbers[this.filled++] = value);
      this.giveUpNumbers(this.numbers);
    }
    const key = typeof cell === 'object' || cell === undefined || cell !== cell ? spellingOf(cell) : cell;
    const code = this.codeFor(key);
    if (code === this.keys.length) this.addKey(key);
    this.codes[this.filled++] = code;
    if (this.mayBeAmounts && code === MANY_VALUES) this.takeUpNumbers();
  }

  /** Adds the cells at these places, or else all. A place just past them is an empty cell. */
  addAll(cells: ArrayLike<TypedCell>, places?: Uint32Array): void {
    if (cells !== this.dictionary?.cells) this.dictionary = { cells };
    const { numbers, dictionary } = this;
    const { length } = places ?? cells;
    if (numbers && (dictionary.areFinite ??= areFiniteDoubles(cells))) {
      const into = numbers.subarray(this.filled, (this.filled += length));
      if (places) lookUp(places, cells as Float64Array, into);
      else into.set(cells as Float64Array);
    } else if (places)
      this.addPlaces(cells, places, (dictionary.codes ??= new Int32Array(cells.length + 1).fill(-1)));
    else for (let at = 0; at < length; at++) this.add(cells[at]);
  }

  finish(): StoredColumn {
    const { numbers } = this;
    this.dictionary = undefined;
    if (!numbers) return this.categorical();
    const asWritten = (): Categorical => {
      this.giveUpNumbers(numbers);
      return this.categorical();
    };
    return numericColumn(
      numbers,
      asWritten,
      numbers.every((value) => Number.isSafeInteger(value) || Number.isNaN(value)),
    );
  }

  /** Each place is looked up once. Its code stays the same if the column turns to numbers and back. */
  private addPlaces(cells: ArrayLike<TypedCell>, places: Uint32Array, known: Int32Array): void {
    for (let at = 0; at < places.length; at++) {
      if (!this.numbers) {
        const copied = copyKnown(places, at, known, this.codes, this.filled);
        this.filled += copied;
        if ((at += copied) === places.length) return;
      }
      this.add(cells[places[at]]);
      if (!this.numbers) known[places[at]] = this.codes[this.filled - 1];
    }
  }

  /** A new key is given the next code. */
  private codeFor(key: TypedCell): number {
    const next = this.keys.length;
    if (typeof key === 'string' && this.texts) return this.texts.add(key, next);
    const known = this.codeOf.get(key);
    if (known === undefined) this.codeOf.set(key, next);
    return known ?? next;
  }

  private addKey(key: TypedCell): void {
    const code = this.keys.push(key) - 1;
    if (code === 0x100 || code === 0x10000) {
      const wider = allocateCodes(this.rows, code + 1);
      wider.set(this.codes.subarray(0, this.filled));
      this.codes = wider;
    }
    if (code !== MANY_VALUES || this.filled > 2 * code) return;
    const texts = (this.texts = new KeyIndex(this.keys, this.rows));
    this.keys.forEach((each, at) => typeof each === 'string' && texts.add(each, at));
  }

  /** So many different fractions are amounts, whose text is seldom needed. Whole numbers may be ids. */
  private takeUpNumbers(): void {
    const { keys, codes } = this;
    this.mayBeAmounts = false;
    if (!keys.every((key) => key === '' || Number.isFinite(key)) || !keys.some((key) => Number(key) % 1))
      return;
    const numbers = (this.numbers = new Float64Array(this.rows));
    for (let row = 0; row < this.filled; row++)
      numbers[row] = keys[codes[row]] === '' ? NaN : Number(keys[codes[row]]);
    [keys.length, this.texts] = [0, undefined];
    this.codeOf.clear();
  }

  private giveUpNumbers(numbers: Float64Array): void {
    this.mayBeAmounts = false;
    const held = numbers.subarray(0, this.filled);
    [this.numbers, this.filled, this.codes] = [undefined, 0, allocateCodes(this.rows, 0)];
    for (const value of held) this.add(value);
  }

  /** Two cells can have one text only where one was trimmed, or where text is mixed with other types. */
  private categorical(): Categorical {
    const { keys } = this;
    const spellings = keys.map(spellingOf);
    const isDistinct =
      keys.every((key, code) => key === spellings[code]) ||
      keys.every((key) => key === '' || typeof key !== 'string');
    return { kind: 'categorical', spellings, codes: this.codes, isDistinct };
  }
}

const areFiniteDoubles = (cells: ArrayLike<TypedCell>): boolean =>
  cells instanceof Float64Array && !cells.includes(Infinity) && !cells.includes(-Infinity);

/** Stops at the first place with no code, and gives how many it has copied. */
function copyKnown(places: Uint32Array, from: number, known: Int32Array, codes: Codes, to: number): number {
  const count = places.length - from;
  for (let at = 0; at < count; at++) {
    const code = known[places[from + at]];
    if (code < 0) return at;
    codes[to + at] = code;
  }
  return count;
}

/** A frame's `load`, from a function that reads the columns which have not been read before. */
export function keptColumns(
  read: (
    fields: number[],
    monitor: Monitor | undefined,
    scores: number[],
  ) => StoredColumn[] | Promise<StoredColumn[]>,
): Frame['load'] {
  const kept = new Map<number, StoredColumn>();
  return async (fields, monitor, ...scores) => {
    const absent = [...new Set(fields)].filter((field) => !kept.has(field));
    if (absent.length > 0)
      (await read(absent, monitor, scores)).forEach((column, at) => kept.set(absent[at], column));
    return fields.map((field) => kept.get(field)!);
  };
}
