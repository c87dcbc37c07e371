import { sum } from '../../common/arithmetic';
import { peopleByCategory, type Sample } from '../../table/values/variable';
import { membersOf, type Partition } from './partition';

/**
 * The accuracy of predicting each person from the others in their cell, with 1/t credit for a t-way tie
 * that includes their label. A person alone in a cell is predicted from everyone else.
 */
export function leaveOneOut({ label, counts }: Sample, { count, cellOf }: Partition): number {
  const everyone = [...peopleByCategory(label, counts)];
  const creditWhenAlone = credits(everyone);
  const { start, rows } = membersOf(cellOf, count);
  const inCell = new Float64Array(everyone.length);
  let correct = 0;
  for (let cell = 0; cell < count; cell++) {
    const held: number[] = [];
    for (let at = start[cell]; at < start[cell + 1]; at++) {
      const code = label.codes[rows[at]];
      if (inCell[code] === 0) held.push(code);
      inCell[code] += counts?.[rows[at]] ?? 1;
    }
    const byLabel = held.map((code) => inCell[code]);
    if (byLabel.length === 1 && byLabel[0] === 1) correct += creditWhenAlone[held[0]];
    else credits(byLabel).forEach((credit, at) => (correct += credit * byLabel[at]));
    for (const code of held) inCell[code] = 0;
  }
  return correct / sum(everyone);
}

/** For a person with each label: only the sole leader survives the loss of one, and may then be tied. */
function credits(counts: number[]): number[] {
  const most = counts.reduce((a, b) => Math.max(a, b));
  const having = (people: number): number => counts.filter((other) => other === people).length;
  const credit = having(most) > 1 ? 0 : 1 / (1 + having(most - 1));
  return counts.map((people) => (people === most ? credit : 0));
}
