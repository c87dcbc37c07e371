import { cached } from '../../common/cache';
import { flagHint, quotedColumn, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { grouped, headcount } from '../../common/words';
import type { Column } from '../../roles/column';
import { badControl, controlNumbers } from '../../roles/controls';
import { FEW } from '../../roles/shapes';
import type { Input } from '../../stats/regression/design';
import type { Suspect } from '../../stats/regression/echoes';
import { knotsOf, splineOf } from '../../stats/regression/spline';
import { attributeOf } from '../../table/values/categories';
import { isPlaceholder } from '../../table/values/numbers';
import type { Variable } from '../../table/values/variable';
import { binned } from '../features/bins';
import type { People } from '../people/people';
import { headcountOf } from '../people/persons';

/** Of all the controls and the groups together. A fit's time grows as the cube of it. */
export const MOST_LEVELS = 1000;

export interface Control extends Suspect {
  name: string;
  inputs: Input[];
  /** Each row's level, or its number. */
  values: Uint16Array | Float64Array;
  notices: Notice[];
}

export function readControl(column: Column, people: People): Control {
  return cached(people.rows, `control ${column.field}`, '', () => {
    const { rows, counts } = people;
    const all = controlNumbers(column);
    if (!all) return asLevels(column, amongCounted(variableOf(column, people), counts), people);
    const own = all.length === rows.length ? all : Float64Array.from(rows, (row) => all[row]);
    // A row outside a subgroup stays, with a count of 0. It must bring no value of its own.
    const usual = counts?.includes(0) ? own[counts.findIndex(Boolean)] : undefined;
    const numbers = usual === undefined ? own : own.map((number, at) => (counts![at] ? number : usual));
    const few = fewValuesOf(numbers);
    return few ? asLevels(column, few, people) : asCurve(column, numbers, people);
  });
}

type Coded = Pick<Variable, 'categories' | 'codes'>;

function variableOf(column: Column, people: People): Coded {
  const [attribute, { bins }] = [attributeOf(column.values(), people), column.facts];
  return bins === undefined ? attribute : binned(attribute, bins, people.counts, people.persons);
}

/** With only the values that someone who counts has. */
function amongCounted(coded: Coded, counts?: Float64Array): Coded {
  if (!counts?.includes(0)) return coded;
  const held = new Map<number, number>();
  const codes = coded.codes.map((code, at) => {
    if (counts[at] === 0) return 0;
    if (!held.has(code)) held.set(code, held.size);
    return held.get(code)!;
  });
  return { categories: [...held.keys()].map((code) => coded.categories[code]), codes };
}

/** These people may have few of a column's many numbers, and many times may fall on a few days. */
function fewValuesOf(numbers: Float64Array): Coded | undefined {
  const seen = new Map<number, number>();
  const codes = new Uint8Array(numbers.length);
  for (let at = 0; at < codes.length; at++) {
    if (!seen.has(numbers[at])) seen.set(numbers[at], seen.size);
    if (seen.size - Number(seen.has(NaN)) > FEW) return undefined;
    codes[at] = seen.get(numbers[at])!;
  }
  return {
    categories: [...seen.keys()].map((number) => (Number.isNaN(number) ? '' : String(number))),
    codes,
  };
}

function asCurve({ name }: Column, numbers: Float64Array, people: People): Control {
  const inputs = [splineOf(numbers, knotsOf(numbers, people.counts))];
  const curve = { name, values: numbers, isCurve: true, isAbsent: (row: number) => !numbers[row] };
  if (!numbers.includes(NaN)) return { ...curve, inputs, notices: [] };
  const codes = new Uint16Array(numbers.length).map((_, at) => Number(Number.isNaN(numbers[at])));
  const notices = blankNotices(
    name,
    headcountOf(people, (at) => codes[at] === 1),
  );
  return { ...curve, inputs: [...inputs, { codes, levels: 2 }], notices };
}

function asLevels(column: Column, { categories, codes }: Coded, people: People): Control {
  const { name } = column;
  const count = categories.length;
  const isOwn = count > FEW && 2 * count > people.total;
  if (isOwn || count > MOST_LEVELS) {
    const why = isOwn
      ? 'so hardly any two people are alike in it'
      : `and the limit is ${grouped(MOST_LEVELS)}`;
    const remedy = say`Merge them into fewer, or take it out of the controls${flagHint('controls')}.`;
    throw badControl(column, `has ${grouped(count)} different values, ${why}`, remedy);
  }
  const levels = { codes: new Uint16Array(codes), levels: count };
  const blank = categories.indexOf('');
  const notices = [
    ...column.values().notices,
    ...(blank < 0 || count === 1
      ? []
      : blankNotices(
          name,
          headcountOf(people, (at) => codes[at] === blank),
        )),
    ...noticeIf(
      count === 1,
      'control-constant',
      say`Everyone has the same ${quotedColumn(name)}, so it changes nothing.`,
    ),
  ];
  const areBlank = categories.map(isPlaceholder);
  const isAbsent = (row: number): boolean => areBlank[codes[row]];
  return { name, inputs: [levels], values: levels.codes, isCurve: false, isAbsent, notices };
}

const blankNotices = (name: string, people: number): Notice[] =>
  noticeIf(
    people > 0,
    'control-blanks',
    say`${quotedColumn(name)} is empty for ${headcount(people)}, which counts as a value of its own.`,
  );

/** Whether one has levels, and the other divides people in the very same way under whatever names or numbers. */
export function areCopies(first: Control, second: Control): boolean {
  const [levels, other] = [first, second]
    .map(({ values }) => values)
    .sort((a, b) => a.byteLength - b.byteLength);
  if (levels instanceof Float64Array) return false;
  const partners: number[] = [];
  const isPaired = levels.every((code, row) => Object.is((partners[code] ??= other[row]), other[row]));
  return isPaired && partners.length > 1 && new Set(partners).size === partners.length;
}
