// Whether a column holds numbers, and with which decimal mark. What its text leaves open is never guessed.
import { cached } from '../../common/cache';
import { asking, UserError } from '../../common/errors';
import {
  flagHint,
  quotedColumn,
  quotedValue,
  quotedValues,
  RARE_VALUE,
  resting,
  say,
} from '../../common/message';
import {
  canonicalNumber,
  type DecimalMark,
  type NumberReading,
  readNumberColumn,
  splitUnit,
} from './numbers';

/** What reading a column needs to know of its file. */
export interface Origin {
  format?: string;
  delimiter?: string;
  /** In text: the first rows, which may show the file's decimal mark. */
  firstRows?(): string[][];
}

/** Why values that look like numbers cannot be used as such. They are kept apart, and named as they are written. */
export interface Doubt {
  /** 1,234 has two sizes; 1,2 may be two codes; $5 is not €5. */
  about: 'size' | 'codes' | 'units';
  examples: string[];
}

export interface Judged {
  /** Where the size is in doubt, with the point as the mark. */
  reading?: NumberReading;
  /** Whether two spellings of one number are two categories all the same. */
  keepsSpellings?: boolean;
  doubt?: Doubt;
}

/** A form offers no more answers than this to tick. */
const FEW = 12;
const PAIR = /^\d+,\d+$/;
export const isMarked = (text: string): boolean => /[.,]\d/.test(text);

export function judgeNumbers(texts: string[], origin: Origin, declared?: DecimalMark): Judged {
  // Answering that one column has decimal commas must not make text of another's 0.5.
  const marks: DecimalMark[] = declared === '.' ? ['.'] : declared ? [',', '.'] : ['.', ','];
  const reading = readNumberColumn(texts, marks);
  if (!reading) return {};
  const units = [...reading.units].filter(([unit]) => unit || reading.units.has('%'));
  if (units.length > 1) return { doubt: { about: 'units', examples: units.map(([, text]) => text) } };
  const example = texts.find(isMarked);
  if (example === undefined) return { reading };
  if (reading.mark === ',') {
    const isFavoured = (): boolean => !!declared || (markOfFile(origin) ?? markOfSeparator(origin)) === ',';
    if (!mayBeCodes(texts, reading, isFavoured)) return { reading };
    return declared ? { reading, keepsSpellings: true } : { doubt: { about: 'codes', examples: [example] } };
  }
  const other = declared ? undefined : readNumberColumn(texts, [',']);
  if (!other) return { reading };
  const mark = likelyMark(texts, units[0]?.[0], origin);
  return mark
    ? { reading: mark === '.' ? reading : other }
    : { reading, keepsSpellings: true, doubt: { about: 'size', examples: [example] } };
}

/** A form writes the boxes that someone ticked as 1,2. `isFavoured` says whether the file has decimal commas. */
function mayBeCodes(texts: string[], { canonical }: NumberReading, isFavoured: () => boolean): boolean {
  const pairs = [...new Set(texts.filter(isMarked))];
  if (!pairs.every((text) => PAIR.test(text))) return false;
  const parts = pairs.map((text) => text.split(','));
  // No list has one code twice, or pads only the second.
  if (parts.some(([first, second]) => first === second || (second[0] === '0' && !/^0\d/.test(first))))
    return false;
  const codes = new Set(texts.map((text) => text.split(',')[0]));
  const unknown = parts.filter(([, second]) => !codes.has(second));
  const numbers = new Set(canonical.filter((_, at) => PAIR.test(texts[at])));
  if (pairs.length > FEW)
    return unknown.length * 4 < pairs.length && (!isFavoured() || numbers.size < pairs.length);
  // A program writes one number in one way, so 1,2 and 1,20 are two things.
  if (numbers.size < pairs.length) return true;
  // Fractions show in a 0 before the comma, or in halves and quarters, if what follows is no code.
  const areHalves = unknown.filter(([, second]) => second.endsWith('5')).length === pairs.length;
  return !areHalves && !unknown.some(([first]) => first === '0') && !isFavoured();
}

/** For a column in which every mark is followed by three digits, so that it fits either. */
function likelyMark(texts: string[], unit: string | undefined, origin: Origin): DecimalMark | undefined {
  const hasPoints = texts.some((text) => /\.\d/.test(text));
  const hasCommas = texts.some((text) => /,\d/.test(text));
  if (unit === '%' && hasPoints !== hasCommas) return hasPoints ? '.' : ',';
  // A format with types has its numbers spelt by us.
  if (!hasCommas && !unit && origin.format !== 'csv') return '.';
  const [shown, separated] = [markOfFile(origin), markOfSeparator(origin)];
  if (unit && hasPoints !== hasCommas) {
    // Money seldom has three decimals, so where the file agrees that these are thousands, they are.
    const mark = hasCommas ? '.' : ',';
    return (shown ?? separated ?? '.') === mark ? mark : undefined;
  }
  // Between commas, 1.234 is too often a fraction for another column to overrule that.
  if (shown) return shown === ',' && separated === '.' && !hasCommas ? undefined : shown;
  // Programs write either mark between semicolons.
  return separated === '.' ? separated : undefined;
}

/** Spreadsheets turn to semicolons where the comma is the decimal mark. */
export const markOfSeparator = ({ delimiter }: Origin): DecimalMark | undefined =>
  delimiter === ';' ? ',' : delimiter === ',' ? '.' : undefined;

/** The mark that the file's columns of numbers agree on, where their first rows leave no doubt of it. */
export function markOfFile(origin: Origin): DecimalMark | undefined {
  return cached(origin, 'decimal mark', '', () => {
    const rows = origin.firstRows?.() ?? [];
    const marks = (rows[0] ?? []).flatMap((_, field) => {
      const texts = rows.map((row) => row[field] ?? '');
      const [point, comma] = (['.', ','] as const).map((mark) => readNumberColumn(texts, [mark]));
      if (point) return comma ? [] : point.mark;
      return comma && !mayBeCodes(texts, comma, () => false) ? comma.mark : [];
    });
    return new Set(marks).size === 1 ? marks[0] : undefined;
  });
}

/** For whatever needs the column's numbers. */
export function rejectDoubt({ name, doubt }: { name: string; doubt?: Doubt }): void {
  if (!doubt) return;
  const { about, examples } = doubt;
  if (about === 'units') {
    throw new UserError(
      'mixed-units',
      say`${quotedColumn(name)} mixes units, as in ${quotedValues(examples, 3)}, so its numbers cannot be compared.`,
      'Write them all in one unit, or do without that column.',
    );
  }
  const [example] = examples;
  const numberWith = (mark: DecimalMark): string => canonicalNumber(splitUnit(example)[1], mark)!;
  if (about === 'codes') {
    throw new UserError(
      'ambiguous-number',
      say`In ${quotedColumn(name)}, ${quotedValue(example)} may be two codes, and not one number.`,
      say`If it is a number, make the comma the decimal mark${flagHint('decimal', ',')}. If not, choose another column.`,
      undefined,
      [{ title: 'The comma is the decimal mark', settings: { decimal: ',' } }],
    );
  }
  // Three digits after every mark are more often thousands, so that reading comes first.
  const [written, marks] = example.includes(',')
    ? ['comma', ['.', ','] as const]
    : ['point', [',', '.'] as const];
  const answers = marks.map((decimal, at) => {
    const size = `${at === 0 ? '' : 'about '}${Math.round(Number(numberWith(decimal)))}`;
    return {
      title: `The ${written} ${at === 0 ? 'parts thousands' : 'is the decimal mark'}`,
      detail: say`it is ${resting([{ name: example, of: name }], size, RARE_VALUE)}`,
      settings: { decimal },
    };
  });
  const text = say`Which number is ${quotedValue(example)} in ${quotedColumn(name)}?`;
  throw asking({ about: 'decimal', column: name, text, candidates: [...marks], answers }, 'ambiguous-number');
}

/** Where many numbers would be put in order, and a few do as well as categories. */
export function rejectDoubtOfMany(column: { name: string; values: string[]; doubt?: Doubt }): void {
  if (column.values.length > FEW && column.doubt?.about !== 'codes') rejectDoubt(column);
}
