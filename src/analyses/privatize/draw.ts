import type { AnswerMechanism } from '../../collect/designs';
import { drawReport } from '../../collect/draw';
import type { ReportedGroups } from '../../cohort/groups/reports';
import { oncePerPerson } from '../../cohort/people/by-person';
import type { People } from '../../cohort/people/people';
import { secureEntropy } from '../../collect/entropy';
import type { Monitor } from '../../common/progress';
import { atRows, type CodedColumn, codedColumn } from '../../table/coded-table';
import { randomOrder } from './order';
import { pseudonyms } from './persons';

const DRAWS_BETWEEN_REPORTS = 2 ** 16;

/** A column's true values, and the mechanism that they are to go through. */
type Truths = Pick<ReportedGroups, 'names' | 'reports'> & { response: AnswerMechanism };

/** For each row of the copy: the row that it is made from, its report and, in a count table, how many people gave it. */
interface Drawn {
  rows: Uint32Array;
  reports: CodedColumn;
  counts?: CodedColumn;
  /** Where the persons were given new numbers. */
  ids?: CodedColumn;
}

interface Layout {
  people: People;
  /** In a count table: what tells the rows that agree elsewhere. */
  keyOf?: (row: number) => string;
  shuffles: boolean;
  renumbers: boolean;
}

/** A report of their own for each person. */
export function drawReports(
  { names, reports: truths, response }: Truths,
  { people: { rows, counts, persons }, keyOf, shuffles, renumbers }: Layout,
  monitor: Monitor,
): Drawn {
  const entropy = secureEntropy();
  let draws = 0;
  const draw = (at: number): string => {
    if (draws++ % DRAWS_BETWEEN_REPORTS === 0)
      monitor({ stage: 'Drawing reports', fraction: at / rows.length });
    return truths[at] === names.length ? '' : drawReport(truths[at], names, response, entropy);
  };
  if (!keyOf) {
    const drawn = [
      codedColumn(rows.length, oncePerPerson(persons, truths, draw)),
      ...(renumbers ? [pseudonyms(persons!, entropy)] : []),
    ];
    const order = shuffles ? randomOrder(rows.length, entropy) : undefined;
    const [reports, ids] = order ? atRows(drawn, order) : drawn;
    return { rows: order?.map((at) => rows[at]) ?? rows, reports, ids };
  }

  // The parts of one row would show its true value by their sizes, so rows that agree elsewhere are merged.
  const merged = new Map<string, { row: number; drawn: Map<string, number> }>();
  rows.forEach((row, at) => {
    const key = keyOf(row);
    if (!merged.has(key)) merged.set(key, { row, drawn: new Map() });
    const { drawn } = merged.get(key)!;
    for (let person = 0; person < counts![at]; person++) {
      const report = draw(at);
      drawn.set(report, (drawn.get(report) ?? 0) + 1);
    }
  });
  // So would the order in which the rows were first met, or the reports first drawn.
  const places = new Map([...names, ''].map((name, at) => [name, at]));
  const inOrder = (a: string, b: string): number =>
    response.design === 'unary' ? (a < b ? -1 : 1) : places.get(a)! - places.get(b)!;
  const parts = [...merged.keys()].sort().flatMap((key) => {
    const { row, drawn } = merged.get(key)!;
    return [...drawn.keys()].sort(inOrder).map((report) => ({ row, report, people: drawn.get(report)! }));
  });
  return {
    rows: Uint32Array.from(parts, ({ row }) => row),
    reports: codedColumn(parts.length, (at) => parts[at].report),
    counts: codedColumn(parts.length, (at) => parts[at].people),
  };
}
