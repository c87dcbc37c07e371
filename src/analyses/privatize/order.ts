import { findProxies } from '../../cohort/features/proxies';
import type { People } from '../../cohort/people/people';
import type { Entropy } from '../../collect/entropy';
import { allocateCodes, type Attribute, type Codes } from '../../table/values/variable';

/** A longer table is judged in so many stretches of rows. Shorter runs show in each row's neighbours. */
const MOST_STRETCHES = 4096;
const MOST_PAIRS = 1024;

/** Whether a row's place or its neighbours help to guess its true value: the rows are sorted by it, or take turns. */
export function isOrderTelling(attribute: Attribute, { persons }: People): boolean {
  const hints = [places(attribute.codes.length), ...neighbours(attribute, persons?.codes)];
  return findProxies(attribute, hints, { persons }).length > 0;
}

function places(rows: number): Attribute {
  const size = Math.ceil(rows / MOST_STRETCHES);
  const codes = new Uint16Array(rows);
  const numbers = Float64Array.from({ length: Math.ceil(rows / size) }, (_, stretch) => stretch);
  for (const stretch of numbers) codes.fill(stretch, stretch * size, (stretch + 1) * size);
  return { name: 'place', field: -1, categories: Array.from(numbers, String), codes, numbers };
}

/** The true value of the person before, and those of the two before. */
function neighbours({ categories, codes }: Attribute, persons?: Uint32Array): Attribute[] {
  const width = categories.length;
  const [one, two] = [allocateCodes(codes.length, width), allocateCodes(codes.length, width ** 2)];
  for (let row = 1, last = 0, lastTwo = 0; row < codes.length; row++) {
    if (!persons || persons[row] !== persons[row - 1]) {
      lastTwo = codes[row - 1] * width + last;
      last = codes[row - 1];
    }
    one[row] = last;
    two[row] = lastTwo;
  }
  const coded = (values: Codes, count: number): Attribute => ({
    name: 'neighbours',
    field: -1,
    categories: Array.from({ length: count }, (_, code) => String(code)),
    codes: values,
  });
  return [coded(one, width), ...(width ** 2 <= MOST_PAIRS ? [coded(two, width ** 2)] : [])];
}

/** The numbers under `length`, in an order that is as likely as any other (Fisher and Yates). */
export function randomOrder(length: number, entropy: Entropy): Uint32Array {
  const order = new Uint32Array(length);
  for (let at = 0; at < length; at++) {
    const other = entropy.below(at + 1);
    order[at] = order[other];
    order[other] = at;
  }
  return order;
}
