import { sum } from '../../common/arithmetic';
import {
  type Attribute,
  type Codes,
  peopleByCategory,
  rowsByCategory,
  type Variable,
} from '../../table/values/variable';
import { CROWD } from '../people/people';
import { binned, wantsBins } from './bins';

const FEWER_MISTAKES = 0.25;
const SURE = 0.95;
const SURE_FOR = 0.1;
const LEAST_CELL = 10;

/** A column from which a protected attribute can be told. */
export interface Proxy {
  column: string;
  /** Of guessing each person's attribute from the others who share their value; `baseline` is with no column. */
  accuracy: number;
  baseline: number;
  /** The share of people whose value all but names their attribute. */
  exposed: number;
  /** A group that it picks out, where it says too little of everyone else to count as a proxy without that. */
  marks?: string;
}

/** The columns that cut the mistakes in guessing the attribute by a quarter, or give it away for a tenth of people,
 * or do either for one group against the rest. */
export function findProxies(attribute: Variable, columns: Attribute[], counts?: Float64Array): Proxy[] {
  const people = peopleByCategory(attribute, counts).map((count, category) =>
    attribute.categories[category] ? count : 0,
  );
  const total = sum(people);
  const commonest = people.indexOf(people.reduce((most, count) => Math.max(most, count), 0));
  const baseline = people[commonest] / total;

  const proxies = columns.flatMap((column): Proxy[] => {
    let [right, exposed] = [0, 0];
    const [gains, sure] = [new Float64Array(people.length), new Float64Array(people.length)];
    const coarse = wantsBins(column) ? binned(column, 10, counts) : column;
    eachValue(attribute, coarse, counts, ({ size, first, most, second }) => {
      // Without the person in question, a lead of one is a tie, and a tie is lost.
      if (size === 1) right += Number(first === commonest);
      else right += most > second + 1 ? most : most > second ? most / 2 : 0;
      // In guessing "is of this group": its people who are now found, less the others who are taken for them.
      if (2 * most >= size) gains[first] += (2 * most > size + 1 ? most : 0) - (size - most);
      if (size < LEAST_CELL || most < SURE * size || people[first] >= 0.75 * total) return;
      exposed += size;
      sure[first] += most;
    });
    const proxy = { column: column.name, accuracy: right / total, baseline, exposed: exposed / total };
    if (proxy.accuracy - baseline > FEWER_MISTAKES * (1 - baseline) || proxy.exposed >= SURE_FOR)
      return [proxy];
    const marked = people.findIndex(
      (size, group) =>
        group !== commonest &&
        (gains[group] >= Math.max(CROWD, FEWER_MISTAKES * size) ||
          sure[group] >= Math.max(1, SURE_FOR * size)),
    );
    return marked < 0 ? [] : [{ ...proxy, marks: attribute.categories[marked] }];
  });
  return proxies.sort((a, b) => b.accuracy - a.accuracy);
}

/** The people who share one value of a column. */
interface Sharers {
  size: number;
  /** Their commonest category of the attribute, how many hold it, and how many hold the next. */
  first: number;
  most: number;
  second: number;
}

/** Those with a blank attribute are left out. */
function eachValue(
  attribute: Variable,
  column: Variable,
  counts: Float64Array | undefined,
  visit: (sharers: Sharers) => void,
): void {
  const blank = attribute.categories.indexOf('');
  const { starts, rows } = rowsByCategory(column);
  const held = new Float64Array(attribute.categories.length);
  const seen: number[] = [];
  for (let value = 0; value < column.categories.length; value++) {
    countAmong(rows.subarray(starts[value], starts[value + 1]), attribute.codes, counts, held, seen);
    const sharers = { size: 0, first: -1, most: 0, second: 0 };
    for (const category of seen.splice(0)) {
      const people = category === blank ? 0 : held[category];
      held[category] = 0;
      sharers.size += people;
      sharers.second = Math.max(sharers.second, Math.min(sharers.most, people));
      if (people > sharers.most) [sharers.first, sharers.most] = [category, people];
    }
    if (sharers.size > 0) visit(sharers);
  }
}

/** Adds these rows' people to `held`, and lists each category in `seen` when it is first met. */
function countAmong(
  rows: Uint32Array,
  codes: Codes,
  counts: Float64Array | undefined,
  held: Float64Array,
  seen: number[],
): void {
  for (let at = 0; at < rows.length; at++) {
    const category = codes[rows[at]];
    if (held[category] === 0) seen.push(category);
    held[category] += counts ? counts[rows[at]] : 1;
  }
}
