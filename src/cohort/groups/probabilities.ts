import { UserError } from '../../common/errors';
import { type Message, quotedColumn, quotedColumns, say } from '../../common/message';
import { namesOf } from '../../common/words';
import type { Column } from '../../roles/column';
import { addsUpToOne } from '../../roles/probabilities';
import type { Roles } from '../../roles/roles';
import { probabilityMechanism } from '../../stats/channels/designs';
import { type People, rowNumbers } from '../people/people';
import type { Weighted } from '../people/weights';
import type { GroupPart } from './crossing';

/** A row with none is a person who did not report. */
export function readProbabilities(
  columns: Column[],
  people: People & Weighted,
  { weight, sums }: Roles,
): GroupPart {
  const { rows, counts, surveyWeights } = people;
  const names = namesOf(columns);
  const width = columns.length;
  const given = columns.map((column) => rowNumbers(column, people, true));
  const [shares, first] = [new Float64Array(rows.length * width), new Uint16Array(rows.length)];
  const refuse = (message: Message, at: number, group: number): never => {
    const remedy =
      'Each row’s probabilities must add up to 1, or to 100. Name every group’s column, and leave them all empty where they are not known.';
    throw new UserError('bad-probabilities', message, remedy, columns[group].placeOf(rows[at]));
  };
  for (let at = 0; at < rows.length; at++) {
    let total = 0;
    let filled = 0;
    for (let group = 0; group < width; group++) {
      const value = given[group][at];
      if (Number.isNaN(value)) continue;
      if (value < 0 || value === Infinity)
        refuse(
          say`The probability in ${quotedColumn(names[group])} is ${value < 0 ? 'negative' : 'not a number'}.`,
          at,
          group,
        );
      total += shares[at * width + group] = value;
      filled++;
    }
    if (filled === 0) first[at] = width;
    else if (addsUpToOne(total))
      for (let group = 0; group < width; group++) shares[at * width + group] /= total;
    else
      refuse(
        say`The probabilities in ${quotedColumns(names)} add up to ${Number(total.toPrecision(4))}.`,
        at,
        0,
      );
  }

  const productsBy = (...factor: Column[]): Float64Array => {
    const pairs = columns.flatMap((a) =>
      columns.map((b) => rowNumbers(sums!.productOf(...factor, a, b), people)),
    );
    return new Float64Array(rows.length * pairs.length).map(
      (_, at) => pairs[at % pairs.length][Math.floor(at / pairs.length)] || 0,
    );
  };
  const once = sums && productsBy();
  const products = once && weight ? productsBy(weight) : once;
  const massOf = (at: number): number => (counts ? counts[at] : 1) * (surveyWeights ? surveyWeights[at] : 1);
  return {
    names,
    reports: { first, width, shares, products },
    response: probabilityMechanism(shares, width, massOf, once),
    notices: [],
  };
}
