import { cached } from '../../common/cache';
import { flagHint, quotedColumn, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { grouped, headcount } from '../../common/words';
import type { Column } from '../../roles/column';
import { badControl, controlNumbers } from '../../roles/controls';
import { FEW } from '../../roles/shapes';
import type { Input } from '../../stats/regression/design';
import { knotsOf, splineOf } from '../../stats/regression/spline';
import { attributeOf } from '../../table/values/categories';
import type { Variable } from '../../table/values/variable';
import { binned } from '../features/bins';
import type { People } from '../people/people';
import { headcountOf } from '../people/persons';

/** Of all the controls and the groups together. A fit's time grows as the cube of it. */
export const MOST_LEVELS = 1000;

export interface Control {
  name: string;
  inputs: Input[];
  /** Each row's level, or its number. */
  values: Uint16Array | Float64Array;
  notices: Notice[];
}

export function readControl(column: Column, people: People): Control {
  return cached(people.rows, `control ${column.field}`, '', () => {
    const { rows } = people;
    const all = controlNumbers(column);
    const numbers = all && (all.length === rows.length ? all : Float64Array.from(rows, (row) => all[row]));
    if (!numbers) return asLevels(column, variableOf(column, people), people);
    const few = fewValuesOf(numbers);
    return few ? asLevels(column, few, people) : asCurve(column, numbers, people);
  });
}

type Coded = Pick<Variable, 'categories' | 'codes'>;

function variableOf(column: Column, people: People): Coded {
  const [attribute, { bins }] = [attributeOf(column.values(), people), column.facts];
  return bins === undefined ? attribute : binned(attribute, bins, people.counts, people.persons);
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
  if (!numbers.includes(NaN)) return { name, inputs, values: numbers, notices: [] };
  const codes = new Uint16Array(numbers.length).map((_, at) => Number(Number.isNaN(numbers[at])));
  const notices = blankNotices(
    name,
    headcountOf(people, (at) => codes[at] === 1),
  );
  return { name, inputs: [...inputs, { codes, levels: 2 }], values: numbers, notices };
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
  return { name, inputs: [levels], values: levels.codes, notices };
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
