import { type Categories, categoryAt } from './categories';

/** How many people hold each of a whole column's values. With no column of `counts`, a row is one person. */
export function peopleByValue(column: Categories, counts?: Categories): Float64Array {
  const people = new Float64Array(column.values.length);
  for (let row = 0; row < column.column.codes.length; row++)
    people[categoryAt(column, row)] += counts ? counts.numbers?.[categoryAt(counts, row)] || 0 : 1;
  return people;
}
