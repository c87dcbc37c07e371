import { type Message, quotedColumns, say } from '../../../common/message';
import type { Monitor } from '../../../common/progress';
import { allocateCodes, type Sample } from '../../../table/values/variable';
import { type Cells, phiText, Refiner } from '../cells';
import {
  addFractions,
  compare,
  formatFraction,
  type Fraction,
  fraction,
  multiplyFractions,
} from '../fraction';
import { firstRows, splitAtOnce } from '../partition';
import { Prices } from '../per-row/prices';
import type { FeatureSet, FractionText } from '../results';
import { faulty, type Rules } from './rules';

const MOST_REMEMBERED = 2 ** 16;

/** A classifier's exact accuracy under one set, beside the best possible. */
export interface AccuracyTable {
  set: FeatureSet;
  exact(row: number): Fraction;
  accuracy(row: number): FractionText;
  phi(row: number): FractionText;
}

/** A row under a set. A counter-example is one or two of these. */
export interface RowUnderSet {
  row: number;
  table: AccuracyTable;
}

export interface Checked {
  tables: AccuracyTable[];
  /** Those of the sets that anyone is asked for, and that of a row's. */
  asked: AccuracyTable[];
  askedOf(row: number): AccuracyTable;
  /** Empty where the property holds. */
  counterExamples: Record<'equalAccuracy' | 'needToKnow' | 'equalPrivacy' | 'optimal', RowUnderSet[]>;
}

/** With `costs`, privacy is equal when the costs are; without, when the sets are. */
export function checkClassifier(
  sample: Sample,
  rules: Rules,
  costs: number[] | undefined,
  nameOf: (row: number) => string,
  monitor: Monitor,
): Checked {
  const named = (set: FeatureSet): Message =>
    quotedColumns(set.map((feature) => sample.features[feature].name)) || 'nothing';
  const refiner = new Refiner(sample);
  const buffer = refiner.allocate();
  const tables = new Map(
    [...rules.answers].map(([key, { set, rules: answers }]) => {
      const answer = (row: number): Map<number, Fraction> => {
        const rule = answers.find(({ fits }) => fits(row));
        if (!rule) throw faulty(say`No answer fits ${nameOf(row)} when the classifier sees ${named(set)}.`);
        return rule.outcome;
      };
      monitor({ stage: 'Checking the classifier' });
      return [key, accuracyTable(sample, set, refiner.cellsOf(set, buffer), answer)];
    }),
  );
  const tableOf = (set: FeatureSet): AccuracyTable => {
    const table = tables.get(set.join());
    if (!table)
      throw faulty(
        say`The file does not say what the classifier answers when it sees ${named(set)}. Need-to-know compares every subset of what is asked.`,
      );
    return table;
  };
  const ruleOf = allocateCodes(sample.label.codes.length, rules.asks.length);
  const askedBy: AccuracyTable[] = [];
  for (let row = 0; row < ruleOf.length; row++) {
    const rule = rules.asks.findIndex(({ fits }) => fits(row));
    if (rule < 0) throw faulty(`No rule says what to ask of ${nameOf(row)}.`);
    askedBy[(ruleOf[row] = rule)] ??= tableOf(rules.asks[rule].outcome);
  }
  const askedOf = (row: number): AccuracyTable => askedBy[ruleOf[row]];
  const asked = [...new Set(askedBy.filter(Boolean))];
  const lesser = new Map(asked.map((table) => [table, properSubsets(table.set, tableOf)]));
  const prices = costs && new Prices(costs);
  const paid = new Map(
    [...lesser.keys()].map((table) => [table, prices?.of(table.set).cost ?? table.set.join()]),
  );

  // Rows that agree on all that the classifier sees, and are asked by one rule, fare alike.
  const seen = [...new Set([...tables.values()].flatMap(({ set }) => set))].map(
    (feature) => sample.features[feature],
  );
  const byRule = { name: '', categories: rules.asks.map(String), codes: ruleOf };
  const kinds = firstRows(splitAtOnce([...seen, byRule], new Uint32Array(ruleOf.length), () => {}));
  const first = (find: (own: RowUnderSet) => RowUnderSet[] | undefined | false): RowUnderSet[] => {
    for (const [at, row] of kinds.entries()) {
      if (at % 1024 === 0) monitor({ stage: 'Checking the classifier', fraction: at / kinds.length });
      const cases = find({ row, table: askedOf(row) });
      if (cases) return cases;
    }
    return [];
  };
  const top: RowUnderSet = { row: 0, table: askedOf(0) };
  const all = [...tables.values()];
  return {
    tables: all,
    asked,
    askedOf,
    counterExamples: {
      equalAccuracy: first((own) => own.table.accuracy(own.row) !== top.table.accuracy(0) && [top, own]),
      needToKnow: first(({ row, table }) => {
        const less = lesser.get(table)!.find((other) => compare(other.exact(row), table.exact(row)) >= 0);
        return less && [table, less].map((table) => ({ row, table }));
      }),
      equalPrivacy: first((own) => paid.get(own.table) !== paid.get(top.table) && [top, own]),
      optimal: first(({ row, table: own }) => {
        const table = [own, ...all].find((other) => other.accuracy(row) !== other.phi(row));
        return table && [{ row, table }];
      }),
    },
  };
}

/** In a cell, the sum over labels of the chance of saying it times its share of the cell. It keeps no hold on `cells`. */
function accuracyTable(
  { label, counts }: Sample,
  set: FeatureSet,
  cells: Cells,
  answer: (row: number) => Map<number, Fraction>,
): AccuracyTable {
  const cellOf = allocateCodes(cells.cellOf.length, cells.count);
  cellOf.set(cells.cellOf);
  const own = { size: cells.size.slice(), top: cells.top.slice() };
  const answers = Array.from(firstRows(cells), answer);
  // For each cell, its people with each label that is said there, in the order of its answer.
  const places = new Map([...new Set(answers)].map((chances) => [chances, [...chances.keys()]]));
  const starts = new Uint32Array(cells.count + 1);
  answers.forEach(({ size }, cell) => (starts[cell + 1] = starts[cell] + size));
  const people = new Float64Array(starts[cells.count]);
  for (let row = 0; row < cellOf.length; row++) {
    const place = places.get(answers[cellOf[row]])!.indexOf(label.codes[row]);
    if (place >= 0) people[starts[cellOf[row]] + place] += counts ? counts[row] : 1;
  }
  const exactIn = (cell: number): Fraction =>
    [...answers[cell].values()]
      .map((chance, place) =>
        multiplyFractions(chance, fraction(people[starts[cell] + place], own.size[cell])),
      )
      .reduce(addFractions);
  const accuracyIn = rememberedAmongFew(cells.count, (cell) => formatFraction(exactIn(cell)));
  const phiIn = rememberedAmongFew(cells.count, (cell) => phiText(own, cell));
  return {
    set,
    exact: (row) => exactIn(cellOf[row]),
    accuracy: (row) => accuracyIn(cellOf[row]),
    phi: (row) => phiIn(cellOf[row]),
  };
}

/** Where nearly everyone has a cell of their own, keeping the texts would cost memory and save nothing. */
function rememberedAmongFew(
  cells: number,
  textIn: (cell: number) => FractionText,
): (cell: number) => FractionText {
  const texts = new Array<FractionText | undefined>(Math.min(cells, MOST_REMEMBERED));
  return (cell) => (cell < texts.length ? (texts[cell] ??= textIn(cell)) : textIn(cell));
}

/** Looked up as they are made, so that a large set with a missing subset is refused at once. */
function properSubsets(set: FeatureSet, tableOf: (set: FeatureSet) => AccuracyTable): AccuracyTable[] {
  return set
    .reduce(
      (tables, feature) => [...tables, ...tables.map((table) => tableOf([...table.set, feature]))],
      [tableOf([])],
    )
    .slice(0, -1);
}
